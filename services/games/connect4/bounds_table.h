#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "services/games/connect4/bitboard.h"

namespace lyceum::games::connect4 {

// What has been proved of positions' scores. An entry is one word, which together with its place
// holds the whole key: so it is never mistaken for another, and threads share it without locks.
class BoundsTable {
 public:
  static constexpr int kBeyondScores = 31;

  struct Bounds {
    int lowest = -kBeyondScores;
    int highest = kBeyondScores;
  };

  // The same for a key and its mirror image, and different for all others.
  static uint64_t HashOf(uint64_t key) {
    return SymmetricKey(key) * (0x9e3779b97f4a7c15 << (64 - kKeyBits));
  }

  BoundsTable() = default;
  BoundsTable(const BoundsTable&) = delete;
  BoundsTable& operator=(const BoundsTable&) = delete;
  ~BoundsTable() { Release(buckets_); }

  size_t capacity() const { return 2 * buckets_.size(); }
  // Grows, keeping its entries. False if it cannot within `max_bytes`. No thread may be using it.
  bool Grow(uint64_t max_bytes);

  void Prefetch(uint64_t hash) const { __builtin_prefetch(&BucketOf(hash)); }

  Bounds Find(uint64_t hash) const {
    const uint64_t costly = Load(BucketOf(hash).costly);
    const uint64_t recent = Load(BucketOf(hash).recent);
    // Masks, as a branch here could not be predicted.
    const uint64_t is_costly = -uint64_t{IsFor(hash, costly)};
    const uint64_t entry =
        (costly & is_costly) | (recent & -uint64_t{IsFor(hash, recent)} & ~is_costly);
    return {static_cast<int>(entry >> kBoundBits & kBoundMask) - kBeyondScores,
            kBeyondScores - static_cast<int>(entry & kBoundMask)};
  }

  // `nodes` is what the proof cost.
  void Store(uint64_t hash, Bounds bounds, uint64_t nodes) {
    Put(hash, TagOf(hash) | static_cast<uint64_t>(std::bit_width(nodes)) << 2 * kBoundBits |
                  static_cast<uint64_t>(kBeyondScores + bounds.lowest) << kBoundBits |
                  static_cast<uint64_t>(kBeyondScores - bounds.highest));
  }

 private:
  // From the top, an entry has the bits of the hash that the smallest table's index lacks, the
  // logarithm of its cost, and how far each bound has moved in. Zero thus says nothing.
  static constexpr int kKeyBits = 56;
  static constexpr int kLeastIndexBits = 12;
  static constexpr int kBoundBits = 6;
  static constexpr uint64_t kBoundMask = (1 << kBoundBits) - 1;
  static constexpr uint64_t kDataMask = (1 << (64 - kKeyBits + kLeastIndexBits)) - 1;

  struct Bucket {
    uint64_t costly;
    uint64_t recent;
  };

  static uint64_t Load(uint64_t& slot) {
    return std::atomic_ref(slot).load(std::memory_order_relaxed);
  }
  static uint64_t TagOf(uint64_t hash) { return hash << kLeastIndexBits; }
  static bool IsFor(uint64_t hash, uint64_t entry) { return (entry ^ TagOf(hash)) <= kDataMask; }
  static uint64_t CostIn(uint64_t entry) { return (entry & kDataMask) >> 2 * kBoundBits; }

  Bucket& BucketOf(uint64_t hash) const { return buckets_[hash >> index_shift_]; }

  void Put(uint64_t hash, uint64_t entry) {
    Bucket& bucket = BucketOf(hash);
    const uint64_t costly = Load(bucket.costly);
    const bool is_same = IsFor(hash, costly);
    const bool is_dearer = CostIn(entry) >= CostIn(costly);
    const bool is_costly = is_same | is_dearer;  // Without a branch.
    std::atomic_ref(is_costly ? bucket.costly : bucket.recent)
        .store(entry, std::memory_order_relaxed);
  }

  void Release(std::span<Bucket> buckets);

  // Easy positions need no more than this, which costs no system call.
  std::vector<Bucket> smallest_ = std::vector<Bucket>(size_t{1} << kLeastIndexBits);
  std::span<Bucket> buckets_ = smallest_;
  int index_shift_ = 64 - kLeastIndexBits;
};

}  // namespace lyceum::games::connect4
