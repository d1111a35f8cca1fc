// Sets of small integers as spans of words, so that many can share one allocation.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace lyceum {

using Word = uint64_t;
using Bits = std::vector<Word>;
using BitsView = std::span<const Word>;
using BitsRef = std::span<Word>;

inline constexpr size_t kWordBits = 64;

constexpr size_t WordsFor(size_t bits) { return (bits + kWordBits - 1) / kWordBits; }
constexpr Word MaskOf(size_t bit) { return Word{1} << (bit % kWordBits); }

inline bool Test(BitsView bits, size_t bit) { return (bits[bit / kWordBits] & MaskOf(bit)) != 0; }
inline void Set(BitsRef bits, size_t bit) { bits[bit / kWordBits] |= MaskOf(bit); }
inline void Clear(BitsRef bits, size_t bit) { bits[bit / kWordBits] &= ~MaskOf(bit); }

inline size_t CountBits(BitsView bits) {
  size_t count = 0;
  for (const Word word : bits) count += static_cast<size_t>(std::popcount(word));
  return count;
}

template <typename Indices>
inline bool TestAll(BitsView bits, const Indices& indices) {
  for (const size_t index : indices) {
    if (!Test(bits, index)) return false;
  }
  return true;
}

// Visits the bits of one word, which is at `word_index` in its set.
template <typename Id, typename Visit>
inline void ForEachBitOfWord(Word word, size_t word_index, Visit visit) {
  for (; word != 0; word &= word - 1) {
    visit(Id(word_index * kWordBits + static_cast<size_t>(std::countr_zero(word))));
  }
}

template <typename Id, typename Visit>
inline void ForEachBit(BitsView bits, Visit visit) {
  for (size_t i = 0; i < bits.size(); ++i) ForEachBitOfWord<Id>(bits[i], i, visit);
}

class BitMatrix {
 public:
  BitMatrix() = default;
  BitMatrix(size_t rows, size_t columns) : words_(WordsFor(columns)), bits_(rows * words_) {}

  BitsView operator[](size_t row) const { return {bits_.data() + row * words_, words_}; }
  BitsRef operator[](size_t row) { return {bits_.data() + row * words_, words_}; }
  bool empty() const { return bits_.empty(); }

 private:
  size_t words_ = 0;
  Bits bits_;
};

}  // namespace lyceum
