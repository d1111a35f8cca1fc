// Sets of points as bitboards. A row has one spare bit after it, so that a shift by one never
// reaches the next row. Boards up to 10x10 fit in two words, and 19x19 in six.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "services/core/bits.h"

namespace lyceum::games::go {

inline constexpr int kMinSize = 5;
inline constexpr int kMaxSize = 19;
inline constexpr size_t kSmallWords = 2;
inline constexpr size_t kLargeWords = 6;

using Point = int;  // Row by row from the top left.
inline constexpr Point kPass = -1;

template <size_t Words>
struct PointSet {
  std::array<Word, Words> words{};

  // `word(i)` gives each word.
  static PointSet By(const auto& word) {
    PointSet set;
    for (size_t i = 0; i < Words; ++i) set.words[i] = word(i);
    return set;
  }
  static PointSet Of(Point point) {
    const auto bit = static_cast<size_t>(point);
    return By([&](size_t i) { return bit / kWordBits == i ? MaskOf(bit) : 0; });
  }
  template <size_t Others>
  PointSet<Others> Resized() const {
    return PointSet<Others>::By([&](size_t i) { return i < Words ? words[i] : 0; });
  }

  PointSet operator|(const PointSet& other) const {
    return By([&](size_t i) { return words[i] | other.words[i]; });
  }
  PointSet operator&(const PointSet& other) const {
    return By([&](size_t i) { return words[i] & other.words[i]; });
  }
  PointSet operator-(const PointSet& other) const {
    return By([&](size_t i) { return words[i] & ~other.words[i]; });
  }
  void operator|=(const PointSet& other) { *this = *this | other; }
  void operator-=(const PointSet& other) { *this = *this - other; }
  bool operator==(const PointSet& other) const {
    return By([&](size_t i) { return words[i] ^ other.words[i]; }).empty();
  }

  // Each point moved that far forwards, and that far back.
  PointSet Shifted(int by) const {
    return By([&](size_t i) {
      return words[i] << by | words[i] >> by | (i > 0 ? words[i - 1] >> (64 - by) : 0) |
             (i + 1 < Words ? words[i + 1] << (64 - by) : 0);
    });
  }

  bool empty() const {
    Word any = 0;
    for (const Word word : words) any |= word;
    return any == 0;
  }
  bool Has(Point point) const { return Test(words, static_cast<size_t>(point)); }
  int Count() const { return static_cast<int>(CountBits(words)); }
  // The count if it is below 3, and otherwise at least 3. It needs no instruction for counting.
  int Few() const {
    int count = 0;
    for (const Word word : words) {
      const Word rest = word & (word - 1);
      count += int{word != 0} + int{rest != 0} + int{(rest & (rest - 1)) != 0};
    }
    return count;
  }
  // The set must not be empty.
  Point First() const {
    size_t at = Words - 1;
    Word word = words[at];
    for (size_t i = at; i-- > 0;) {
      at = words[i] != 0 ? i : at;
      word = words[i] != 0 ? words[i] : word;
    }
    return static_cast<Point>(at * kWordBits) + std::countr_zero(word);
  }
  void ForEach(const auto& visit) const { ForEachBit<Point>(words, visit); }
};

template <size_t Words>
struct Grid {
  using Set = PointSet<Words>;

  explicit Grid(int side) : size(side), stride(side + 1) {
    for (int i = 0; i < area(); ++i) lyceum::Set(all.words, At(i / size, i % size));
  }

  int area() const { return size * size; }
  Point At(int row, int column) const { return row * stride + column; }
  int RowOf(Point point) const { return point / stride; }
  int ColumnOf(Point point) const { return point % stride; }
  // 1 at the edge.
  int LineOf(Point point) const {
    const auto inward = [&](int place) { return std::min(place + 1, size - place); };
    return std::min(inward(RowOf(point)), inward(ColumnOf(point)));
  }

  // The points and their neighbours.
  Set Grown(const Set& set) const { return (set | set.Shifted(1) | set.Shifted(stride)) & all; }
  // All of `within` that is connected to `seed`.
  Set Flood(Set seed, const Set& within) const {
    for (Set before; before != seed;) {
      before = seed;
      seed = Grown(seed) & within;
    }
    return seed;
  }

  int size;
  int stride;
  Set all;
};

}  // namespace lyceum::games::go
