#include "services/runtime/json.h"

#include <gmock/gmock.h>
#include <google/protobuf/util/json_util.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "lyceum/v1/jobs.pb.h"
#include "services/all_services.h"
#include "services/core/random.h"
#include "tests/support/scratch.h"

namespace lyceum {
namespace {

namespace protobuf = google::protobuf;
using protobuf::FieldDescriptor;

void Fill(Message& message, Random& random, int depth);

void AddValue(Message& message, const FieldDescriptor* field, Random& random, int depth) {
  using Reflection = protobuf::Reflection;
  const Reflection& reflection = *message.GetReflection();
  const auto put = [&](auto set, auto add, auto value) {
    (reflection.*(field->is_repeated() ? add : set))(&message, field, value);
  };
  constexpr std::array kReals = {0.0, -1.5, 1e6, 0.1, 1e-30, 2e30, -HUGE_VAL};
  constexpr std::array kTexts = {"", "plain", "\"\\\n\t\r\x01</script>", "é 漢 😀"};
  const uint64_t bits = random.Next();
  const double real = kReals[bits % kReals.size()];
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return put(&Reflection::SetInt32, &Reflection::AddInt32, bits);
    case FieldDescriptor::CPPTYPE_UINT32:
      return put(&Reflection::SetUInt32, &Reflection::AddUInt32, bits);
    case FieldDescriptor::CPPTYPE_INT64:
      return put(&Reflection::SetInt64, &Reflection::AddInt64, bits);
    case FieldDescriptor::CPPTYPE_UINT64:
      return put(&Reflection::SetUInt64, &Reflection::AddUInt64, bits);
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return put(&Reflection::SetDouble, &Reflection::AddDouble, real);
    case FieldDescriptor::CPPTYPE_FLOAT:
      return put(&Reflection::SetFloat, &Reflection::AddFloat, real);
    case FieldDescriptor::CPPTYPE_BOOL:
      return put(&Reflection::SetBool, &Reflection::AddBool, bits % 2 == 0);
    case FieldDescriptor::CPPTYPE_ENUM:
      return put(&Reflection::SetEnumValue, &Reflection::AddEnumValue, bits % 5);
    case FieldDescriptor::CPPTYPE_STRING:
      return put(&Reflection::SetString, &Reflection::AddString, kTexts[bits % kTexts.size()]);
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return Fill(field->is_repeated() ? *reflection.AddMessage(&message, field)
                                       : *reflection.MutableMessage(&message, field),
                  random, depth + 1);
  }
}

void Fill(Message& message, Random& random, int depth) {
  if (auto* const time = dynamic_cast<protobuf::Timestamp*>(&message))
    return time->set_seconds(static_cast<int64_t>(random.Below(2'000'000'000)));
  if (auto* const any = dynamic_cast<protobuf::Any*>(&message)) {
    v1::RunOptions packed;
    Fill(packed, random, depth);
    any->PackFrom(packed);
    return;
  }
  for (int i = 0; depth < 4 && i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* const field = message.GetDescriptor()->field(i);
    for (size_t left = random.Below(field->is_map() ? 2 : 3); left > 0; --left)
      AddValue(message, field, random, depth);
  }
}

TEST(JsonTest, EveryMessageIsPrintedAsTheLibraryPrintsIt) {
  std::vector<const protobuf::Descriptor*> types = {v1::Job::descriptor()};
  for (const Operation& operation : AllServices().operations())
    types.insert(types.end(), {operation.method().input_type(), operation.method().output_type()});
  protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  Random random(1);
  for (size_t round = 0; round < 5 * types.size(); ++round) {
    const MessagePtr message = NewMessage(*types[round % types.size()]);
    Fill(*message, random, 0);
    std::string theirs;
    ASSERT_TRUE(protobuf::util::MessageToJsonString(*message, &theirs, options).ok());
    ASSERT_EQ(nlohmann::json::parse(test::Must(ToJson(*message))), nlohmann::json::parse(theirs));
  }
}

}  // namespace
}  // namespace lyceum
