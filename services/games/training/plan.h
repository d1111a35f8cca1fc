// The trainer's options.
#pragma once

#include "services/games/training/training_entry.h"

namespace lyceum::games {

struct TrainingPlan {
  // After so many games.
  float RateAt(uint64_t played) const;

  uint64_t games;
  std::vector<uint64_t> layers;
  bool is_online;
  float lambda;
  float discount;
  float rate;
  float final_rate_share;
  float decay;
  size_t round;
  size_t batch;
  size_t passes;
  uint64_t curve_points;
  int curve_pairs;
  SelfPlaySettings self_play;
};

const Description& TrainerDescription();

absl::StatusOr<TrainingPlan> MakePlan(const OptionTexts& given);

}  // namespace lyceum::games
