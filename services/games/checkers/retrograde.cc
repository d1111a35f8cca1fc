#include "services/games/checkers/retrograde.h"

#include <algorithm>

#include "services/games/checkers/endgame_index.h"
#include "services/games/checkers/moves.h"

namespace lyceum::games::checkers {
namespace {

// Fills one table for the positions with a given number of pieces. Some moves are exits, whose
// result `to_end` already holds: captures, and for the distance to progress men's moves too. All
// other moves stay among these positions, and are followed backwards.
class Analysis {
 public:
  Analysis(int pieces, bool is_to_end, Distances& distances, Context& context)
      : first_(IndexCount(pieces - 1)),
        end_(IndexCount(pieces)),
        is_to_end_(is_to_end),
        to_end_(distances.to_end),
        table_(is_to_end ? distances.to_end : distances.to_progress),
        hopes_(end_),
        context_(context) {}

  void Run() {
    for (size_t index = first_; index < end_ && !context_.ShouldStop(10); ++index) {
      if (!is_to_end_ && to_end_[index] == kDrawn) continue;
      if (const std::optional<State> state = StateAt(index)) Start(index, *state);
    }
    const std::string_view codes(reinterpret_cast<const char*>(table_.data()), end_);
    for (int code = LossIn(0); code <= farthest_; ++code) {
      for (size_t index = codes.find(static_cast<char>(code), first_);
           index < end_ && !context_.ShouldStop(10);
           index = codes.find(static_cast<char>(code), index + 1)) {
        if (const std::optional<State> state = StateAt(index)) Spread(*state, table_[index]);
      }
    }
  }

 private:
  void Decide(size_t index, Distance distance) {
    table_[index] = distance;
    hopes_[index] = 0;
    farthest_ = std::max(farthest_, distance);
  }

  // A position that has both kinds of move has exits of one ply, so no other move can beat an exit
  // that wins, or lose sooner than one that loses.
  void Start(size_t index, const State& state) {
    Moves moves;
    AddMoves(state, moves);
    int fastest_win = INT32_MAX;
    int slowest_loss = 0;
    for (const Move& move : moves) {
      const bool is_exit = move.taken != 0 || (!is_to_end_ && (state.kings & Only(move.from)) == 0);
      const Distance reply = is_exit ? ToEndOf(After(state, move)) : kDrawn;
      const int plies = is_to_end_ ? PliesOf(reply) + 1 : 1;
      if (reply == kDrawn) {
        ++hopes_[index];
      } else if (IsWin(reply)) {
        slowest_loss = std::max(slowest_loss, plies);
      } else {
        fastest_win = std::min(fastest_win, plies);
      }
    }
    if (fastest_win != INT32_MAX) return Decide(index, WinIn(fastest_win));
    if (hopes_[index] == 0) Decide(index, LossIn(slowest_loss));
  }

  Distance ToEndOf(const State& state) const {
    return state.own == 0 ? LossIn(0) : to_end_[IndexOf(state)];
  }

  // Takes back each step that White, who has just moved, can have made.
  void Spread(const State& state, Distance distance) {
    const Squares kings = state.other & state.kings;
    const Squares were_men =
        is_to_end_ ? state.other & (~state.kings | kCrowningRow[kWhite]) : Squares{0};
    for (const int back : kDirections) {
      const Squares free = Shifted(state.Empty(), -back);
      for (Squares left = kings & free; left != 0; left &= left - 1)
        TakeBack(state, LowestBit(left), back, true, distance);
      for (Squares left = back > 0 ? were_men & free : 0; left != 0; left &= left - 1)
        TakeBack(state, LowestBit(left), back, false, distance);
    }
  }

  void TakeBack(const State& state, int to, int back, bool was_king, Distance distance) {
    const Squares from = Only(to + back);
    const State before{.own = state.other ^ Only(to) ^ from,
                       .other = state.own,
                       .kings = (state.kings & ~Only(to)) | (was_king ? from : 0),
                       .mover = kWhite};
    if (Jumpers(before) != 0) return;
    const size_t index = IndexOf(before);
    if (hopes_[index] == 0) return;
    if (!IsWin(distance)) return Decide(index, WinIn(PliesOf(distance) + 1));
    if (--hopes_[index] == 0) Decide(index, LossIn(PliesOf(distance) + 1));
  }

  size_t first_;
  size_t end_;
  bool is_to_end_;
  const std::vector<Distance>& to_end_;
  std::vector<Distance>& table_;
  std::vector<uint8_t> hopes_;  // The moves of an undecided position that are not known to lose.
  Distance farthest_ = kDrawn;
  Context& context_;
};

}  // namespace

std::optional<Distances> AnalyseBackwards(int pieces, Context& context) {
  Distances distances{std::vector<Distance>(IndexCount(pieces)),
                      std::vector<Distance>(IndexCount(pieces))};
  for (int count = 2; count <= pieces; ++count) {
    for (const bool is_to_end : {true, false}) Analysis(count, is_to_end, distances, context).Run();
  }
  if (context.stopped()) return std::nullopt;
  return distances;
}

}  // namespace lyceum::games::checkers
