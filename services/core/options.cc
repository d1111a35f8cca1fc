#include "services/core/options.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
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
    if (text == OptionSpec::kAutomatic && spec->default_text == text) continue;
    LYCEUM_ASSIGN_OR_RETURN(values.given_[spec->name], ParseValue(*spec, text));
  }
  return values;
}

absl::StatusOr<OptionValues::Value> OptionValues::ParseValue(const OptionSpec& option,
                                                             const std::string& text) {
  const auto refuse = [&](std::string_view wanted) {
    return BadInput("INVALID_OPTION",
                    fmt::format("option '{}' takes {} from {} to {}, not '{}'", option.name, wanted,
                                option.min, option.max, Abbreviate(text, 40)));
  };
  const auto is_in_range = [&]<typename Number>(Number number) {
    return number >= static_cast<Number>(option.min) && number <= static_cast<Number>(option.max);
  };
  Value value;
  if (!option.choices.empty()) {
    const auto choice = std::ranges::find(option.choices, text);
    if (choice == option.choices.end())
      return UnknownName(fmt::format("{} value", option.name), text, option.choices);
    value.wholes = {static_cast<uint64_t>(choice - option.choices.begin())};
  } else if (option.form == OptionSpec::Form::kReal) {
    if (!absl::SimpleAtod(text, &value.real) || !is_in_range(value.real)) return refuse("a number");
  } else if (option.form == OptionSpec::Form::kWhole) {
    if (!absl::SimpleAtoi(text, &value.wholes.emplace_back()) || !is_in_range(value.wholes[0]))
      return refuse("a whole number");
  } else {
    for (const absl::string_view item : absl::StrSplit(text, ',', absl::SkipWhitespace())) {
      if (!absl::SimpleAtoi(item, &value.wholes.emplace_back()) ||
          !is_in_range(value.wholes.back()))
        return refuse("whole numbers, with commas between them,");
    }
  }
  return value;
}

OptionValues::Value OptionValues::GivenOrDefault(const OptionSpec& option) const {
  const auto found = given_.find(option.name);
  if (found != given_.end()) return found->second;
  return ParseValue(option, std::string(option.default_text)).value_or(Value());
}

uint64_t OptionValues::Get(const OptionSpec& option) const {
  const auto found = given_.find(option.name);
  return found == given_.end() ? option.default_value : found->second.wholes.front();
}

double OptionValues::GetReal(const OptionSpec& option) const { return GivenOrDefault(option).real; }

std::vector<uint64_t> OptionValues::GetList(const OptionSpec& option) const {
  return GivenOrDefault(option).wholes;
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
