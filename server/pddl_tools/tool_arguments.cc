#include "server/pddl_tools/tool_arguments.h"

#include <nlohmann/json.hpp>

#include "server/gateway/form.h"

namespace lyceum::server {
namespace {

using Json = nlohmann::json;

absl::StatusOr<FormFields> FieldsOfJson(const std::string& body) {
  // No argument is nested, so what is need not be built.
  const auto is_wanted = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    return depth <= 1;
  };
  const Json json = Json::parse(body, is_wanted, false);
  if (!json.is_object()) return BadInput("MALFORMED_REQUEST", "the body is not a JSON object");
  FormFields fields;
  for (const auto& [name, value] : json.items()) {
    if (value.is_string()) fields.emplace_back(name, value.get<std::string>());
    if (value.is_number() || value.is_boolean()) fields.emplace_back(name, value.dump());
  }
  return fields;
}

}  // namespace

absl::StatusOr<ToolArguments> ReadToolArguments(const std::string& content_type,
                                                const std::string& body) {
  ToolArguments arguments;
  if (body.empty()) return arguments;
  LYCEUM_ASSIGN_OR_RETURN(FormFields fields,
                          content_type == kFormType ? ReadForm(body) : FieldsOfJson(body));
  for (auto& [name, value] : fields) {
    if (!value.empty()) arguments[name] = std::move(value);
  }
  return arguments;
}

size_t BytesMissingFromJson(std::string_view body, size_t announced) {
  constexpr uint8_t kContinuation = 0b10;
  constexpr uint8_t kFirstOfFour = 0xF0;
  size_t units = 0;
  for (const char each : body) {
    const auto byte = static_cast<uint8_t>(each);
    if (byte >> 6 != kContinuation) units += byte >= kFirstOfFour ? 2 : 1;
  }
  const bool was_counted_rightly =
      body.size() == announced && units < announced && Json::accept(body);
  return units >= announced || was_counted_rightly ? 0 : announced - units;
}

}  // namespace lyceum::server
