#include "services/runtime/registry.h"

#include <new>

namespace lyceum {
namespace {

std::string DefaultText(const OptionSpec& spec) {
  if (!spec.default_text.empty()) return std::string(spec.default_text);
  return spec.choices.empty() ? std::to_string(spec.default_value)
                              : std::string(spec.choices[spec.default_value]);
}

}  // namespace

absl::Status Operation::Execute(const Message& request, Message& reply,
                                Context::Options options) const {
  const Clock::time_point start = Clock::now();
  Context context(std::move(options));
  try {
    LYCEUM_RETURN_IF_ERROR(run(request, reply, context));
    if (!context.trace().steps.empty()) SetPart(reply, ToProto(context.trace()));
  } catch (const std::bad_alloc&) {
    LYCEUM_RETURN_IF_ERROR(SetStopped(reply, Outcome::kOutOfMemory));
  }
  if (auto* usage = MutablePart<v1::Usage>(reply)) {
    usage->set_cpu_seconds(context.CpuSeconds());
    usage->set_wall_seconds(SecondsSince(start));
  }
  return absl::OkStatus();
}

v1::Algorithm ToProto(std::string_view kind, const Description& description) {
  v1::Algorithm algorithm;
  algorithm.set_kind(std::string(kind));
  algorithm.set_name(std::string(description.name));
  algorithm.set_help(std::string(description.help));
  for (const OptionSpec& spec : description.options) {
    v1::Algorithm::Option& option = *algorithm.add_options();
    option.set_name(std::string(spec.name));
    option.set_help(std::string(spec.help));
    option.set_default_value(spec.default_value);
    option.set_default_text(DefaultText(spec));
    option.set_min_value(spec.min);
    option.set_max_value(spec.choices.empty() ? spec.max : spec.choices.size() - 1);
    for (const std::string_view choice : spec.choices) option.add_choices(std::string(choice));
  }
  return algorithm;
}

std::vector<v1::Algorithm> Registry::algorithms() const {
  std::vector<v1::Algorithm> all;
  all.reserve(offers_.size());
  for (const auto& [kind, description] : offers_) all.push_back(ToProto(kind, description));
  return all;
}

}  // namespace lyceum
