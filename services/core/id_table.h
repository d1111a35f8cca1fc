#pragma once

#include <cstdint>
#include <new>
#include <vector>

namespace lyceum {

constexpr uint64_t MixHash(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ (hash >> 32);
}

template <typename Values>
inline uint32_t HashOf(const Values& values) {
  uint64_t hash = 1;
  for (const auto& value : values) hash = MixHash(hash, value);
  return static_cast<uint32_t>(MixHash(hash, 0));
}

// A hash table of the ids of keys that are stored elsewhere, such as tuples or states in an
// arena. Unlike a set with a custom hasher, it grows without reading the keys again, and the
// caller compares a key in whatever form it has it.
class IdTable {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  // `matches` tells whether an id stands for the key with this hash.
  template <typename Matches>
  uint32_t Find(uint32_t hash, Matches matches) const {
    return slots_.empty() ? kNone : slots_[Probe(hash, matches)].id;
  }

  // Stores `id` if the key is new. The reference to the stored id lasts until the next call.
  template <typename Matches>
  uint32_t& FindOrAdd(uint32_t hash, uint32_t id, Matches matches) {
    if (size_ * 8 >= slots_.size() * 5) Grow();
    Slot& slot = slots_[Probe(hash, matches)];
    if (slot.id == kNone) {
      slot = {hash, id};
      ++size_;
    }
    return slot.id;
  }

  size_t size() const { return size_; }

 private:
  struct Slot {
    uint32_t hash = 0;
    uint32_t id = kNone;
  };

  template <typename Matches>
  size_t Probe(uint32_t hash, Matches matches) const {
    const size_t mask = slots_.size() - 1;
    size_t i = hash & mask;
    while (slots_[i].id != kNone && (slots_[i].hash != hash || !matches(slots_[i].id))) {
      i = (i + 1) & mask;
    }
    return i;
  }

  void Grow() {
    if (slots_.size() > UINT32_MAX) throw std::bad_alloc();  // Ids would run out.
    std::vector<Slot> old(slots_.empty() ? 4 : slots_.size() * 2);
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.id != kNone) slots_[Probe(slot.hash, [](uint32_t) { return false; })] = slot;
    }
  }

  std::vector<Slot> slots_;
  size_t size_ = 0;
};

}  // namespace lyceum
