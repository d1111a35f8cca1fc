// Whole epochs: shuffling, the schedule of rates, early stopping, and the watch for divergence.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

#include "services/core/context.h"
#include "services/learning/neural/examples.h"
#include "services/learning/neural/trainer.h"

namespace lyceum::learning {

enum class Schedule : uint8_t {
  kOneCycle,  // Rises to the full rate over the first fifth of the steps, then falls to zero.
  kCosine,
  kConstant,
};

// The share of the full rate when `done`, from 0 to 1, of the steps are taken.
double RateShare(Schedule schedule, double done);

struct TrainingSettings {
  StepSettings step;
  size_t epochs = 1;
  float rate = 0.001F;
  Schedule schedule = Schedule::kOneCycle;
  // Ends each epoch with a pass over the examples that it got wrong.
  bool repeats_mistakes = false;
  size_t patience = 10;  // Epochs without a better validation loss before it stops.
  std::string_view phase = "training";
};

struct TrainingResult {
  bool diverged = false;  // Then the network is useless.
  size_t epochs = 0;      // Those that were finished.
  // Of the kept weights: on the validation examples or, without any, in the last pass over the
  // others. Infinite if no step was taken.
  double loss = std::numeric_limits<double>::infinity();
};

// With `validation` examples, it keeps the weights of the epoch that did best on them. If the
// context stops, it keeps the best so far. An epoch is a unit of work.
TrainingResult Train(Network& network, const Examples& examples, std::span<const uint32_t> training,
                     std::span<const uint32_t> validation, const TrainingSettings& settings,
                     Context& context);

// Calls `visit(position in chosen, outputs)` for each example, until the context stops.
void ForEachOutput(const Network& network, const Examples& examples,
                   std::span<const uint32_t> chosen, Context& context,
                   absl::FunctionRef<void(size_t, const float*)> visit);

}  // namespace lyceum::learning
