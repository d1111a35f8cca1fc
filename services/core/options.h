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

// A whole number from 0 to `max`; a switch has a `max` of 1. With `choices`, it is given as one
// of those names and stands for that name's index.
struct OptionSpec {
  std::string_view name;
  std::string_view help;
  uint64_t default_value = 0;
  uint64_t max = 1;
  std::span<const std::string_view> choices;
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
  bool Has(const OptionSpec& option) const { return given_.contains(option.name); }

 private:
  std::map<std::string_view, uint64_t> given_;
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
