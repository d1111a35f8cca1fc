#include "services/games/checkers/endgame_index.h"

#include <algorithm>

namespace lyceum::games::checkers {
namespace {

// A piece fills one of 60 slots, counted from its own side: 28 as a man and 32 as a king. A side's
// pieces are then a combination of slots, which has a rank among those of its size.
constexpr int kManSlots = 28;
constexpr int kSlots = kManSlots + kSquareCount;

constexpr auto kChoose = [] {
  std::array<std::array<uint32_t, kSlots + 1>, kEndgamePieces> choose{};
  choose[0].fill(1);
  for (int k = 1; k < kEndgamePieces; ++k) {
    for (int n = 1; n <= kSlots; ++n) choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
  }
  return choose;
}();

// By side, by whether it is a king, and by bit.
constexpr auto kSlotMasks = [] {
  std::array<std::array<std::array<uint64_t, 64>, 2>, 2> masks{};
  for (const Player side : {kBlack, kWhite}) {
    for (int number = 1; number <= kSquareCount; ++number) {
      masks[side][0][BitOf(number)] = Only(SeenBy(side, number) - 1);
      masks[side][1][BitOf(number)] = Only(SeenBy(side, number) - 1 + kManSlots);
    }
  }
  return masks;
}();

// The positions in which each side has a given number of pieces.
struct Slice {
  int own;
  int other;
  uint32_t first;
};

constexpr int SliceOf(int own, int other) {
  return (own + other - 2) * (own + other - 1) / 2 + own - 1;
}

// The last one only marks the end.
constexpr auto kSlices = [] {
  std::array<Slice, SliceOf(1, kEndgamePieces) + 1> slices{};
  for (int pieces = 2; pieces <= kEndgamePieces; ++pieces) {
    for (int own = 1, other = pieces - 1; other > 0; ++own, --other) {
      const int place = SliceOf(own, other);
      slices[place] = {own, other, slices[place].first};
      slices[place + 1].first = slices[place].first + kChoose[own][kSlots] * kChoose[other][kSlots];
    }
  }
  return slices;
}();

struct Ranked {
  int count = 0;
  uint32_t rank = 0;
};

Ranked Rank(Player side, Squares pieces, Squares kings) {
  uint64_t slots = 0;
  for (; pieces != 0; pieces &= pieces - 1)
    slots |= kSlotMasks[side][(kings >> LowestBit(pieces)) & 1][LowestBit(pieces)];
  Ranked ranked;
  for (; slots != 0; slots &= slots - 1) ranked.rank += kChoose[++ranked.count][LowestBit(slots)];
  return ranked;
}

struct Army {
  Squares pieces = 0;  // None if two would share a square.
  Squares kings = 0;
};

// By their number of pieces, and by rank.
std::array<std::vector<Army>, kEndgamePieces> AllArmies(Player side) {
  std::array<std::vector<Army>, kEndgamePieces> armies = {{{Army{}}}};
  for (int count = 1; count < kEndgamePieces; ++count) {
    for (int slot = 0; slot < kSlots; ++slot) {
      const bool is_king = slot >= kManSlots;
      const Squares square = Only(BitOf(SeenBy(side, slot + 1 - (is_king ? kManSlots : 0))));
      for (const Army& lower : std::span(armies[count - 1]).first(kChoose[count - 1][slot])) {
        const Army army{lower.pieces | square, lower.kings | (is_king ? square : 0)};
        armies[count].push_back(std::popcount(army.pieces) == count ? army : Army{});
      }
    }
  }
  return armies;
}

}  // namespace

size_t IndexCount(int pieces) { return kSlices[SliceOf(1, pieces)].first; }

size_t IndexOf(const State& state) {
  const Ranked own = Rank(state.mover, state.own, state.kings);
  const Ranked other = Rank(1 - state.mover, state.other, state.kings);
  return kSlices[SliceOf(own.count, other.count)].first + own.rank * kChoose[other.count][kSlots] +
         other.rank;
}

std::optional<State> StateAt(size_t index) {
  static const std::array armies = {AllArmies(kBlack), AllArmies(kWhite)};
  const Slice& slice = *(std::ranges::upper_bound(kSlices, index, {}, &Slice::first) - 1);
  const auto offset = static_cast<uint32_t>(index - slice.first);
  const Army& own = armies[kBlack][slice.own][offset / kChoose[slice.other][kSlots]];
  const Army& other = armies[kWhite][slice.other][offset % kChoose[slice.other][kSlots]];
  if (own.pieces == 0 || other.pieces == 0 || (own.pieces & other.pieces) != 0) return std::nullopt;
  return State{own.pieces, other.pieces, own.kings | other.kings};
}

}  // namespace lyceum::games::checkers
