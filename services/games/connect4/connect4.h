// Connect Four on seven columns and six rows. Red moves first.
//
// A move is a column, from 1 at the left, and a position is the moves that led to it: "4453".
#pragma once

#include "services/core/fixed_list.h"
#include "services/core/random.h"
#include "services/games/connect4/book.h"
#include "services/games/connect4/score_search.h"
#include "services/games/game.h"

namespace lyceum::games {

class Connect4 : public GameDefaults {
 public:
  static constexpr bool kIsDuel = true;
  static constexpr size_t kMoveKeys = 64;
  static constexpr int kOpeningPlies = 2;
  static constexpr double kMistake = 0.3;

  struct State {
    connect4::Stones stones;
    std::array<uint64_t, 2> columns_played{};  // By player, three bits each, the first lowest.
    int count = 0;
    bool is_won = false;  // By the player who moved last.
  };
  using Move = uint32_t;  // The bit of the cell on which the stone lands.
  using Moves = FixedList<Move, connect4::kColumns>;

  // Scores as Pascal Pons does: 0 for a draw, and for a win 22 less the winner's stones.
  class Solver {
   public:
    Solver(SolveOptions options, Context& context) : options_(options), search_(context) {}
    std::optional<double> Score(const Connect4& game, const State& state);

   private:
    SolveOptions options_;
    connect4::ScoreSearch search_;
  };

  static Description Describe();
  static std::span<const Level> Levels();
  static absl::StatusOr<Opened<Connect4, State>> Open(const Setup& setup);
  static std::vector<std::string> PlayerNames() { return {"red", "yellow"}; }

  static bool IsOver(const State& state) { return state.is_won || state.count == connect4::kCells; }
  static double Payoff(const State& state) {
    return state.is_won ? (ToMove(state) == 1 ? 1 : -1) : 0;
  }
  static Player ToMove(const State& state) { return state.count % 2; }
  static uint64_t Hash(const State& state) { return Scramble(state.stones.Key() + 1); }
  static size_t MoveKey(Move move) { return move; }

  static void LegalMoves(const State& state, Moves& moves) {
    for (const int column : {3, 2, 4, 1, 5, 0, 6}) {
      if (const connect4::Bitboard cell = state.stones.Landing(column))
        moves.push_back(static_cast<Move>(std::countr_zero(cell)));
    }
  }

  static size_t CountMoves(const State& state) {
    return state.is_won ? 0 : connect4::Count(connect4::Playable(state.stones.taken));
  }

  static State After(State state, Move move) {
    state.columns_played[ToMove(state)] |= uint64_t{move} / connect4::kAcross
                                           << state.count / 2 * kBitsPerColumn;
    state.stones = state.stones.After(connect4::Bitboard{1} << move);
    state.is_won = connect4::Fours(state.stones.other()) != 0;
    ++state.count;
    return state;
  }

  // Not while a threat must be blocked.
  static bool IsQuiet(const State& state) {
    return !connect4::Stones{state.stones.other(), state.stones.taken}.CanWinAtOnce();
  }

  static std::optional<Verdict> Probe(const State& state) {
    if (state.stones.CanWinAtOnce()) return Verdict{1, 1};
    return state.count <= connect4::kBookPlies ? std::optional(BookVerdict(state)) : std::nullopt;
  }

  static std::string PositionText(const State& state);
  static std::string MoveText(const State& state, Move move);
  static absl::StatusOr<Move> ParseMove(const State& state, std::string_view text);
  static Board Draw(const State& state);
  // A game to a line, written as its last position.
  static absl::StatusOr<std::vector<Record>> ReadRecords(const SourceText& source);
  static std::string WriteRecord(const Record& record, std::optional<double> payoff);

 private:
  static constexpr int kBitsPerColumn = 3;

  static Verdict BookVerdict(const State& state);
};

}  // namespace lyceum::games
