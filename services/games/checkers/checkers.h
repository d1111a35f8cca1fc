// English draughts. Black starts on 1-12 and moves first. Men go forward, and kings one step in any
// diagonal direction. A capture is compulsory, may be chosen freely and must be finished; crowning
// ends it. A player without a move loses. The game is drawn when a position occurs a third time, or
// after forty moves each without a capture or a man's move.
#pragma once

#include "services/core/random.h"
#include "services/games/checkers/endgame_cache.h"
#include "services/games/checkers/fen.h"
#include "services/games/checkers/move_text.h"
#include "services/games/checkers/moves.h"
#include "services/games/checkers/pdn.h"

namespace lyceum::games {

class Checkers : public GameDefaults {
 public:
  using State = checkers::State;
  using Move = checkers::Move;
  using Moves = checkers::Moves;

  static constexpr bool kIsDuel = true;
  static constexpr size_t kMoveKeys = 512;
  static constexpr bool kReducesLateMoves = true;
  static constexpr double kCutMarginPerPly = 0.007;
  static constexpr int kRepetitionsForDraw = 3;
  static constexpr int kReversiblePliesForDraw = checkers::kQuietPliesForDraw;
  static constexpr double kMistake = 0.05;  // About half a man.
  static constexpr int kOpeningPlies = 3;   // As in tournament ballots.

  // Gives 1, 0 or -1 for a position of the endgame databases.
  class Solver {
   public:
    Solver(const SolveOptions& /*options*/, Context& context) : context_(context) {}
    std::optional<double> Score(const Checkers& game, const State& state);

   private:
    Context& context_;
  };

  static Description Describe();
  static std::span<const Level> Levels();
  static absl::StatusOr<Opened<Checkers, State>> Open(const Setup& setup);
  static std::vector<std::string> PlayerNames() { return {"black", "white"}; }

  static bool IsOver(const State& state) {
    return !checkers::CanMove(state) || state.quiet_plies >= kReversiblePliesForDraw;
  }
  static double Payoff(const State& state) {
    if (checkers::CanMove(state)) return 0;
    return state.mover == checkers::kBlack ? -1 : 1;
  }
  static Player ToMove(const State& state) { return state.mover; }
  static void LegalMoves(const State& state, Moves& moves) { checkers::AddMoves(state, moves); }
  static size_t CountMoves(const State& state) {
    return state.quiet_plies >= kReversiblePliesForDraw ? 0 : checkers::CountMoves(state);
  }
  [[gnu::always_inline]] static State After(const State& state, Move move) {
    return checkers::After(state, move);
  }
  static bool IsQuiet(const State& state) { return checkers::Jumpers(state) == 0; }
  static int ReversiblePlies(const State& state) { return state.quiet_plies; }

  // A FEN does not hold the count of quiet moves, and so neither does the hash.
  [[gnu::always_inline]] static uint64_t Hash(const State& state) {
    const uint64_t first = state.own | state.kings << 35;
    const uint64_t second =
        state.other | (state.kings >> 29) << 35 | uint64_t{1} << (62 + state.mover);
    return Scramble(first + Scramble(second));
  }
  // The four bits of a move's length tell all steps from a square apart, and all single jumps.
  static size_t MoveKey(Move move) {
    return (move.from % 32) * 16 + static_cast<unsigned>(move.to - move.from) % 16;
  }

  std::optional<Verdict> Probe(const State& state) const {
    if (!may_use_tables_ || !checkers::IsEndgame(state)) return std::nullopt;
    const checkers::Endgames* const endgames = checkers::ReadyEndgames();
    return endgames == nullptr ? std::nullopt : endgames->Probe(state);
  }

  static std::string PositionText(const State& state) { return checkers::WriteFen(state); }
  static std::string MoveText(const State& /*state*/, Move move) {
    return checkers::WriteMove(move);
  }
  static absl::StatusOr<Move> ParseMove(const State& state, std::string_view text) {
    return checkers::ReadMove(state, text);
  }
  static Board Draw(const State& state);

  static absl::StatusOr<std::vector<Record>> ReadRecords(const SourceText& source) {
    return checkers::ReadPdn(source);
  }
  static std::string WriteRecord(const Record& record, std::optional<double> payoff) {
    return checkers::WritePdn(record, payoff);
  }

 private:
  explicit Checkers(bool may_use_tables) : may_use_tables_(may_use_tables) {}

  bool may_use_tables_;
};

}  // namespace lyceum::games
