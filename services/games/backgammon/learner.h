// Backgammon for the trainer: one network for contact and one for races, with the chances of wins,
// gammons and backgammons. The bear-off database takes over once both sides are home.
#pragma once

#include "services/games/backgammon/backgammon.h"
#include "services/games/backgammon/bearoff.h"
#include "services/games/training/learner.h"

namespace lyceum::games {

struct BackgammonLearner : LearnerDefaults {
  using Rules = Backgammon;
  using State = Rules::State;

  static constexpr std::array<float, 6> kPayoffs = {-3, -2, -1, 1, 2, 3};
  static constexpr size_t kPhases = 2;

  static Description Describe() {
    return {
        "network",
        "Networks that learnt by self-play, for contact and for races, and a bear-off database."};
  }
  static std::vector<Encoding> Encodings();
  static void Encode(size_t encoding, const Rules& game, const State& state,
                     learning::Levels& levels);

  static bool IsRace(const State& state) {
    return state.sides[0].rearmost() + state.sides[1].rearmost() <= backgammon::kBar;
  }
  static size_t Phase(const State& state) { return IsRace(state) ? 1 : 0; }
  static Player Viewer(const Rules& /*game*/, const State& state) { return state.on_roll; }

  static std::optional<Chances> Known(const State& state) {
    if (!IsHome(state.sides[0]) || !IsHome(state.sides[1])) return std::nullopt;
    const auto [win, win_gammon, lose_gammon] = RaceToBearOff(state.sides);
    return Chances{0, lose_gammon, 1 - win - lose_gammon, win - win_gammon, win_gammon, 0};
  }

  // A stake that a side can no longer lose becomes the next lower one.
  static void Correct(const State& state, Chances& chances) {
    const auto most = [&](const backgammon::Side& loser) {
      return IsRace(state) || loser.on[backgammon::kOff] > 0 ? Stake(loser) : 3;
    };
    for (int stake = 3; stake > most(state.sides[0]); --stake)
      chances[4 - stake] += std::exchange(chances[3 - stake], 0);
    for (int stake = 3; stake > most(state.sides[1]); --stake)
      chances[1 + stake] += std::exchange(chances[2 + stake], 0);
  }

  static OptionTexts Defaults();
  static PlayerSettings CurvePlayer() { return {{.limits = {.depth = 1}}}; }
  static PlayerSettings CurveOpponent() { return {{"", "classic", {.depth = 1}}}; }
  static std::string_view Shipped();
};

}  // namespace lyceum::games
