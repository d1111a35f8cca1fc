#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/core/text.h"

namespace lyceum::pddl {

// Maps names to ids. The names' bytes must outlive it.
template <typename Id>
class SymbolTable {
 public:
  // False if the name is taken.
  bool Add(std::string_view name, Id id) {
    const bool is_new = ids_.emplace(name, id).second;
    if (is_new) names_.push_back(name);
    return is_new;
  }

  // An invalid id if the name is unknown.
  Id Find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? Id() : found->second;
  }

  // The likely spelling of an unknown name, or `otherwise`.
  std::string Hint(std::string_view name, std::string otherwise) const {
    constexpr size_t kMaxCompared = 5000;
    Suggester suggester(name);
    for (size_t i = 0; i < names_.size() && i < kMaxCompared; ++i) suggester.Consider(names_[i]);
    return suggester.Hint(std::move(otherwise));
  }

 private:
  absl::flat_hash_map<std::string_view, Id> ids_;
  std::vector<std::string_view> names_;  // In order, so that hints do not depend on hashing.
};

}  // namespace lyceum::pddl
