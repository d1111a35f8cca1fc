// The library's printer takes many times as long as the work whose reply it prints.
#include <fmt/compile.h>
#include <fmt/format.h>
#include <google/protobuf/any.pb.h>
#include <google/protobuf/util/time_util.h>

#include <cmath>

#include "absl/strings/escaping.h"
#include "services/runtime/json.h"

namespace lyceum {
namespace {

namespace protobuf = google::protobuf;
using protobuf::FieldDescriptor;

// A singular field, or one element of a repeated one.
struct Place {
  template <typename Value>
  Value Get(Value (protobuf::Reflection::*one)(const Message&, const FieldDescriptor*) const,
            Value (protobuf::Reflection::*of_many)(const Message&, const FieldDescriptor*, int)
                const) const {
    return index < 0 ? (reflection.*one)(message, field)
                     : (reflection.*of_many)(message, field, index);
  }

  const protobuf::Reflection& reflection;
  const Message& message;
  const FieldDescriptor* field;
  int index = -1;
};

class Writer {
 public:
  void WriteMessage(const Message& message) {
    const protobuf::Descriptor& type = *message.GetDescriptor();
    if (type.well_known_type() == protobuf::Descriptor::WELLKNOWNTYPE_TIMESTAMP) {
      return WriteText(
          protobuf::util::TimeUtil::ToString(dynamic_cast<const protobuf::Timestamp&>(message)));
    }
    json += '{';
    if (type.well_known_type() == protobuf::Descriptor::WELLKNOWNTYPE_ANY) {
      WritePacked(dynamic_cast<const protobuf::Any&>(message));
    } else {
      WriteFields(message);
    }
    Close('}');
  }

  std::string json;
  absl::Status status;

 private:
  // Every item is written with a comma after it.
  void Close(char bracket) {
    if (json.back() == ',') json.pop_back();
    json += bracket;
  }

  void WritePacked(const protobuf::Any& any) {
    if (any.type_url().empty()) return;
    const protobuf::Descriptor* const type =
        protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName(
            any.type_url().substr(any.type_url().rfind('/') + 1));
    const MessagePtr packed = type == nullptr ? nullptr : NewMessage(*type);
    if (packed == nullptr || !any.UnpackTo(packed.get())) {
      status = absl::InternalError("cannot unpack " + any.type_url());
      return;
    }
    json += R"("@type":)";
    WriteText(any.type_url());
    json += ',';
    WriteFields(*packed);
  }

  void WriteFields(const Message& message) {
    const protobuf::Descriptor& type = *message.GetDescriptor();
    const protobuf::Reflection& reflection = *message.GetReflection();
    for (int i = 0; i < type.field_count(); ++i) {
      const Place place{reflection, message, type.field(i)};
      if (place.field->has_presence() && !reflection.HasField(message, place.field)) continue;
      json.append(1, '"').append(place.field->name()).append("\":");
      place.field->is_repeated() ? WriteAll(place) : WriteValue(place);
      json += ',';
    }
  }

  void WriteAll(Place place) {
    const bool is_map = place.field->is_map();
    json += is_map ? '{' : '[';
    const int count = place.reflection.FieldSize(place.message, place.field);
    for (place.index = 0; place.index < count; ++place.index) {
      is_map
          ? WriteEntry(place.reflection.GetRepeatedMessage(place.message, place.field, place.index))
          : WriteValue(place);
      json += ',';
    }
    Close(is_map ? '}' : ']');
  }

  // The API's keys are all strings.
  void WriteEntry(const Message& entry) {
    WriteValue({*entry.GetReflection(), entry, entry.GetDescriptor()->map_key()});
    json += ':';
    WriteValue({*entry.GetReflection(), entry, entry.GetDescriptor()->map_value()});
  }

  void WriteValue(const Place& place) {
    using Reflection = protobuf::Reflection;
    const auto& [reflection, message, field, index] = place;
    switch (field->cpp_type()) {
      case FieldDescriptor::CPPTYPE_INT32:
        return WriteNumber(place.Get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32));
      case FieldDescriptor::CPPTYPE_UINT32:
        return WriteNumber(place.Get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32));
      case FieldDescriptor::CPPTYPE_INT64:
        return WriteText(
            fmt::to_string(place.Get(&Reflection::GetInt64, &Reflection::GetRepeatedInt64)));
      case FieldDescriptor::CPPTYPE_UINT64:
        return WriteText(
            fmt::to_string(place.Get(&Reflection::GetUInt64, &Reflection::GetRepeatedUInt64)));
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return WriteReal(place.Get(&Reflection::GetDouble, &Reflection::GetRepeatedDouble));
      case FieldDescriptor::CPPTYPE_FLOAT:
        return WriteReal(place.Get(&Reflection::GetFloat, &Reflection::GetRepeatedFloat));
      case FieldDescriptor::CPPTYPE_BOOL:
        json += place.Get(&Reflection::GetBool, &Reflection::GetRepeatedBool) ? "true" : "false";
        return;
      case FieldDescriptor::CPPTYPE_ENUM: {
        const int number = place.Get(&Reflection::GetEnumValue, &Reflection::GetRepeatedEnumValue);
        const auto* const known = field->enum_type()->FindValueByNumber(number);
        return known == nullptr ? WriteNumber(number) : WriteText(known->name());
      }
      case FieldDescriptor::CPPTYPE_STRING: {
        const std::string text = place.Get(&Reflection::GetString, &Reflection::GetRepeatedString);
        return WriteText(field->type() == FieldDescriptor::TYPE_BYTES ? absl::Base64Escape(text)
                                                                      : text);
      }
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return WriteMessage(index < 0 ? reflection.GetMessage(message, field)
                                      : reflection.GetRepeatedMessage(message, field, index));
    }
  }

  void WriteNumber(auto number) {
    std::array<char, 32> digits;
    json.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
  }

  void WriteReal(auto number) {
    if (std::isfinite(number)) return WriteNumber(number);
    WriteText(std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
  }

  // Angle brackets too, so that the text is harmless inside a page's script.
  void WriteText(std::string_view text) {
    json += '"';
    for (const char byte : text) {
      if (byte == '"' || byte == '\\' || byte == '\n') {
        json += {'\\', byte == '\n' ? 'n' : byte};
      } else if (static_cast<uint8_t>(byte) < ' ' || byte == '<' || byte == '>') {
        json += fmt::format("\\u{:04x}", static_cast<int>(byte));
      } else {
        json += byte;
      }
    }
    json += '"';
  }
};

}  // namespace

absl::StatusOr<std::string> ToJson(const Message& message) {
  Writer writer;
  writer.WriteMessage(message);
  LYCEUM_RETURN_IF_ERROR(writer.status);
  return std::move(writer.json);
}

}  // namespace lyceum
