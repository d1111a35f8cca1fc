// The one trainer: TD(lambda) by self-play, for any game that has a learner.
#pragma once

#include <optional>

#include "services/games/match.h"
#include "services/games/training/compiled_model.h"

namespace lyceum::games {

struct TrainingRequest {
  Setup start;
  std::string encoding;  // Empty for the game's first, or a resumed model's.
  OptionTexts options;   // Over the game's defaults, or those of a resumed model.
  std::optional<Model> resumed;
  uint64_t pause_after = UINT64_MAX;  // Games of this run.
  // For the learning curve, in place of the game's own choice.
  std::optional<Contestant> player;
  std::optional<Contestant> opponent;
};

absl::StatusOr<const TrainingEntry*> TrainingOf(const GameEntry& game);

// Each game takes one unit of work. If the context stops, the model is as far as it came, and may
// be resumed. It has no networks if they would not fit in memory.
absl::StatusOr<Model> Train(const GameEntry& game, TrainingRequest request, Context& context);

}  // namespace lyceum::games
