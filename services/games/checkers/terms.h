// What the evaluator looks at: counts, for one side, of things that players care about. Squares are
// named as Black sees them.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "services/games/checkers/board.h"

namespace lyceum::games::checkers {

enum Term : uint8_t {
  kMen,
  kKings,
  kOnlyKings,     // It has a king, and the other side has none.
  kAdvancement,   // The rows that its men have come.
  kBackRankMen,   // On 1, 2 and 3.
  kBridge,        // Men on 1 and 3, which guard the whole back rank.
  kTriangles,     // Men on 1, 2 and 6, or on 2, 3 and 7.
  kSingleCorner,  // Undeveloped men on 4 and 8.
  kCentreMen,
  kEdgeMen,
  kDogHole,     // A man on 28, held by one on 32.
  kImbalance,   // Between the pieces on the left and on the right.
  kRunaways,    // Men with a safe way to the last row.
  kSafeSteps,   // Squares that a man can step to without being taken.
  kStuckMen,    // Advanced men without such a step.
  kNoSafeStep,  // No piece has one.
  kCentreKings,
  kEdgeKings,
  kSafeKingSteps,
  kTrappedKings,  // Kings without a safe step.
  kDistantKings,  // Kings more than three steps from any opposing piece, while it leads.
  kThreats,       // Pieces that it could take if it were to move.
  kTurn,
  kTermCount
};

using Terms = std::array<int16_t, kTermCount>;

constexpr Squares Neighbours(Squares squares) {
  return (squares << 4 | squares << 5 | squares >> 4 | squares >> 5) & kAllSquares;
}

template <Player Side>
class TermCounter {
 public:
  explicit TermCounter(const State& state)
      : own_(state.PiecesOf(Side)),
        other_(state.PiecesOf(1 - Side)),
        men_(own_ & ~state.kings),
        kings_(own_ & state.kings),
        other_kings_(other_ & state.kings),
        empty_(state.Empty()),
        is_to_move_(state.mover == Side) {}

  // Inlined, so that it counts bits as its caller was compiled to.
  [[gnu::always_inline]] Terms Count() const {
    Terms terms;
    CountMaterial(terms);
    CountFormations(terms);
    CountFreedom(terms);
    return terms;
  }

 private:
  static constexpr int kLeft = Side == kBlack ? 4 : -4;
  static constexpr int kRight = Side == kBlack ? 5 : -5;
  template <int... Numbers>
  static constexpr Squares kOn = SquaresOf(Side, {Numbers...});
  static constexpr Squares kFarHalf =
      kOn<17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32>;

  [[gnu::always_inline]] static int16_t Size(Squares squares) {
    return static_cast<int16_t>(std::popcount(squares));
  }
  static int16_t If(bool holds) { return holds ? 1 : 0; }
  int16_t HasMenOn(Squares squares) const { return If((men_ & squares) == squares); }

  [[gnu::always_inline]] void CountMaterial(Terms& terms) const {
    terms[kMen] = Size(men_);
    terms[kKings] = Size(kings_);
    terms[kOnlyKings] = If(kings_ != 0 && other_kings_ == 0);
    terms[kAdvancement] = Size(men_ & kOn<5, 6, 7, 8, 13, 14, 15, 16, 21, 22, 23, 24>) +
                          2 * Size(men_ & kOn<9, 10, 11, 12, 13, 14, 15, 16, 25, 26, 27, 28>) +
                          4 * Size(men_ & kFarHalf);
    terms[kTurn] = If(is_to_move_);
  }

  [[gnu::always_inline]] void CountFormations(Terms& terms) const {
    // A back rank matters only while there are men to keep out.
    const int16_t guards = If(other_ != other_kings_);
    terms[kBackRankMen] = guards * Size(men_ & kOn<1, 2, 3>);
    terms[kBridge] = guards * HasMenOn(kOn<1, 3>);
    terms[kTriangles] = HasMenOn(kOn<1, 2, 6>) + HasMenOn(kOn<2, 3, 7>);
    terms[kSingleCorner] = Size(men_ & kOn<4, 8>);
    terms[kCentreMen] = Size(men_ & kOn<10, 11, 14, 15>);
    terms[kEdgeMen] = Size(men_ & kOn<5, 12, 13, 20, 21, 28>);
    terms[kDogHole] = HasMenOn(kOn<28>) * If((other_ & kOn<32>) != 0);
    constexpr Squares kLeftHalf = kOn<1, 2, 5, 6, 9, 10, 13, 14, 17, 18, 21, 22, 25, 26, 29, 30>;
    terms[kImbalance] = std::abs(2 * Size(men_ & kLeftHalf) - Size(men_));
    terms[kCentreKings] = Size(kings_ & kOn<10, 11, 14, 15, 18, 19, 22, 23>);
    terms[kEdgeKings] = Size(kings_ & kOn<2, 3, 4, 12, 13, 20, 21, 29, 30, 31>);
  }

  // The other side's pieces that may go in a direction.
  Squares Attackers(int step) const { return (step > 0) == (kLeft > 0) ? other_kings_ : other_; }

  // Where a piece that steps in this direction is not taken at once. It leaves a square empty.
  [[gnu::always_inline]] Squares SafeAfter(int step) const {
    const int across = step == 4 || step == -4 ? 5 : 4;
    const Squares exposed = Shifted(Attackers(-step), -step) |
                            (Shifted(Attackers(across), across) & Shifted(empty_, -across)) |
                            (Shifted(Attackers(-across), -across) & Shifted(empty_, across));
    return empty_ & ~exposed;
  }

  [[gnu::always_inline]] void CountFreedom(Terms& terms) const {
    const Squares left = Shifted(SafeAfter(kLeft), -kLeft);
    const Squares right = Shifted(SafeAfter(kRight), -kRight);
    const Squares back_left = Shifted(SafeAfter(-kLeft), kLeft);
    const Squares back_right = Shifted(SafeAfter(-kRight), kRight);
    const Squares free_kings = kings_ & (left | right | back_left | back_right);
    terms[kSafeSteps] = Size(men_ & left) + Size(men_ & right);
    terms[kStuckMen] = Size(men_ & kFarHalf & ~(left | right));
    terms[kNoSafeStep] = If(((men_ & (left | right)) | free_kings) == 0);
    terms[kSafeKingSteps] = Size(kings_ & left) + Size(kings_ & right) + Size(kings_ & back_left) +
                            Size(kings_ & back_right);
    terms[kTrappedKings] = Size(kings_ ^ free_kings);

    const Squares near = Neighbours(other_) | Neighbours(Neighbours(other_));
    terms[kDistantKings] =
        If(Size(own_) > Size(other_)) * Size(kings_ & ~(near | Neighbours(near)));

    Squares open = kCrowningRow[Side];
    for (int row = 0; row < 4; ++row)
      open |= (left & Shifted(open, -kLeft)) | (right & Shifted(open, -kRight));
    terms[kRunaways] = Size(men_ & open);

    Squares victims = 0;
    for (const int step : {kLeft, kRight}) {
      victims |= (Shifted(own_, step) & Shifted(empty_, -step)) |
                 (Shifted(kings_, -step) & Shifted(empty_, step));
    }
    terms[kThreats] = Size(victims & other_);
  }

  Squares own_;
  Squares other_;
  Squares men_;
  Squares kings_;
  Squares other_kings_;
  Squares empty_;
  bool is_to_move_;
};

}  // namespace lyceum::games::checkers
