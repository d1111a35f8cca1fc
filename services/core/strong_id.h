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

// The ids below `count`, for range-based loops.
template <typename Id>
class IdsBelow {
 public:
  struct Iterator {
    size_t index;
    Id operator*() const { return Id(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  explicit IdsBelow(size_t count) : count_(count) {}
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count_}; }

 private:
  size_t count_;
};

}  // namespace lyceum
