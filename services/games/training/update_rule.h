// The two ways in which self-play changes a model's networks.
#pragma once

#include "services/games/training/compiled_model.h"
#include "services/games/training/plan.h"

namespace lyceum::games {

// All of it must outlive an update rule.
struct Course {
  const TrainingEntry& entry;
  const TrainingPlan& plan;
  const SelfPlay& play;
  Model& model;

  std::span<const learning::Feature> features() const {
    return entry.encodings[plan.self_play.encoding].features;
  }
  // Of a game of the next round.
  uint64_t SeedOf(size_t game) const { return Scramble(model.seed) + model.games + game; }
};

class UpdateRule {
 public:
  virtual ~UpdateRule() = default;
  // Plays the next games, and learns from them. False if the context stopped before they were over.
  virtual absl::StatusOr<bool> PlayRound(size_t games, float rate, Context& context) = 0;
};

// Plays a round with fixed weights, and then fits its shuffled positions to their lambda-returns by
// AdamW. That is the forward view of TD(lambda). Threads do not change the result.
std::unique_ptr<UpdateRule> LearnInRounds(const Course& course);

// Changes the weights after each turn, by eligibility traces. Each thread has its own copy of
// them, and the copies are averaged after each round.
std::unique_ptr<UpdateRule> LearnOnline(const Course& course);

// What a turn says of the position before it.
struct Backup {
  Chances best;
  bool explores;
};

// Each turn's lambda-return. It is cut where a move explored (Watkins 1989), and discounted towards
// the chances of a draw.
std::vector<Chances> LambdaReturns(std::span<const Backup> turns, const Chances& result,
                                   const Chances& draw, float lambda, float discount);

}  // namespace lyceum::games
