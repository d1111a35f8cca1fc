#include "services/learning/data/word_table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <new>

#include "services/core/context.h"
#include "services/core/random.h"

namespace lyceum::learning {
namespace {

constexpr size_t kInlineBytes = 12;

struct ByteMask {
  uint64_t head;
  uint32_t tail;
};

constexpr std::array<ByteMask, kInlineBytes + 1> kMaskOfSize = [] {
  std::array<ByteMask, kInlineBytes + 1> masks{};
  for (size_t size = 1; size <= kInlineBytes; ++size) {
    masks[size].head = ~uint64_t{0} >> 8 * (8 - std::min<size_t>(size, 8));
    masks[size].tail = size <= 8 ? 0 : ~uint32_t{0} >> 8 * (kInlineBytes - size);
  }
  return masks;
}();

}  // namespace

WordTable::WordTable() : salt_(Scramble(Clock::now().time_since_epoch().count())) {
  MakeRoomFor(0);
}

inline WordTable::Slot WordTable::KeyOf(std::string_view word) const {
  Slot key;
  std::memcpy(&key.head, word.data(), sizeof key.head);
  std::memcpy(&key.tail, word.data() + sizeof key.head, sizeof key.tail);
  if (word.size() > kInlineBytes) [[unlikely]] {
    uint64_t hash = salt_ + word.size();
    for (size_t end = 16; end < word.size() + 8; end += 8) {
      uint64_t bytes = 0;
      std::memcpy(&bytes, word.data() + std::min(end, word.size()) - 8, 8);
      hash = Scramble(hash ^ bytes);
    }
    // No UTF-8 has this byte, so no short word has this tail.
    key.tail = static_cast<uint32_t>(hash) | 0xff;
    return key;
  }
  key.head &= kMaskOfSize[word.size()].head;
  key.tail &= kMaskOfSize[word.size()].tail;
  return key;
}

inline size_t WordTable::HomeOf(const Slot& key) const {
  return Scramble(key.head ^ (key.tail + uint64_t{1}) * (salt_ | 1)) & (slots_.size() - 1);
}

// Calls `visit(i, key, place)` with the place of word i, or of the empty slot where it belongs.
template <typename Visit>
void WordTable::ForEachSlot(std::span<const std::string_view> words, Visit visit) const {
  constexpr size_t kBatch = 64;
  std::array<Slot, kBatch> keys;
  std::array<size_t, kBatch> homes;
  const Slot* const slots = slots_.data();
  const size_t mask = slots_.size() - 1;
  for (size_t first = 0; first < words.size(); first += kBatch) {
    const size_t count = std::min(kBatch, words.size() - first);
    for (size_t i = 0; i < count; ++i) {
      keys[i] = KeyOf(words[first + i]);
      homes[i] = HomeOf(keys[i]);
      __builtin_prefetch(slots + homes[i]);
    }
    for (size_t i = 0; i < count; ++i) {
      const std::string_view wanted = words[first + i];
      const auto matches = [&](const Slot& slot) {
        return slot.head == keys[i].head && slot.tail == keys[i].tail &&
               (wanted.size() <= kInlineBytes || word(slot.id) == wanted);
      };
      size_t place = homes[i];
      while (!matches(slots[place]) && slots[place].id != kUnknown) place = (place + 1) & mask;
      visit(first + i, keys[i], place);
    }
  }
}

void WordTable::Find(std::span<const std::string_view> words, uint32_t* ids) const {
  ForEachSlot(words, [&](size_t i, const Slot&, size_t place) { ids[i] = slots_[place].id; });
}

void WordTable::FindOrAdd(std::span<const std::string_view> words, uint32_t* ids) {
  MakeRoomFor(size() + words.size());
  ForEachSlot(words, [&](size_t i, const Slot& key, size_t place) {
    Slot& slot = slots_[place];
    if (slot.id == kUnknown) [[unlikely]] {
      text_.append(words[i]).push_back(' ');
      if (text_.size() >= UINT32_MAX) throw std::bad_alloc();
      starts_.push_back(static_cast<uint32_t>(text_.size()));
      slot = {key.head, key.tail, static_cast<uint32_t>(size() - 1)};
    }
    ids[i] = slot.id;
  });
}

void WordTable::MakeRoomFor(size_t words) {
  const size_t wanted = words + words / 2 + 1;
  if (slots_.size() >= wanted) return;
  std::vector<Slot> old(std::bit_ceil(wanted));
  old.swap(slots_);
  std::erase_if(old, [](const Slot& slot) { return slot.id == kUnknown; });
  // Early words are the common ones, so they get the first choice of slot.
  std::vector<Slot> by_id(old.size());
  for (const Slot& slot : old) by_id[slot.id] = slot;
  for (const Slot& slot : by_id) {
    size_t place = HomeOf(slot);
    while (slots_[place].id != kUnknown) place = (place + 1) & (slots_.size() - 1);
    slots_[place] = slot;
  }
}

}  // namespace lyceum::learning
