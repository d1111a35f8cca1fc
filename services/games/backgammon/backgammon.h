// Backgammon for money without the cube: a win pays 1, a gammon 2 and a backgammon 3.
//
// A position is a GNU Position ID and the dice. Without dice it is a chance node, whose moves are
// the 21 rolls. An ID does not say whose checkers are whose, so whoever is on roll in an opened
// position is player 0.
#pragma once

#include "services/games/backgammon/plays.h"
#include "services/games/game.h"

namespace lyceum::games {

class Backgammon : public GameDefaults {
 public:
  struct State {
    backgammon::Sides sides;
    backgammon::Dice dice{};  // Zero until they are rolled.
    uint8_t on_roll = 0;
  };
  // A roll has the higher die in its first step and the lower in its second.
  using Move = backgammon::Play;
  using Moves = backgammon::Plays;

  static Description Describe();
  static std::span<const Level> Levels();
  static std::string_view DefaultAlgorithm() { return "filtered"; }
  static absl::StatusOr<Opened<Backgammon, State>> Open(const Setup& setup);
  static std::vector<std::string> PlayerNames() { return {"x", "o"}; }

  static bool IsOver(const State& state) {
    return state.sides[0].has_finished() || state.sides[1].has_finished();
  }
  static double Payoff(const State& state) {
    return SideOf(state, 0).has_finished() ? Stake(SideOf(state, 1)) : -Stake(SideOf(state, 0));
  }
  // A side that has borne off a checker can no longer lose a gammon.
  static ValueBounds Bounds(const State& state) {
    const auto worst = [&](Player player) {
      return SideOf(state, player).on[backgammon::kOff] > 0 ? 1.0 : 3.0;
    };
    return {-worst(0), worst(1)};
  }
  static Player ToMove(const State& state) {
    return state.dice.high == 0 ? kChance : state.on_roll;
  }

  static void LegalMoves(const State& state, Moves& moves) {
    if (ToMove(state) != kChance) return ListPlays(state.sides, state.dice, moves);
    // The likelier rolls come first, since they narrow a chance node's bounds most.
    for (uint8_t high = 2; high <= 6; ++high) {
      for (uint8_t low = 1; low < high; ++low) moves.push_back(Roll({high, low}));
    }
    for (uint8_t die = 1; die <= 6; ++die) moves.push_back(Roll({die, die}));
  }
  static void Probabilities(const State& state, const Moves& moves, std::span<double> out) {
    if (ToMove(state) != kChance) return GameDefaults::Probabilities(state, moves, out);
    for (size_t i = 0; i < moves.size(); ++i)
      out[i] = DiceOf(moves[i]).is_double() ? 1.0 / 36 : 2.0 / 36;
  }
  static State After(const State& state, const Move& move) {
    if (ToMove(state) == kChance) return {state.sides, DiceOf(move), state.on_roll};
    State next{{state.sides[1], state.sides[0]}, {}, static_cast<uint8_t>(1 - state.on_roll)};
    MakePlay(move, next.sides[1], next.sides[0]);
    return next;
  }
  static uint64_t Hash(const State& state);

  static std::string PositionText(const State& state);
  static std::string MoveText(const State& state, const Move& move);
  static absl::StatusOr<Move> ParseMove(const State& state, std::string_view text);
  static Board Draw(const State& state);
  static absl::StatusOr<std::vector<Record>> ReadRecords(const SourceText& source);
  static std::string WriteRecord(const Record& record, std::optional<double> payoff);

 private:
  static const backgammon::Side& SideOf(const State& state, Player player) {
    return state.sides[player == state.on_roll ? 0 : 1];
  }
  static Move Roll(backgammon::Dice dice) { return {{{0, dice.high}, {0, dice.low}}}; }
  static backgammon::Dice DiceOf(const Move& roll) { return {roll[0].die, roll[1].die}; }
};

}  // namespace lyceum::games
