// Go on 9x9 for the TD trainer. The network sees how often each small shape occurs, wherever and
// however turned, so that one game teaches it about every corner (after Silver, Sutton and Müller
// 2007). It predicts the final lead in area, without komi, as a share of the board: unlike the
// result, that still tells good moves from bad ones in a game that is decided.
#pragma once

#include "services/games/go/go.h"
#include "services/games/training/learner.h"

namespace lyceum::games {

struct GoLearner : LearnerDefaults {
  using Rules = Go;

  static Description Describe();
  static std::vector<Encoding> Encodings();
  static void Encode(size_t encoding, const Go& game, const Go::State& state,
                     learning::Levels& levels);

  static absl::Status Accepts(const Go& game);
  static std::optional<Chances> Known(const Go::State& state);
  static void Candidates(const Go& game, const Go::State& state, Go::Moves& moves);
  static double Judge(const Go& game, const Go::State& state);

  static OptionTexts Defaults();
  static std::string_view Shipped();
};

}  // namespace lyceum::games
