#include "services/core/options.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/numbers.h"
#include "services/core/text.h"

namespace lyceum {

absl::StatusOr<OptionValues> OptionValues::Parse(const Description& owner,
                                                 const OptionTexts& given) {
  OptionValues values;
  for (const auto& [name, text] : given) {
    const auto spec = std::ranges::find(owner.options, name, &OptionSpec::name);
    if (spec == owner.options.end()) {
      std::vector<std::string_view> known(owner.options.size());
      std::ranges::transform(owner.options, known.begin(), &OptionSpec::name);
      return UnknownName(fmt::format("{} option", owner.name), name, known);
    }
    uint64_t value = 0;
    if (!spec->choices.empty()) {
      value = static_cast<uint64_t>(std::ranges::find(spec->choices, text) - spec->choices.begin());
      if (value == spec->choices.size()) return UnknownName(name + " value", text, spec->choices);
    } else if (!absl::SimpleAtoi(text, &value) || value > spec->max) {
      return BadInput("INVALID_OPTION",
                      fmt::format("option '{}' takes a whole number from 0 to {}, not '{}'", name,
                                  spec->max, Abbreviate(text, 40)));
    }
    values.given_[spec->name] = value;
  }
  return values;
}

uint64_t OptionValues::Get(const OptionSpec& option) const {
  const auto found = given_.find(option.name);
  return found == given_.end() ? option.default_value : found->second;
}

absl::Status UnknownName(std::string_view kind, std::string_view name,
                         std::span<const std::string_view> known) {
  Suggester suggester(name);
  std::string choices;
  for (const std::string_view each : known) {
    suggester.Consider(each);
    choices += fmt::format("{}{}", choices.empty() ? "choose from " : ", ", each);
  }
  return BadInput("UNKNOWN_NAME",
                  fmt::format("unknown {} '{}'; {}", kind, Abbreviate(name, 40),
                              suggester.Hint(known.empty() ? "there are none" : choices)));
}

}  // namespace lyceum
