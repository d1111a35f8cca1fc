#pragma once

#include "services/games/go/go.h"

namespace lyceum::games {

// Gives each point to the colour whose stones are nearer.
class GoAreaEvaluator {
 public:
  explicit GoAreaEvaluator(const Go& game) : game_(game) {}

  static Description Describe();
  double operator()(const Go::State& state) const;

 private:
  const Go& game_;
};

}  // namespace lyceum::games
