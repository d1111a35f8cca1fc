#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <span>
#include <vector>

namespace lyceum {

// Rows of one width, in blocks that never move: growing copies nothing and spans stay valid.
template <typename T>
class RowArena {
 public:
  explicit RowArena(size_t width)
      : width_(width), shift_(std::bit_width(kBlockBytes / (width * sizeof(T) + 1))) {}

  // The new row's values are unset.
  std::span<T> AddRow() {
    if ((size_ >> shift_) == blocks_.size()) {
      blocks_.push_back(std::make_unique_for_overwrite<Block>(width_ << shift_));
    }
    return (*this)[size_++];
  }

  std::span<T> operator[](size_t row) const {
    const size_t in_block = row & ((size_t{1} << shift_) - 1);
    return {blocks_[row >> shift_].get() + in_block * width_, width_};
  }

  size_t size() const { return size_; }
  size_t width() const { return width_; }

 private:
  using Block = T[];  // NOLINT(modernize-avoid-c-arrays)
  static constexpr size_t kBlockBytes = 64 << 10;

  size_t width_;
  size_t shift_;
  size_t size_ = 0;
  std::vector<std::unique_ptr<Block>> blocks_;
};

}  // namespace lyceum
