// An algorithm declares its name, help and options once. Requests are checked against that, and
// listings are made from it.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "services/core/errors.h"

namespace lyceum {

// A number from `min` to `max`, or a list of them; a switch has a `max` of 1. With `choices`, it is
// given as one of those names and stands for that name's index.
struct OptionSpec {
  enum class Form : uint8_t { kWhole, kReal, kWholeList };
  // The default of an option that its owner sets from the input.
  static constexpr std::string_view kAutomatic = "auto";

  std::string_view name;
  std::string_view help;
  uint64_t default_value = 0;
  uint64_t max = 1;
  std::span<const std::string_view> choices;
  Form form = Form::kWhole;
  std::string_view default_text;  // In place of `default_value`: "0.5", "64,64" or `kAutomatic`.
  uint64_t min = 0;
};

struct Description {
  std::string_view name;
  std::string_view help;
  std::vector<OptionSpec> options;
};

using OptionTexts = std::map<std::string, std::string>;

class OptionValues {
 public:
  // Refuses an option that `owner` does not declare, and a value outside its range.
  static absl::StatusOr<OptionValues> Parse(const Description& owner, const OptionTexts& given);

  uint64_t Get(const OptionSpec& option) const;
  double GetReal(const OptionSpec& option) const;
  std::vector<uint64_t> GetList(const OptionSpec& option) const;
  // False also if it was given as "auto".
  bool Has(const OptionSpec& option) const { return given_.contains(option.name); }

 private:
  struct Value {
    std::vector<uint64_t> wholes;
    double real = 0;
  };

  static absl::StatusOr<Value> ParseValue(const OptionSpec& option, const std::string& text);
  Value GivenOrDefault(const OptionSpec& option) const;

  std::map<std::string_view, Value> given_;
};

// "unknown planner 'x'", with the likely name or the list of all.
absl::Status UnknownName(std::string_view kind, std::string_view name,
                         std::span<const std::string_view> known);

// Looks up an entry of a registry by its `description.name`.
template <typename Entry>
absl::StatusOr<const Entry*> FindByName(const std::vector<Entry>& entries, std::string_view kind,
                                        std::string_view name) {
  for (const Entry& entry : entries) {
    if (absl::EqualsIgnoreCase({entry.description.name.data(), entry.description.name.size()},
                               {name.data(), name.size()}))
      return &entry;
  }
  std::vector<std::string_view> known;
  known.reserve(entries.size());
  for (const Entry& entry : entries) known.push_back(entry.description.name);
  return UnknownName(kind, name, known);
}

}  // namespace lyceum
