// Turns margins into probabilities, by temperature scaling (Guo and others, 2017) with Platt's
// smoothed targets.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "services/learning/linear/features.h"

namespace lyceum::learning {

// As a float that can be added to another.
inline float Bounded(double value) { return static_cast<float>(std::clamp(value, -1e37, 1e37)); }

struct ScoreCalibration {
  float factor = 1;
  std::vector<float> offsets;  // One for each output.

  // Changes nothing, but that a class without rows is never predicted.
  static ScoreCalibration Neutral(const Dataset& data);

  void Apply(std::span<float> scores) const {
    for (size_t i = 0; i < scores.size(); ++i)
      scores[i] = Bounded(static_cast<double>(factor) * scores[i] + offsets[i]);
  }
};

void Softmax(std::span<float> scores);

struct ScoredRows {
  std::vector<uint32_t> rows;
  Matrix scores;  // For each class; the first of two has 0.
};

// For scores of the order of 1. With `may_shift` the offsets can favour large or small classes;
// without it the best class of a row stays the best.
ScoreCalibration Calibrate(const Dataset& data, const ScoredRows& scored, bool may_shift);

// Costs no second fit, but is too confident where the weights overfit.
ScoreCalibration CalibrateOnTrainingRows(const Dataset& data, const Features& features,
                                         const Matrix& weights);

}  // namespace lyceum::learning
