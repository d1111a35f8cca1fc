#include "services/learning/neural/evaluator.h"

#include <algorithm>
#include <numeric>

namespace lyceum::learning {

Evaluator::Evaluator(const Network& network) : network_(network) {
  inputs_.reserve(network.input_count());
  ones_.reserve(network.input_count());
  for (const Layer& layer : network.layers()) values_.emplace_back(Padded(layer.units));
  errors_ = values_;
}

std::span<const float> Evaluator::Evaluate(std::span<const float> inputs) {
  inputs_.assign(inputs.begin(), inputs.end());
  ones_.clear();
  network_.Forward(network_.layers()[0], {inputs.data()}, 1, {values_[0].data()});
  return FinishFromFirstLayer();
}

std::span<const float> Evaluator::EvaluateSparse(std::span<const uint32_t> ones) {
  inputs_.clear();
  ones_.assign(ones.begin(), ones.end());
  const Layer& first = network_.layers()[0];
  const ConstRows weights = network_.WeightsOf(first);
  float* const sums = values_[0].data();
  std::copy_n(weights[first.inputs], values_[0].size(), sums);
  AddRows(weights, ones, first.units, sums);
  Activate(first.activation, {sums}, 1, first.units);
  return FinishFromFirstLayer();
}

std::span<const float> Evaluator::FinishFromFirstLayer() {
  for (size_t i = 1; i < values_.size(); ++i)
    network_.Forward(network_.layers()[i], {values_[i - 1].data()}, 1, {values_[i].data()});
  return {values_.back().data(), network_.output_count()};
}

void Evaluator::PassErrorsBack(size_t output) {
  const AlignedFloats& outputs = values_.back();
  const bool is_softmax = network_.shape().output == Activation::kSoftmax;
  for (size_t unit = 0; unit < network_.output_count(); ++unit)
    errors_.back()[unit] = is_softmax ? -outputs[output] * outputs[unit] : 0;
  errors_.back()[output] = outputs[output] * (1 - outputs[output]);
  for (size_t i = errors_.size() - 1; i > 0; --i) {
    const Layer& layer = network_.layers()[i];
    for (size_t input = 0; input < layer.inputs; ++input) {
      const float* const weights = network_.WeightsOf(layer)[input];
      errors_[i - 1][input] =
          std::transform_reduce(weights, weights + layer.units, errors_[i].data(), 0.0F);
    }
    ScaleBySlope(network_.shape().hidden, {values_[i - 1].data()}, {errors_[i - 1].data()}, 1,
                 layer.inputs);
  }
}

void Evaluator::AddGradient(size_t output, float factor, std::span<float> sum) {
  PassErrorsBack(output);
  for (size_t i = 0; i < errors_.size(); ++i) {
    const Layer& layer = network_.layers()[i];
    const auto add = [&](size_t row, float input) {
      if (input != 0) AddScaled(factor * input, errors_[i].data(), layer.units, layer.In(sum)[row]);
    };
    const std::span<const float> inputs =
        i == 0 ? std::span(inputs_) : std::span(values_[i - 1]).first(layer.inputs);
    for (size_t row = 0; row < inputs.size(); ++row) add(row, inputs[row]);
    if (i == 0) {
      for (const uint32_t row : ones_) add(row, 1);
    }
    add(layer.inputs, 1);
  }
}

}  // namespace lyceum::learning
