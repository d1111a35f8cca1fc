#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace lyceum {

// Numbers names in order. It finds one by its exact spelling, or else if it is the only one that
// differs in case alone.
class NameIndex {
 public:
  NameIndex() = default;
  explicit NameIndex(std::span<const std::string> names);

  // False if exactly this name is there already.
  bool Add(std::string_view name);
  std::optional<uint32_t> Find(std::string_view name) const;
  std::optional<uint32_t> FindExactly(std::string_view name) const;
  // For a name that was not found: the likely one, or the first few.
  std::string Hint(std::string_view name) const;

  size_t size() const { return names_.size(); }
  const std::string& operator[](size_t number) const { return names_[number]; }
  const std::vector<std::string>& all() const { return names_; }

 private:
  std::vector<std::string> names_;
  // Both are empty while there are few names.
  absl::flat_hash_map<std::string, uint32_t> exact_;
  absl::flat_hash_map<std::string, std::optional<uint32_t>> by_lower_case_;
};

}  // namespace lyceum
