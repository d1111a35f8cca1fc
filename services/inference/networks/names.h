#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace lyceum::inference {

// Finds a variable or a state by its exact name, or else by the only one that differs from it in
// case alone.
class NameIndex {
 public:
  NameIndex() = default;
  explicit NameIndex(std::span<const std::string> names);

  // False if exactly this name is there already.
  bool Add(std::string_view name);
  std::optional<uint32_t> Find(std::string_view name) const;
  // For a name that was not found: the likely one, or the first few.
  std::string Hint(std::string_view name) const;

 private:
  std::optional<uint32_t> FindExactly(std::string_view name) const;

  std::vector<std::string> names_;
  // Both are empty while there are few names.
  absl::flat_hash_map<std::string, uint32_t> exact_;
  absl::flat_hash_map<std::string, std::optional<uint32_t>> by_lower_case_;
};

bool EqualsIgnoringCase(std::string_view a, std::string_view b);

}  // namespace lyceum::inference
