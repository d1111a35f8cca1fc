// Herbivores that share one network live in one world after another, and learn from every move. An
// episode ends with a reward: 1 for eating, 0 for being attacked, and 0.5 after 20 ticks unfed.
#pragma once

#include <optional>
#include <vector>

#include "services/core/context.h"
#include "services/worlds/terrarium/learner.h"

namespace lyceum::terrarium {

const Description& TrainerDescription();

// A stretch of training, exploring moves included.
struct Stretch {
  uint64_t steps;  // At its end.
  double meals;    // In 100 moves, like the next.
  double attacks;
};

struct Trained {
  Model model;
  std::vector<Stretch> curve;
};

// The options are the trainer's and its worlds'. A unit of work is a move. If the context stops,
// the model is as far as it came.
absl::StatusOr<Trained> Train(const OptionTexts& options, std::optional<Model> resumed,
                              Context& context);

}  // namespace lyceum::terrarium
