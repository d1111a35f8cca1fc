// Products of one row's inputs with weights that have a row for each input. Each score is summed
// in a fixed order, so it is the same on any processor.
#pragma once

#include <cstdint>
#include <span>

#include "services/learning/linear/features.h"

namespace lyceum::learning {

// Each adds to `scores`, whose size is the length of a row of `weights`.
void AddScores(std::span<const float> dense, const float* weights, std::span<float> scores);
void AddScores(std::span<const Term> terms, const float* weights, std::span<float> scores);
void AddScores(std::span<const Term> terms, const int8_t* weights, std::span<float> scores);

// Adds each term's value times `steps` to that term's row.
void AddSteps(std::span<const Term> terms, std::span<const float> steps, float* weights);

// The same over all the inputs of a row, from scores of zero.
void Score(std::span<const float> dense, std::span<const Term> terms, const Matrix& weights,
           std::span<float> scores);
inline void Score(const InputRows& examples, size_t row, const Matrix& weights,
                  std::span<float> scores) {
  Score(RowOf(examples.dense, row), examples.terms[row], weights, scores);
}
void Step(const InputRows& examples, size_t row, std::span<const float> steps, Matrix& weights);

}  // namespace lyceum::learning
