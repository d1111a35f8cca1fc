#include "services/learning/neural/trainer.h"

#include <algorithm>
#include <cmath>

#include "services/core/normal.h"
#include "services/learning/neural/product.h"

namespace lyceum::learning {
namespace {

constexpr size_t kChunkRows = 256;
// So many rows of weights have their gradient worked out and applied while it is in the cache.
constexpr size_t kBlockRows = 96;
constexpr size_t kNoiseStarts = 4096;

}  // namespace

Trainer::Trainer(Network& network, const StepSettings& settings)
    : network_(network),
      settings_(settings),
      weight_count_(network.shape().WeightCount()),
      chunk_rows_(std::min(settings.batch, kChunkRows)),
      random_(settings.seed),
      velocities_(network.parameters().size()),
      squares_(settings.optimiser == Optimiser::kAdamW ? velocities_.size() : 0),
      gradient_(settings.batch > chunk_rows_ ? velocities_.size() : 0),
      ones_(chunk_rows_, 1),
      noise_(settings.noise > 0 ? kNoiseStarts + Padded(network.input_count()) : 0),
      verdicts_(settings.batch),
      block_inputs_(kBlockRows, chunk_rows_),
      block_gradient_(kBlockRows * network.scratch_per_row() / 2) {
  values_.emplace_back(chunk_rows_, network.input_count());
  for (const Layer& layer : network.layers()) {
    values_.emplace_back(chunk_rows_, layer.units);
    errors_.emplace_back(chunk_rows_, layer.units);
    transposed_.emplace_back(transposed_.empty() ? 0 : layer.units, layer.inputs);
  }
  RereadWeights();
  for (float& draw : noise_) draw = static_cast<float>(DrawNormal(random_));
}

void Trainer::RereadWeights() {
  for (size_t i = 1; i < transposed_.size(); ++i) {
    const Layer& layer = network_.layers()[i];
    Transpose(network_.WeightsOf(layer), layer.inputs, layer.units, transposed_[i].rows());
  }
}

size_t Trainer::Bytes(const NetworkShape& shape) {
  constexpr size_t kCopiesOfWeights = 6;
  size_t floats = kChunkRows * StrideFor(shape.sizes[0]);
  for (size_t i = 1; i < shape.sizes.size(); ++i)
    floats += (kCopiesOfWeights * shape.sizes[i - 1] + 3 * kChunkRows) * StrideFor(shape.sizes[i]);
  return floats * sizeof(float);
}

std::span<const Verdict> Trainer::Step(const Examples& examples, std::span<const uint32_t> batch,
                                       float rate, Context& context) {
  for (size_t first = 0; first < batch.size(); first += chunk_rows_) {
    const size_t rows = std::min(chunk_rows_, batch.size() - first);
    if (context.ShouldStop(rows * weight_count_ / kFloatsPerLine + 1)) return {};
    const Chunk chunk{.examples = examples,
                      .members = batch.subspan(first, rows),
                      .verdicts = &verdicts_[first],
                      .error_factor = 1 / static_cast<float>(batch.size()),
                      .is_first = first == 0,
                      .is_last = first + rows == batch.size()};
    Propagate(chunk);
    Learn(chunk, chunk.is_last ? NextUpdate(rate) : WeightUpdate());
  }
  return std::span(verdicts_).first(batch.size());
}

WeightUpdate Trainer::NextUpdate(float rate) {
  constexpr float kSquareMemory = 0.99F;
  constexpr float kEpsilon = 1e-8F;
  WeightUpdate update{.rate = rate,
                      .shrink = std::max(1 - rate * settings_.decay, 0.0F),
                      .momentum = settings_.momentum};
  if (settings_.optimiser == Optimiser::kSgd) return update;
  // Both averages start at zero; this makes up for it (Kingma and Ba, 2015, section 2).
  momentum_power_ *= settings_.momentum;
  square_memory_power_ *= kSquareMemory;
  const double root = std::sqrt(1 - square_memory_power_);
  update.rate = static_cast<float>(rate * root / (1 - momentum_power_));
  update.gain = 1 - settings_.momentum;
  update.square_memory = kSquareMemory;
  update.epsilon = static_cast<float>(kEpsilon * root);
  return update;
}

// Fresh draws would cost more than a small layer, so each row takes a random run of stored ones.
void Trainer::AddNoise(size_t rows) {
  for (size_t row = 0; row < rows; ++row) {
    const uint64_t bits = random_.Next();
    AddScaled(bits % 2 == 0 ? settings_.noise : -settings_.noise, &noise_[bits / 2 % kNoiseStarts],
              network_.input_count(), values_[0].rows()[row]);
  }
}

void Trainer::Propagate(const Chunk& chunk) {
  const size_t rows = chunk.members.size();
  const std::span<const Layer> layers = network_.layers();
  const auto values = [&](size_t index) { return values_[index].rows(); };
  const auto errors = [&](size_t index) { return errors_[index].rows(); };
  chunk.examples.write_inputs(chunk.members, values(0));
  if (!noise_.empty()) AddNoise(rows);
  for (size_t i = 0; i < layers.size(); ++i)
    network_.Forward(layers[i], values(i), rows, values(i + 1));
  for (size_t row = 0; row < rows; ++row) {
    const float* const outputs = values_.back().rows()[row];
    if (const ConstRows chances = chunk.examples.chances; chances.data != nullptr) {
      std::transform(outputs, outputs + network_.output_count(), chances[chunk.members[row]],
                     errors_.back().rows()[row], [&](float output, float chance) {
                       return chunk.error_factor * (output - chance);
                     });
      continue;
    }
    const uint32_t label = chunk.examples.labels[chunk.members[row]];
    chunk.verdicts[row] = Judge(network_.shape(), outputs, label);
    WriteErrors(network_.shape(), outputs, label, settings_.smoothing, chunk.error_factor,
                errors_.back().rows()[row]);
  }
  const Activation hidden = network_.shape().hidden;
  for (size_t i = layers.size() - 1; i > 0; --i) {
    Multiply({.rows = rows,
              .depth = layers[i].units,
              .columns = layers[i].inputs,
              .left = errors(i),
              .right = transposed_[i].rows(),
              .out = errors(i - 1),
              .gate = hidden == Activation::kRelu ? values(i) : Rows()});
    if (hidden != Activation::kRelu)
      ScaleBySlope(hidden, values(i), errors(i - 1), rows, layers[i].inputs);
  }
}

void Trainer::Learn(const Chunk& chunk, const WeightUpdate& update) {
  for (size_t i = 0; i < errors_.size(); ++i) {
    const size_t inputs = network_.layers()[i].inputs;
    for (size_t row = 0; row < inputs; row += kBlockRows)
      LearnRows(chunk, update, i, row, std::min(kBlockRows, inputs - row));
    LearnRows(chunk, update, i, inputs, 1);
  }
}

void Trainer::LearnRows(const Chunk& chunk, WeightUpdate update, size_t index, size_t first,
                        size_t count) {
  const Layer& layer = network_.layers()[index];
  const bool is_bias = first == layer.inputs;
  const Rows inputs = is_bias ? Rows{ones_.data()} : block_inputs_.rows();
  if (!is_bias)
    Transpose(values_[index].rows().From(0, first), chunk.members.size(), count, inputs);
  const Rows gradient = gradient_.empty() ? Rows{block_gradient_.data(), layer.stride}
                                          : layer.In(gradient_).From(first);
  Multiply({.rows = count,
            .depth = chunk.members.size(),
            .columns = layer.units,
            .left = inputs,
            .right = errors_[index].rows(),
            .out = gradient,
            .start = chunk.is_first ? Rows() : gradient});
  if (!chunk.is_last) return;
  if (is_bias) update.shrink = 1;
  const Rows weights = layer.In(network_.parameters()).From(first);
  for (size_t row = 0; row < count; ++row) {
    UpdateWeights(update, layer.units, gradient[row], weights[row],
                  layer.In(velocities_)[first + row],
                  squares_.empty() ? nullptr : layer.In(squares_)[first + row]);
  }
  if (index > 0 && !is_bias)
    Transpose(weights, count, layer.units, transposed_[index].rows().From(0, first));
}

}  // namespace lyceum::learning
