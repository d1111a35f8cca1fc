#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace lyceum::planning {

// A priority queue for Dijkstra-like loops, in which no key is below the last one popped. Small
// keys index buckets; the rare large ones wait in a heap.
template <typename Value>
class BucketQueue {
 public:
  void Clear() {
    std::fill(newest_.begin() + current_, newest_.begin() + highest_ + 1, kNone);
    current_ = highest_ = used_ = 0;
    heap_.clear();
  }

  void Push(uint32_t key, Value value) {
    if (key >= kBuckets) [[unlikely]] {
      heap_.emplace_back(key, value);
      std::ranges::push_heap(heap_, std::greater());
      return;
    }
    if (used_ == entries_.size()) [[unlikely]]
      entries_.resize(2 * entries_.size() + 64);
    entries_[used_] = {value, newest_[key]};
    newest_[key] = used_++;
    highest_ = std::max(highest_, key);
  }

  // False if the queue is empty.
  bool Pop(uint32_t& key, Value& value) {
    while (newest_[current_] == kNone) {
      if (current_ == highest_) return PopLarge(key, value);
      ++current_;
    }
    const Entry entry = entries_[newest_[current_]];
    newest_[current_] = entry.older;
    key = current_;
    value = entry.value;
    return true;
  }

 private:
  static constexpr uint32_t kBuckets = 4096;
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Entry {
    Value value;
    uint32_t older;
  };

  bool PopLarge(uint32_t& key, Value& value) {
    if (heap_.empty()) return false;
    std::ranges::pop_heap(heap_, std::greater());
    std::tie(key, value) = heap_.back();
    heap_.pop_back();
    return true;
  }

  std::vector<uint32_t> newest_ = std::vector<uint32_t>(kBuckets, kNone);
  std::vector<Entry> entries_;
  uint32_t used_ = 0;
  uint32_t current_ = 0;
  uint32_t highest_ = 0;
  std::vector<std::pair<uint32_t, Value>> heap_;
};

}  // namespace lyceum::planning
