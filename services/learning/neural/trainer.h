// Changes a network by backpropagation, a batch at a time, on the calling thread.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/core/context.h"
#include "services/core/random.h"
#include "services/learning/neural/examples.h"
#include "services/learning/neural/network.h"

namespace lyceum::learning {

enum class Optimiser : uint8_t { kAdamW, kSgd };

struct StepSettings {
  size_t batch = 128;  // The most examples in a step.
  Optimiser optimiser = Optimiser::kAdamW;
  float momentum = 0.9F;  // For AdamW, its first beta. Below 1.
  float decay = 0;        // A step shrinks the weights, but no bias, by this times the rate.
  float smoothing = 0;    // See `WriteErrors`.
  float noise = 0;        // The standard deviation of what is added to each input.
  uint64_t seed = 0;
};

class Trainer {
 public:
  // The network must outlive it.
  Trainer(Network& network, const StepSettings& settings);

  // Must be called before the next step if anything else has changed the weights.
  void RereadWeights();

  // One step down the gradient of the batch's mean loss. Returns how the network did on each
  // example before it, or nothing if the context stopped it; then no weight has changed.
  std::span<const Verdict> Step(const Examples& examples, std::span<const uint32_t> batch,
                                float rate, Context& context);

  // About how much memory it takes, with the network and a copy of its best weights.
  static size_t Bytes(const NetworkShape& shape);

 private:
  // A batch goes through the network in chunks that fit the cache.
  struct Chunk {
    const Examples& examples;
    std::span<const uint32_t> members;
    Verdict* verdicts;
    float error_factor;
    bool is_first;
    bool is_last;
  };

  WeightUpdate NextUpdate(float rate);
  void AddNoise(size_t rows);
  void Propagate(const Chunk& chunk);
  void Learn(const Chunk& chunk, const WeightUpdate& update);
  void LearnRows(const Chunk& chunk, WeightUpdate update, size_t index, size_t first, size_t count);

  Network& network_;
  StepSettings settings_;
  size_t weight_count_;
  size_t chunk_rows_;
  Random random_;
  double momentum_power_ = 1;
  double square_memory_power_ = 1;
  std::vector<PaddedMatrix> values_;      // The inputs, then each layer's units.
  std::vector<PaddedMatrix> errors_;      // The loss's derivative by each layer's sums.
  std::vector<PaddedMatrix> transposed_;  // Each layer's weights; none for the first.
  AlignedFloats velocities_;
  AlignedFloats squares_;   // For AdamW.
  AlignedFloats gradient_;  // For batches of several chunks.
  std::vector<float> ones_;
  std::vector<float> noise_;
  std::vector<Verdict> verdicts_;
  PaddedMatrix block_inputs_;  // Transposed.
  AlignedFloats block_gradient_;
};

}  // namespace lyceum::learning
