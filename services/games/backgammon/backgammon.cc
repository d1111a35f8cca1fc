#include "services/games/backgammon/backgammon.h"

#include "services/core/random.h"
#include "services/games/backgammon/notation.h"
#include "services/games/backgammon/position_id.h"

namespace lyceum::games {

Description Backgammon::Describe() {
  return {"backgammon",
          "Backgammon with gammons and no cube. A position is a GNU Position ID and the dice, like "
          "'4HPwATDgc/ABMA 31', and a move is like '8/5 6/5'. Without dice, the move is a roll."};
}

std::span<const Level> Backgammon::Levels() {
  static constexpr std::array<Level, 5> kLevels = {
      {{400, 0.9}, {400, 0.62}, {400, 0.38}, {400, 0.18}, {10'000, 0}}};
  return kLevels;
}

absl::StatusOr<Opened<Backgammon, Backgammon::State>> Backgammon::Open(const Setup& setup) {
  const std::string_view text = setup.position.empty() ? backgammon::kStartId : setup.position;
  const std::string_view id = text.substr(0, text.find_first_of(" \t,"));
  if (id.find(':') != std::string_view::npos)
    return IllegalPosition("leave out the Match ID, and give the dice after a blank, like 31");
  State state;
  LYCEUM_ASSIGN_OR_RETURN(state.sides, backgammon::ParsePositionId(id));
  if (id.size() < text.size()) {
    const std::optional<backgammon::Dice> dice = backgammon::ParseDice(text.substr(id.size()));
    if (!dice) return IllegalPosition("after the Position ID come two dice from 1 to 6, like 31");
    state.dice = *dice;
  }
  return Opened<Backgammon, State>{{}, state};
}

uint64_t Backgammon::Hash(const State& state) {
  uint64_t hash = 8U * state.dice.high + state.dice.low;
  for (const backgammon::Side& side : state.sides) {
    for (const uint8_t count : side.on) hash = Scramble(hash) + count + 1;
  }
  return Scramble(hash);
}

std::string Backgammon::PositionText(const State& state) {
  const std::string id = PositionId(state.sides);
  return ToMove(state) == kChance ? id : id + ' ' + DiceText(state.dice);
}

std::string Backgammon::MoveText(const State& state, const Move& move) {
  return ToMove(state) == kChance ? DiceText(DiceOf(move)) : PlayText(state.sides, move);
}

absl::StatusOr<Backgammon::Move> Backgammon::ParseMove(const State& state, std::string_view text) {
  if (ToMove(state) != kChance) return ParsePlay(state.sides, state.dice, text);
  const std::optional<backgammon::Dice> dice = backgammon::ParseDice(text);
  if (!dice) return IllegalMove("the dice must be rolled first: two numbers from 1 to 6, like 31");
  return Roll(*dice);
}

}  // namespace lyceum::games
