#include "services/games/checkers/evaluator.h"

#include "services/games/checkers/popcount.h"
#include "services/games/checkers/terms.h"

namespace lyceum::games::checkers {
namespace {

// A term's weight moves from the one to the other as the board empties.
struct Weight {
  int full;
  int empty;
};

constexpr std::array<Weight, kTermCount> kWeights = {{
    // BEGIN
    {100, 100}, {130, 130}, {15, 5},  {0, 4},   {-1, 2},    {8, 4},   {8, 4},   {3, 0}, {-3, 0},
    {4, 2},     {2, 2},     {-2, -2}, {-8, -8}, {1, 1},     {-2, -1}, {20, 10}, {2, 2}, {-3, -3},
    {-20, -20}, {5, 5},     {-5, -5}, {2, 2},   {-15, -15}, {-3, -3}, {0, -5},  {8, 8}, {2, 2},
    // END
}};

}  // namespace

LYCEUM_COUNTS_BITS int Advantage(const State& state) {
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
  return (full * pieces + empty * (kAllPieces - pieces)) / kAllPieces;
}

}  // namespace lyceum::games::checkers
