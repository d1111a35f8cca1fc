// Support vector machines over a tree of classes. Every node has weights, and a class's score is
// the sum along its path. They are trained together, so that each class's score tells it from the
// rest under the squared hinge loss, by dual coordinate descent (Hsieh and others, 2008). Only the
// sums are kept, so the tree costs nothing in training or in prediction.
#pragma once

#include <span>
#include <vector>

#include "services/core/random.h"
#include "services/learning/data/hierarchy.h"
#include "services/learning/linear/features.h"

namespace lyceum::learning {

struct MarginProblem {
  const InputRows& examples;
  std::span<const uint32_t> labels;
  const Hierarchy& hierarchy;
  size_t score_count;
  float l2;
  float sharing;  // An inner node's weights are held down by `l2` over this.
  size_t epochs;  // The most for one call of `Train`.
};

class MarginTrainer {
 public:
  MarginTrainer(const MarginProblem& problem, uint64_t seed);

  // Goes on from where it was, so `rows` must include those of earlier calls.
  void Train(std::vector<uint32_t> rows, Context& context);

  Matrix& weights() { return weights_; }

 private:
  struct Tally {
    double loss = 0;
    double violation = 0;  // Of the conditions for an optimum, squared.
    size_t right = 0;
  };

  void Visit(uint32_t row, Tally& tally);
  float SharedStep(size_t score) const;

  const MarginProblem& problem_;
  Random random_;
  JaggedArray<uint32_t> shared_nodes_;  // For each score, the nodes that it shares with others.
  Matrix weights_;
  Matrix duals_;  // For each row and score.
  std::vector<float> squared_lengths_;
  std::vector<float> scores_;
  std::vector<float> steps_;
  std::vector<float> node_steps_;
  size_t epoch_ = 0;
};

}  // namespace lyceum::learning
