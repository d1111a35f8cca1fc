#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/learning/input/cells.h"

namespace lyceum::learning {

// Finds a column by its name as it is, or else as someone else might spell it.
class ColumnIndex {
 public:
  explicit ColumnIndex(const std::vector<std::string>& names) {
    for (size_t i = 0; i < names.size(); ++i) exact_.emplace(names[i], i);
    for (size_t i = 0; i < names.size(); ++i) folded_.emplace(Key(names[i]), i);
  }

  std::optional<size_t> Find(std::string_view name) const {
    const auto exact = exact_.find(absl::string_view(name.data(), name.size()));
    if (exact != exact_.end()) return exact->second;
    if (const auto found = folded_.find(Key(name)); found != folded_.end()) return found->second;
    return std::nullopt;
  }

 private:
  // "Body Mass" is "body_mass".
  static std::string Key(std::string_view name) {
    std::string key = Folded(name);
    std::ranges::replace(key, '_', ' ');
    return key;
  }

  absl::flat_hash_map<std::string, size_t> exact_;
  absl::flat_hash_map<std::string, size_t> folded_;
};

}  // namespace lyceum::learning
