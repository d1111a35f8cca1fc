#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace lyceum {

// A list that lives on the stack and costs nothing to create. Its user must know that it fits.
template <typename T, size_t Capacity>
class FixedList {
 public:
  FixedList() {}  // NOLINT(modernize-use-equals-default): that would zero the items under `{}`.

  void push_back(const T& item) { items_[size_++] = item; }
  void clear() { size_ = 0; }
  // Only to shrink it.
  void resize(size_t size) { size_ = static_cast<uint32_t>(size); }

  T& operator[](size_t index) { return items_[index]; }
  const T& operator[](size_t index) const { return items_[index]; }
  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  uint32_t size_ = 0;
  std::array<T, Capacity> items_;
};

}  // namespace lyceum
