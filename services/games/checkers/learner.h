// Checkers for the trainer: one network for positions without kings and one for those with them. It
// predicts the mover's score, where a draw is half a win.
#pragma once

#include "services/games/checkers/checkers.h"
#include "services/games/training/learner.h"

namespace lyceum::games {

struct CheckersLearner : LearnerDefaults {
  using Rules = Checkers;
  using State = Rules::State;

  static constexpr size_t kPhases = 2;

  static Description Describe() {
    return {"network", "Networks that learnt by self-play, updated as the search moves."};
  }
  static std::vector<Encoding> Encodings();
  static void Encode(size_t encoding, const Rules& game, const State& state,
                     learning::Levels& levels);
  static size_t Phase(const State& state) { return state.kings == 0 ? 0 : 1; }

  // By material, where three men equal two kings.
  static double Judge(const Rules& game, const State& state);

  // The log-odds still tell won positions apart. They are scaled so that a man is worth about 0.1,
  // which the search's margins assume.
  static double ValueOfSums(std::span<const float> sums) {
    const float log_odds = sums[1] - sums[0];
    return log_odds / (std::abs(log_odds) + 15);
  }

  static OptionTexts Defaults();
  static PlayerSettings CurvePlayer() { return {{.limits = {.depth = 4}}}; }
  static PlayerSettings CurveOpponent() { return {{"", "classic", {.depth = 4}}}; }
  static std::string_view Shipped();
};

}  // namespace lyceum::games
