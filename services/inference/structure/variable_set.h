#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <utility>

#include "services/core/jagged_array.h"

namespace lyceum::inference {

inline constexpr size_t kMaxLearnedParents = 10;

// A variable's parents, with or without it, in rising order. The smaller set sorts first.
class VariableSet {
 public:
  const uint16_t* begin() const { return items_.data(); }
  const uint16_t* end() const { return items_.data() + size_; }
  size_t size() const { return size_; }
  bool Has(uint32_t variable) const { return Contains(*this, variable); }

  // It must have room, and lack the variable.
  VariableSet With(uint32_t variable) const {
    VariableSet larger;
    for (const uint16_t each : *this) larger.AppendIf(each < variable, each);
    larger.AppendIf(true, variable);
    for (const uint16_t each : *this) larger.AppendIf(each > variable, each);
    return larger;
  }

  VariableSet Without(uint32_t variable) const {
    VariableSet smaller;
    for (const uint16_t each : *this) smaller.AppendIf(each != variable, each);
    return smaller;
  }

  std::strong_ordering operator<=>(const VariableSet&) const = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const VariableSet& set) {
    return Hash::combine_contiguous(std::move(hash), set.begin(), set.size());
  }

 private:
  void AppendIf(bool is_member, uint32_t variable) {
    if (is_member) items_[size_++] = variable;
  }

  uint16_t size_ = 0;
  std::array<uint16_t, kMaxLearnedParents + 1> items_{};
};

}  // namespace lyceum::inference
