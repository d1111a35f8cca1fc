#include "services/games/checkers/evaluator.h"

#include "services/games/checkers/popcount.h"
#include "services/games/checkers/terms.h"

namespace lyceum::games::checkers {
namespace {

// A term's weight moves from the one to the other as the board empties. The weights are fitted by
// benchmarks/games/checkers/checkers_fit.cc.
struct Weight {
  int full;
  int empty;
};

constexpr std::array<Weight, kTermCount> kWeights = {{
    {105, 100},  // kMen
    {127, 123},  // kKings
    {1, 6},      // kOnlyKings
    {-8, 5},     // kAdvancement
    {13, 20},    // kBackRankMen
    {-7, 21},    // kBridge
    {11, 17},    // kTriangles
    {2, -9},     // kSingleCorner
    {9, -11},    // kCentreMen
    {4, 4},      // kEdgeMen
    {-12, -8},   // kDogHole
    {-3, 0},     // kImbalance
    {18, 1},     // kRunaways
    {0, 2},      // kSafeSteps
    {-4, -8},    // kStuckMen
    {-30, -33},  // kNoSafeStep
    {8, 0},      // kCentreKings
    {-5, -2},    // kEdgeKings
    {4, -1},     // kSafeKingSteps
    {-12, -5},   // kTrappedKings
    {-8, -9},    // kDistantKings
    {15, 11},    // kThreats
    {-2, 3},     // kTurn
}};

// A lead counts for more as the board empties, so that the side ahead exchanges pieces. This is not
// fitted: the short searches of the fitting games win too few of their won endings.
constexpr int kTradingDown = 150;

[[gnu::always_inline]] inline int Weigh(const State& state) {
  constexpr int kAllPieces = 2 * kMostPiecesASide;
  const Terms black = TermCounter<kBlack>(state).Count();
  const Terms white = TermCounter<kWhite>(state).Count();
  int full = 0;
  int empty = 0;
#pragma GCC unroll 32
  for (size_t term = 0; term < kTermCount; ++term) {
    full += kWeights[term].full * (black[term] - white[term]);
    empty += kWeights[term].empty * (black[term] - white[term]);
  }
  const int pieces = std::popcount(state.own | state.other);
  const int lead = 2 * std::popcount(state.PiecesOf(kBlack)) - pieces;
  return (full * pieces + empty * (kAllPieces - pieces)) / kAllPieces +
         kTradingDown * lead / pieces;
}

LYCEUM_COUNTS_BITS int WeighQuickly(const State& state) {
  // Knowing that there are no kings lets the compiler drop half of the work.
  if (state.kings == 0) return Weigh({state.own, state.other, 0, state.mover});
  return Weigh(state);
}

}  // namespace

int Advantage(const State& state) { return WeighQuickly(state); }

}  // namespace lyceum::games::checkers
