#include "server/gateway/form.h"

#include <fmt/core.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>

#include <charconv>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "services/core/input_limits.h"
#include "services/core/options.h"
#include "services/core/text.h"

namespace lyceum::server {
namespace {

using google::protobuf::FieldDescriptor;

absl::Status Malformed(const std::string& message) {
  return BadInput("MALFORMED_REQUEST", message);
}

absl::StatusOr<std::string> Unescape(absl::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<uint8_t>(text[i] == '+' ? ' ' : text[i]);
    if (text[i] == '%') {
      const char* const digits = text.data() + i + 1;
      if (text.size() - i < 3 || std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2)
        return Malformed("the form has a '%' without two hex digits; use curl's --data-urlencode");
      i += 2;
    }
    bytes.push_back(static_cast<char>(byte));
  }
  return bytes;
}

absl::Status SetScalar(Message& message, const FieldDescriptor& field, const std::string& value) {
  struct Silence : google::protobuf::io::ErrorCollector {
    void AddError(int /*line*/, int /*column*/, const std::string& /*message*/) override {}
  } silence;
  const auto& reflection = *message.GetReflection();
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    field.is_repeated() ? reflection.AddString(&message, &field, value)
                        : reflection.SetString(&message, &field, value);
    return absl::OkStatus();
  }
  google::protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&silence);
  // The text format would read 010 as eight.
  const bool is_octal = value.size() > 1 && value[0] == '0' && absl::ascii_isdigit(value[1]);
  if (!is_octal && parser.ParseFieldValueFromString(value, &field, &message))
    return absl::OkStatus();
  return Malformed(fmt::format("'{}' is no {} for '{}'", Abbreviate(value, 40), field.type_name(),
                               field.name()));
}

absl::Status Set(Message& message, const std::string& path, const std::string& value) {
  const std::pair<std::string, std::string> steps = absl::StrSplit(path, absl::MaxSplits('.', 1));
  const auto& [name, rest] = steps;
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  const FieldDescriptor* const field = type.FindFieldByName(name);
  if (field == nullptr) {
    std::vector<std::string_view> known(type.field_count());
    for (int i = 0; i < type.field_count(); ++i) known[i] = type.field(i)->name();
    return UnknownName("field", name, known);
  }
  if (field->message_type() == nullptr && rest.empty()) return SetScalar(message, *field, value);
  const bool is_file = field->message_type() == v1::Source::descriptor() && rest.empty();
  if (!is_file && (field->message_type() == nullptr || rest.empty())) {
    return Malformed(fmt::format(
        "'{}' {}", name, rest.empty() ? "has parts; name one after a dot" : "has no parts"));
  }
  if (field->is_repeated() && !field->is_map() && !is_file)
    return Malformed(fmt::format("'{}' is a list of messages, which takes JSON", name));
  Message& part = field->is_repeated() ? *message.GetReflection()->AddMessage(&message, field)
                                       : *message.GetReflection()->MutableMessage(&message, field);
  if (!field->is_map()) return Set(part, is_file ? "data" : rest, value);
  LYCEUM_RETURN_IF_ERROR(Set(part, "key", rest));
  return Set(part, "value", value);
}

}  // namespace

absl::StatusOr<FormFields> ReadForm(std::string_view body) {
  constexpr size_t kMostFields = 10'000;
  if (body.starts_with('{'))
    return Malformed("JSON needs the header 'Content-Type: application/json', or curl's --json");
  FormFields fields;
  for (const absl::string_view field :
       absl::StrSplit(absl::string_view(body.data(), body.size()), '&', absl::SkipEmpty())) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(field, absl::MaxSplits('=', 1));
    if (fields.size() == kMostFields || parts.first.size() > kMaxTokenBytes)
      return Malformed("the form has too many fields, or too long a name");
    auto& [name, value] = fields.emplace_back();
    LYCEUM_ASSIGN_OR_RETURN(name, Unescape(parts.first));
    LYCEUM_ASSIGN_OR_RETURN(value, Unescape(parts.second));
  }
  return fields;
}

absl::Status FillFromForm(const FormFields& fields, Message& message) {
  for (const auto& [path, value] : fields) LYCEUM_RETURN_IF_ERROR(Set(message, path, value));
  return absl::OkStatus();
}

}  // namespace lyceum::server
