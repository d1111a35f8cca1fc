// The inner loops of training on all rows at once. A block holds `kBlockRows` rows on their side:
// the first input or score of every row, then the second, and so on. Vectors then run along the
// rows, and are full however few inputs or classes there are.
#pragma once

#include "services/learning/linear/loss.h"

namespace lyceum::learning {

inline constexpr size_t kBlockRows = 256;

struct Block {
  const float* inputs;
  size_t input_count;
  float* scores;
  size_t score_count;
};

// Weights and gradients have a row for each input.
void ScoreBlock(const Block& block, const float* weights);
// The block's scores must have been replaced by their slopes.
void AddBlockGradient(const Block& block, float* gradient);

// Each replaces scores by the slope of the loss there. A block's targets are padded to its size,
// and only its first `row_count` rows are summed.
void BlockSlopes(Loss loss, const Block& block, const float* targets, size_t row_count,
                 LossSum& sum);
void RowSlopes(Loss loss, float* scores, size_t score_count, float target, LossSum& sum);

}  // namespace lyceum::learning
