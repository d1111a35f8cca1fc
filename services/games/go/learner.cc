#include "services/games/go/learner.h"

#include "services/games/go/shapes.h"

namespace lyceum::games {
namespace shipped {
std::string_view go_model();
}

namespace {

using go::Point;
using learning::Feature;
using Grid = go::Grid<go::kSmallWords>;
using Stones = go::Stones<go::kSmallWords>;
using Set = Stones::Set;

constexpr int kSize = 9;
constexpr int kStride = kSize + 1;

// Where each kind of feature starts. Each is a count.
constexpr int kSquareKinds = 21;   // Of two by two points, up to turning.
constexpr int kSquarePlaces = 6;   // By line, with the corner and its neighbour apart.
constexpr int kGapKinds = 15 * 9;  // Of empty points, by the stones at their sides and corners.
constexpr int kLibertyKinds = 5;
constexpr int kReaches = 3;
constexpr int kSquares = 0;
constexpr int kGaps = kSquares + kSquareKinds * kSquarePlaces;  // Inside, and then at the edge.
constexpr int kChains = kGaps + 2 * kGapKinds;  // For each side: chains, then stones.
constexpr int kAreas = kChains + 4 * kLibertyKinds;
constexpr int kFeatures = kAreas + 2 * kReaches;

const Grid& Nine() {
  static const Grid grid(kSize);
  return grid;
}

// By the marks of a square's points, two bits each, in reading order.
constexpr auto kKindOfSquare = [] {
  std::array<uint8_t, 256> kinds{};
  uint8_t next = 0;
  for (int code = 0; code < 256; ++code) {
    std::array marks = {code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6};
    if (std::ranges::max(marks) == 3) continue;
    int least = code;
    for (int way = 0; way < 8; ++way) {
      marks = way % 2 == 0 ? std::array{marks[1], marks[0], marks[3], marks[2]}
                           : std::array{marks[0], marks[2], marks[1], marks[3]};
      least = std::min(least, marks[0] | marks[1] << 2 | marks[2] << 4 | marks[3] << 6);
    }
    kinds[code] = least == code ? next++ : kinds[least];
  }
  return kinds;
}();

constexpr int PlaceOfSquare(int row, int column) {
  const auto [near, far] =
      std::minmax({std::min(row, kSize - 2 - row), std::min(column, kSize - 2 - column)});
  return near == 0 && far < 2 ? 4 + far : near;
}

void CountShapes(const Stones& stones, uint8_t* levels) {
  // The mover's stones add 1 and the others 8, so that a sum counts both.
  std::array<uint8_t, kStride*(kSize + 3)> padded{};
  uint8_t* const tallies = padded.data() + kStride + 1;
  stones.of[0].ForEach([&](Point point) { tallies[point] = 1; });
  stones.of[1].ForEach([&](Point point) { tallies[point] = 8; });
  const auto mark = [&](Point point) { return (tallies[point] | tallies[point] >> 2) & 3; };
#pragma GCC unroll 8
  for (int row = 0; row + 1 < kSize; ++row) {
#pragma GCC unroll 8
    for (int column = 0; column + 1 < kSize; ++column) {
      const Point at = row * kStride + column;
      const int code =
          mark(at) | mark(at + 1) << 2 | mark(at + kStride) << 4 | mark(at + kStride + 1) << 6;
      ++levels[kSquares + kSquareKinds * PlaceOfSquare(row, column) + kKindOfSquare[code]];
    }
  }
  stones.Empty(Nine()).ForEach([&](Point at) {
    const int sides =
        tallies[at - 1] + tallies[at + 1] + tallies[at - kStride] + tallies[at + kStride];
    const int corners = tallies[at - kStride - 1] + tallies[at - kStride + 1] +
                        tallies[at + kStride - 1] + tallies[at + kStride + 1];
    const int stones_beside = sides % 8 + sides / 8;
    const int kind = 9 * (stones_beside * (stones_beside + 1) / 2 + sides % 8) +
                     3 * std::min(corners % 8, 2) + std::min(corners / 8, 2);
    const bool is_at_edge = at / kStride % (kSize - 1) == 0 || at % kStride % (kSize - 1) == 0;
    ++levels[kGaps + (is_at_edge ? kGapKinds : 0) + kind];
  });
}

void CountChains(const Stones& stones, uint8_t* levels) {
  const Grid& grid = Nine();
  const Set empty = stones.Empty(grid);
  for (const int side : {0, 1}) {
    for (Set left = stones.of[side]; !left.empty();) {
      const Set chain = grid.Flood(Set::Of(left.First()), left);
      left -= chain;
      const int liberties = std::min((grid.Grown(chain) & empty).Count(), kLibertyKinds);
      uint8_t* const counts = levels + kChains + 2 * (side * kLibertyKinds + liberties - 1);
      ++counts[0];
      counts[1] += chain.Count();
    }
  }
  Stones held = stones;
  for (int reach = 0; reach < kReaches; ++reach) {
    held.Spread(grid);
    for (const int side : {0, 1})
      levels[kAreas + 2 * reach + side] = (held.of[side] - stones.of[side]).Count();
  }
}

double ShareOfLead(const Stones& stones) {
  return static_cast<double>(stones.AreaLead(Nine())) / Nine().area();
}

}  // namespace

Description GoLearner::Describe() {
  return {"network", "For 9x9, learnt by self-play: the final lead in area. It guides mcts."};
}

std::vector<Encoding> GoLearner::Encodings() {
  std::vector features(kGaps, Feature::Amount(24, 0.25F));
  features.resize(kChains, Feature::Amount(12, 0.25F));
  // The points with nothing around them are by far the most.
  features[kGaps] = features[kGaps + kGapKinds] = Feature::Amount(49, 0.1F);
  while (features.size() < kAreas)
    features.insert(features.end(), {Feature::Count(10, 2, 0.5F), Feature::Amount(81, 0.1F)});
  features.resize(kFeatures, Feature::Amount(81, 0.1F));
  return {
      {{"shapes",
        "Counts of small shapes, of chains by their liberties, and of the points near each side."},
       features}};
}

void GoLearner::Encode(size_t /*encoding*/, const Go& /*game*/, const Go::State& state,
                       learning::Levels& levels) {
  Stones stones = state.stones.Resized<go::kSmallWords>();
  if (state.to_move == go::kWhite) std::swap(stones.of[0], stones.of[1]);
  std::fill_n(levels.begin(), kFeatures, 0);
  CountShapes(stones, levels.data());
  CountChains(stones, levels.data());
}

absl::Status GoLearner::Accepts(const Go& game) {
  if (game.terms().size == kSize) return absl::OkStatus();
  return BadInput("INVALID_OPTION", "Go's network is for a board of 9 lines");
}

// Self-play passes only when nothing else is left, so this is one move before its end.
std::optional<Chances> GoLearner::Known(const Go::State& state) {
  if (state.passes == 0) return std::nullopt;
  Go::Moves moves;
  Candidates(Go({}), state, moves);
  if (moves[0].point != go::kPass) return std::nullopt;
  const double share = ShareOfLead(state.stones.Resized<go::kSmallWords>());
  return Payoffs(kPayoffs).Of(Go::Maximizes(state.to_move) ? share : -share);
}

void GoLearner::Candidates(const Go& game, const Go::State& state, Go::Moves& moves) {
  game.Sensible().LegalMoves(state, moves);
  if (moves.size() > 1 && moves[moves.size() - 1].point == go::kPass)
    moves.resize(moves.size() - 1);
}

double GoLearner::Judge(const Go& /*game*/, const Go::State& state) {
  return ShareOfLead(state.stones.Resized<go::kSmallWords>());
}

OptionTexts GoLearner::Defaults() {
  return {{"layers", "64"},    {"lambda", "0.8"},  {"opening", "6"},
          {"explore", "0.15"}, {"random", "0.02"}, {"longest", "200"}};
}

std::string_view GoLearner::Shipped() { return shipped::go_model(); }

}  // namespace lyceum::games
