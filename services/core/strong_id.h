#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

namespace lyceum {

// A dense index that cannot be passed where another kind is expected. It converts to an integer,
// so that it subscripts plain arrays, but never from one. The default value is "none".
template <typename Tag>
class StrongId {
 public:
  constexpr StrongId() = default;
  constexpr explicit StrongId(size_t index) : index_(static_cast<uint32_t>(index)) {}

  constexpr operator uint32_t() const { return index_; }  // NOLINT(google-explicit-constructor)
  explicit operator bool() const = delete;
  constexpr bool valid() const { return index_ != kNone; }

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, StrongId id) {
    return Hash::combine(std::move(hash), id.index_);
  }

 private:
  static constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();
  uint32_t index_ = kNone;
};

// The ids from `first` up to but not including `last`, for range-based loops.
template <typename Id>
class IdRange {
 public:
  struct Iterator {
    size_t index;
    Id operator*() const { return Id(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  IdRange(size_t first, size_t last) : first_(first), last_(last) {}
  Iterator begin() const { return {first_}; }
  Iterator end() const { return {last_}; }
  bool empty() const { return first_ == last_; }

 private:
  size_t first_;
  size_t last_;
};

template <typename Id>
IdRange<Id> IdsBelow(size_t count) {
  return {0, count};
}

}  // namespace lyceum
