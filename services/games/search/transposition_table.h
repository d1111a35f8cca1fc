#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <span>

namespace lyceum::games {

// What a search has learnt of positions, shared between threads without locks: a slot holds its
// key xor its data, so a slot that two threads wrote at once matches no key (Hyatt and Mann 2002).
class TranspositionTable {
 public:
  static constexpr uint8_t kProvedDepth = UINT8_MAX;
  static constexpr uint16_t kNoMove = UINT16_MAX;

  struct Entry {
    int16_t score;
    uint16_t move;  // Its index among the legal moves.
    uint8_t depth;  // kProvedDepth if no evaluation went into the score.
    uint8_t reversible_plies;
    bool is_at_least;  // One of these two is true, so only an empty slot is all zero.
    bool is_at_most;
  };

  TranspositionTable() = default;
  TranspositionTable(const TranspositionTable&) = delete;
  TranspositionTable& operator=(const TranspositionTable&) = delete;

  // Grows, keeping its entries, to suit a search of this many nodes. No thread may be using it.
  void Reserve(uint64_t nodes, uint64_t max_bytes);

  void Prefetch(uint64_t key) const { __builtin_prefetch(&BucketOf(key)); }

  std::optional<Entry> Find(uint64_t key) const {
    for (const Slot& slot : BucketOf(key).slots) {
      const uint64_t data = slot.data.load(std::memory_order_relaxed);
      if ((slot.check.load(std::memory_order_relaxed) ^ data) == key && data != 0)
        return std::bit_cast<Entry>(data);
    }
    return std::nullopt;
  }

  // Replaces the same position, or else the shallowest in its bucket.
  void Store(uint64_t key, Entry entry) {
    Slot* victim = nullptr;
    int least_worth = INT32_MAX;
    for (Slot& slot : buckets_[key & (buckets_.size() - 1)].slots) {
      const uint64_t data = slot.data.load(std::memory_order_relaxed);
      const bool is_same = (slot.check.load(std::memory_order_relaxed) ^ data) == key;
      const int worth = is_same ? -1 : std::bit_cast<Entry>(data).depth;
      if (worth >= least_worth) continue;
      least_worth = worth;
      victim = &slot;
    }
    const auto data = std::bit_cast<uint64_t>(entry);
    victim->check.store(key ^ data, std::memory_order_relaxed);
    victim->data.store(data, std::memory_order_relaxed);
  }

 private:
  static constexpr size_t kFewestBuckets = 16;

  struct Slot {
    std::atomic<uint64_t> check;
    std::atomic<uint64_t> data;
  };
  struct alignas(64) Bucket {
    std::array<Slot, 4> slots;
  };

  const Bucket& BucketOf(uint64_t key) const { return buckets_[key & (buckets_.size() - 1)]; }

  std::array<Bucket, kFewestBuckets> smallest_;
  std::unique_ptr<void, decltype(&std::free)> memory_{nullptr, &std::free};
  std::span<Bucket> buckets_ = smallest_;
};

}  // namespace lyceum::games
