#include "services/games/checkers/moves.h"

#include "services/games/checkers/popcount.h"

namespace lyceum::games::checkers {
namespace {

// The moves in the given places of kDirections. A side without kings needs only two of them.
template <int... Ways>
class Generator {
 public:
  [[gnu::always_inline]] explicit Generator(const State& state)
      : state_(state), empty_(state.Empty()) {}

  [[gnu::always_inline]] void Add(Moves& moves) const {
    if ((Jumpers<Ways>() | ...) == 0) return (AddSteps<Ways>(moves), ...);
    const Squares onward = (TakeOffs<Ways>(state_.other, empty_) | ...);
    (AddCaptures<Ways>(onward, moves), ...);
  }

  // Zero if a capture may have several jumps, so that they have to be listed.
  [[gnu::always_inline]] size_t CountSimpleMoves() const {
    const Squares landings = (Shifted(Jumpers<Ways>(), 2 * kDirections[Ways]) | ...);
    if ((landings & (TakeOffs<Ways>(state_.other, empty_) | ...)) != 0) return 0;
    // Whether there is a capture is too hard to predict for a branch.
    const Squares may_step = landings == 0 ? ~Squares{0} : 0;
    return (std::popcount(Jumpers<Ways>() | (Steppers<Ways>() & may_step)) + ...);
  }

 private:
  template <int Way>
  Squares Movers() const {
    return sizeof...(Ways) == 2 ? state_.own : Heading(state_, kDirections[Way]);
  }
  // The squares from which a piece could jump.
  template <int Way>
  static Squares TakeOffs(Squares victims, Squares empty) {
    return Shifted(victims & Shifted(empty, -kDirections[Way]), -kDirections[Way]);
  }
  template <int Way>
  Squares Jumpers() const {
    return Movers<Way>() & TakeOffs<Way>(state_.other, empty_);
  }
  template <int Way>
  Squares Steppers() const {
    return Movers<Way>() & Shifted(empty_, -kDirections[Way]);
  }

  template <int Way>
  static Move Jumped(Move move) {
    return {static_cast<uint32_t>(move.taken | Only(move.to + kDirections[Way])), move.from,
            static_cast<uint8_t>(move.to + 2 * kDirections[Way]),
            static_cast<uint16_t>(4 * move.jumps + Way)};
  }

  template <int Way>
  [[gnu::always_inline]] void AddSteps(Moves& moves) const {
    for (Squares left = Steppers<Way>(); left != 0; left &= left - 1) {
      const auto from = static_cast<uint8_t>(LowestBit(left));
      moves.push_back({0, from, static_cast<uint8_t>(from + kDirections[Way]), 0});
    }
  }

  template <int Way>
  [[gnu::always_inline]] void AddCaptures(Squares onward, Moves& moves) const {
    for (Squares left = Jumpers<Way>(); left != 0; left &= left - 1) {
      const auto from = static_cast<uint8_t>(LowestBit(left));
      const Move move = Jumped<Way>({0, from, from, 0});
      if ((onward & Only(move.to)) == 0) {
        moves.push_back(move);
      } else {
        Finish(move, moves);
      }
    }
  }

  // A man that reaches the last row has no direction left, which ends its move as the rules demand.
  void Finish(Move move, Moves& moves) const {
    const size_t before = moves.size();
    (JumpOn<Ways>(move, moves), ...);
    if (moves.size() == before) moves.push_back(move);
  }

  template <int Way>
  void JumpOn(Move move, Moves& moves) const {
    const Squares take_offs = TakeOffs<Way>(state_.other ^ move.taken, empty_ | Only(move.from));
    if ((take_offs & Only(move.to)) != 0 && (Movers<Way>() & Only(move.from)) != 0)
      Finish(Jumped<Way>(move), moves);
  }

  const State& state_;
  Squares empty_;
};

using BlackMen = Generator<0, 1>;
using WhiteMen = Generator<2, 3>;
using AnyPieces = Generator<0, 1, 2, 3>;

[[gnu::noinline]] size_t CountByListing(const State& state) {
  Moves moves;
  AddMoves(state, moves);
  return moves.size();
}

}  // namespace

void AddMoves(const State& state, Moves& moves) {
  if ((state.own & state.kings) != 0) return AnyPieces(state).Add(moves);
  return state.mover == kBlack ? BlackMen(state).Add(moves) : WhiteMen(state).Add(moves);
}

LYCEUM_COUNTS_BITS size_t CountMoves(const State& state) {
  size_t count = 0;
  if ((state.own & state.kings) != 0) {
    count = AnyPieces(state).CountSimpleMoves();
  } else {
    count = state.mover == kBlack ? BlackMen(state).CountSimpleMoves()
                                  : WhiteMen(state).CountSimpleMoves();
  }
  return count > 0 ? count : CountByListing(state);
}

}  // namespace lyceum::games::checkers
