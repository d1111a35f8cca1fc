// "Male", "MALE" and "male" are one category. "a" and "A" are two, as are "Aa" and "AA": in a code
// that short, the case often is the meaning.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/learning/input/table.h"

namespace lyceum::learning {

// Looks a cell up among a column's categories, which must outlive it.
class CategoryIndex {
 public:
  static constexpr int32_t kMissing = -1;
  static constexpr int32_t kUnknown = -2;

  explicit CategoryIndex(const std::vector<std::string>& categories);

  int32_t Find(std::string_view cell) const;

 private:
  absl::flat_hash_map<absl::string_view, int32_t> exact_;
  absl::flat_hash_map<std::string, int32_t> folded_;  // `kUnknown` where two share a spelling.
};

// Appends the column's categories that are not there yet: in the declared order, or else sorted,
// each in its commonest spelling.
absl::Status AddCategories(Table& table, size_t column, std::vector<std::string>& categories);

// With "p2" before "p10".
bool IsNaturallyBefore(std::string_view a, std::string_view b);

}  // namespace lyceum::learning
