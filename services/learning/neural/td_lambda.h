// TD(lambda) with accumulating eligibility traces (Sutton 1988), for any episode of states and
// rewards. Each output k of the network predicts its own discounted sum of rewards:
//
//   trace_k = discount * lambda * trace_k + the gradient of output k at the state
//   weights += rate * sum over k of (reward_k + discount * next_k - output_k) * trace_k
//
// Outputs lie between 0 and 1, so rewards must be scaled to make those sums do so.
#pragma once

#include <span>
#include <vector>

#include "services/learning/neural/evaluator.h"

namespace lyceum::learning {

class TdLambda {
 public:
  struct Settings {
    float lambda = 0.7F;
    float discount = 1;
  };

  // One step away from a state.
  struct Transition {
    std::span<const float> inputs;
    std::span<const float> rewards;
    // The prediction for the state that it led to, such as `Predict`'s; empty at an episode's end.
    std::span<const float> next;
    // Whether the outputs for these inputs come in reverse order, as an opponent's chances do.
    bool is_reversed = false;
  };

  // The network must outlive it.
  TdLambda(Network& network, Settings settings);

  // The outputs, which last until the next call. It learns nothing.
  std::span<const float> Predict(std::span<const float> inputs) {
    return evaluator_.Evaluate(inputs);
  }

  void Step(const Transition& transition, float rate);

  // Between episodes, and after a move that was made only to explore.
  void ClearTraces();

 private:
  Network& network_;
  Settings settings_;
  Evaluator evaluator_;
  std::vector<AlignedFloats> traces_;
  std::vector<float> errors_;
};

}  // namespace lyceum::learning
