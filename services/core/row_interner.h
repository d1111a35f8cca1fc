#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "services/core/id_table.h"
#include "services/core/jagged_array.h"

namespace lyceum {

// Numbers distinct rows of integers from 0, in order of first appearance.
template <typename T>
class RowInterner {
 public:
  // The row's number, and whether it is new.
  std::pair<uint32_t, bool> Intern(std::span<const T> row) {
    const auto next = static_cast<uint32_t>(rows_.size());
    const uint32_t id = table_.FindOrAdd(HashOf(row), next, Matcher(row));
    if (id == next) rows_.AddRow(row);
    return {id, id == next};
  }

  // The row's number, or `IdTable::kNone`.
  uint32_t Find(std::span<const T> row) const { return table_.Find(HashOf(row), Matcher(row)); }

  std::span<const T> operator[](size_t id) const { return rows_[id]; }
  size_t size() const { return rows_.size(); }
  const JaggedArray<T>& rows() const { return rows_; }

 private:
  auto Matcher(std::span<const T> row) const {
    return [this, row](uint32_t id) { return std::ranges::equal(rows_[id], row); };
  }

  JaggedArray<T> rows_;
  IdTable table_;
};

}  // namespace lyceum
