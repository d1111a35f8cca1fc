// Go with area scoring and positional superko, without suicide. Two passes end the game, and every
// stone that is then on the board counts as alive. A position is an SGF game.
#pragma once

#include <memory>

#include "services/core/fixed_list.h"
#include "services/games/game.h"
#include "services/games/go/stones.h"

namespace lyceum::games {

class Go : public GameDefaults {
 public:
  using Stones = go::Stones<go::kLargeWords>;

  // A game that gets this far is scored as it stands.
  static constexpr int kLongestGame = 2000;

  struct Move {
    int16_t point;
    int16_t color;         // Records may have a player move twice.
    bool resumes = false;  // A second pass after which the game goes on.

    bool operator==(const Move&) const = default;
  };
  using Moves = FixedList<Move, go::kMaxSize * go::kMaxSize + 1>;

  // Superko needs every earlier board, so states share a list of them, from the latest back.
  struct Step {
    Move move;
    Stones before;
    std::shared_ptr<const Step> earlier;
  };

  struct State {
    Stones stones;
    Stones ever;  // Where each colour has been. Only a move there can repeat a board.
    std::shared_ptr<const Step> history;
    go::Color to_move = go::kBlack;
    int passes = 0;
    int plies = 0;
    std::array<int, 2> captured_by{};
  };

  struct Terms {
    int size = 9;
    double komi = 7.5;
    int handicap = 0;  // Only for the record.
    bool has_light_playouts = false;
  };

  static constexpr double kMistake = 0.25;

  explicit Go(const Terms& terms) : terms_(terms), grid_(terms.size) {}

  static Description Describe();
  static std::span<const Level> Levels();
  static std::string_view DefaultAlgorithm() { return "mcts"; }
  static absl::StatusOr<Opened<Go, State>> Open(const Setup& setup);
  static std::vector<std::string> PlayerNames() { return {"black", "white"}; }

  const Terms& terms() const { return terms_; }
  const go::Grid<go::kLargeWords>& grid() const { return grid_; }
  // The game as the built-in players see it: no move fills the mover's own eye, and a pass is
  // listed only if it wins or nothing else is left.
  Go Sensible() const;

  static bool IsOver(const State& state) {
    return state.passes == 2 || state.plies == kLongestGame;
  }
  // Black's area less White's and the komi.
  double Lead(const State& state) const { return state.stones.AreaLead(grid_) - terms_.komi; }
  double Payoff(const State& state) const;
  static Player ToMove(const State& state) { return state.to_move; }
  void LegalMoves(const State& state, Moves& moves) const;
  State After(const State& state, const Move& move) const;
  // A record may go on after two passes, or have one player pass twice.
  static int PassesAfter(const State& state, const Move& move) {
    if (move.point != go::kPass) return 0;
    return state.passes == 1 && move.color == state.to_move ? 2 : 1;
  }
  static uint64_t Hash(const State& state) {
    return Scramble(state.stones.Hash() + 2 * state.passes + state.to_move);
  }
  // The rule that a move breaks; empty if it is legal.
  std::string_view Objection(const State& state, const Move& move) const;

  std::string PositionText(const State& state) const;
  std::string MoveText(const State& state, const Move& move) const;
  absl::StatusOr<Move> ParseMove(const State& state, std::string_view text) const;
  Board Draw(const State& state) const;
  // Such as "B+2.5", or "0" for a draw.
  std::string ResultText(const State& state) const;
  static absl::StatusOr<std::vector<Record>> ReadRecords(const SourceText& source);
  static std::string WriteRecord(const Record& record, std::optional<double> payoff);

 private:
  // The moves that led to the state, from the last board that was set up.
  Record RecordOf(const State& state) const;

  Terms terms_;
  go::Grid<go::kLargeWords> grid_;
  bool is_sensible_ = false;
};

}  // namespace lyceum::games
