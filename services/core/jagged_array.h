#pragma once

#include <algorithm>
#include <cstdint>
#include <new>
#include <numeric>
#include <span>
#include <vector>

namespace lyceum {

// Rows of different lengths in one flat array. Adding to it invalidates spans into it.
template <typename T>
class JaggedArray {
 public:
  // Groups values by row, keeping their order. `for_each` is called twice, with a function to
  // which it passes every (row, value).
  template <typename ForEach>
  static JaggedArray Grouped(size_t rows, ForEach for_each) {
    JaggedArray array;
    array.starts_.assign(rows + 2, 0);
    for_each([&](size_t row, const T&) { ++array.starts_[row + 2]; });
    std::partial_sum(array.starts_.begin(), array.starts_.end(), array.starts_.begin());
    array.values_.resize(array.starts_.back());
    for_each([&](size_t row, const T& value) { array.values_[array.starts_[row + 1]++] = value; });
    array.starts_.pop_back();
    return array;
  }

  void AddRow(std::span<const T> row) {
    for (const T& value : row) Append(value);
    EndRow();
  }

  // Builds a row value by value.
  void Append(const T& value) { values_.push_back(value); }
  void EndRow() {
    if (values_.size() > UINT32_MAX) throw std::bad_alloc();
    starts_.push_back(static_cast<uint32_t>(values_.size()));
  }

  std::span<const T> operator[](size_t row) const {
    return {values_.data() + starts_[row], values_.data() + starts_[row + 1]};
  }
  std::span<T> operator[](size_t row) {
    return {values_.data() + starts_[row], values_.data() + starts_[row + 1]};
  }

  size_t size() const { return starts_.size() - 1; }
  size_t value_count() const { return values_.size(); }
  std::span<const T> values() const { return values_; }

 private:
  std::vector<uint32_t> starts_ = {0};
  std::vector<T> values_;
};

// For each of `value_count` values, the rows of `array` that hold it.
template <typename RowId, typename T>
JaggedArray<RowId> Inverted(const JaggedArray<T>& array, size_t value_count) {
  return JaggedArray<RowId>::Grouped(value_count, [&](auto add) {
    for (size_t row = 0; row < array.size(); ++row) {
      for (const T value : array[row]) add(value, RowId(row));
    }
  });
}

template <typename T>
void SortUnique(std::vector<T>& values) {
  if (values.size() < 2) return;
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

// For short rows, where a scan beats a search.
template <typename Row, typename T>
bool Contains(const Row& row, const T& value) {
  return std::find(row.begin(), row.end(), value) != row.end();
}

}  // namespace lyceum
