#include "services/learning/neural/network.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "services/core/random.h"
#include "services/learning/neural/product.h"

namespace lyceum::learning {

size_t NetworkShape::WeightCount() const {
  size_t count = 0;
  for (size_t i = 1; i < sizes.size(); ++i) count += (sizes[i - 1] + 1) * sizes[i];
  return count;
}

Network::Network(NetworkShape shape) : shape_(std::move(shape)) {
  size_t offset = 0;
  for (size_t i = 1; i < shape_.sizes.size(); ++i) {
    const Layer layer{.inputs = shape_.sizes[i - 1],
                      .units = shape_.sizes[i],
                      .activation = i + 1 == shape_.sizes.size() ? shape_.output : shape_.hidden,
                      .offset = offset,
                      .stride = StrideFor(shape_.sizes[i])};
    layers_.push_back(layer);
    offset += (layer.inputs + 1) * layer.stride;
    widest_stride_ = std::max(widest_stride_, layer.stride);
  }
  parameters_.resize(offset);
}

Network::Network(NetworkShape shape, uint64_t seed) : Network(std::move(shape)) {
  Random random(seed);
  for (const Layer& layer : layers_) {
    // ReLU layers learn best from small weights; the others need some to leave their linear range.
    const double spread = shape_.hidden == Activation::kRelu ? 1 : 3;
    const double bound = std::sqrt(spread / static_cast<double>(layer.inputs + 1));
    for (size_t input = 0; input <= layer.inputs; ++input) {
      std::generate_n(layer.In(parameters_)[input], layer.units,
                      [&] { return static_cast<float>(bound * (2 * random.Fraction() - 1)); });
    }
  }
}

void Network::Forward(const Layer& layer, ConstRows inputs, size_t rows, Rows values) const {
  const ConstRows weights = WeightsOf(layer);
  const bool is_relu = layer.activation == Activation::kRelu;
  Multiply({.rows = rows,
            .depth = layer.inputs,
            .columns = layer.units,
            .left = inputs,
            .right = weights,
            .out = values,
            .start = {.data = weights[layer.inputs]},
            .rectify = is_relu});
  if (!is_relu) Activate(layer.activation, values, rows, layer.units);
}

ConstRows Network::Run(ConstRows inputs, size_t rows, float* scratch) const {
  float* spare = scratch + rows * widest_stride_;
  for (const Layer& layer : layers_) {
    const Rows values{scratch, layer.stride};
    Forward(layer, inputs, rows, values);
    inputs = values;
    std::swap(scratch, spare);
  }
  return inputs;
}

}  // namespace lyceum::learning
