#include "services/learning/neural/quantised_network.h"

#include <algorithm>
#include <cmath>

namespace lyceum::learning {
namespace {

constexpr size_t InBlocks(size_t count) {
  return (count + kUnitsPerBlock - 1) / kUnitsPerBlock * kUnitsPerBlock;
}

// Far beyond any weight that is learnt, and low enough that sums of them stay finite.
float Bounded(float weight) { return std::clamp(weight, -1e6F, 1e6F); }

int16_t Rounded(float number) { return static_cast<int16_t>(number + std::copysign(0.5F, number)); }

// What each level of each feature adds to the first layer's sums.
std::vector<float> RowsOfLevels(const Network& network, std::span<const Feature> features) {
  const Layer& layer = network.layers()[0];
  std::vector<float> rows;
  size_t first_input = 0;
  for (const Feature& feature : features) {
    for (int level = 0; level <= feature.highest; ++level) {
      std::vector<float> inputs(feature.input_count());
      feature.Write(static_cast<uint8_t>(level), inputs.data());
      rows.resize(rows.size() + layer.units);
      float* const row = &rows[rows.size() - layer.units];
      for (size_t i = 0; i < inputs.size(); ++i) {
        const float* const weights = network.WeightsOf(layer)[first_input + i];
        const float input = inputs[i];
        if (input == 0) continue;
        for (size_t unit = 0; unit < layer.units; ++unit)
          row[unit] += input * Bounded(weights[unit]);
      }
    }
    first_input += feature.input_count();
  }
  return rows;
}

// A unit may wrap around on the way to its sum, but the sum itself must fit.
std::vector<float> ScalesFor(std::span<const float> biases, std::span<const Feature> features,
                             const float* row) {
  constexpr float kRoom = INT16_MAX - kMostFeatures;  // Each row is rounded.
  const size_t units = biases.size();
  std::vector<float> above(units);
  std::ranges::transform(biases, above.begin(), [](float bias) { return std::abs(Bounded(bias)); });
  std::vector<float> below = above;
  for (const Feature& feature : features) {
    std::vector<float> most(units);
    std::vector<float> least(units);
    for (int level = 0; level <= feature.highest; ++level, row += units) {
      for (size_t unit = 0; unit < units; ++unit) {
        most[unit] = std::max(most[unit], row[unit]);
        least[unit] = std::min(least[unit], row[unit]);
      }
    }
    for (size_t unit = 0; unit < units; ++unit) {
      above[unit] += most[unit];
      below[unit] -= least[unit];
    }
  }
  std::vector<float> scales(units);
  for (size_t unit = 0; unit < units; ++unit)
    scales[unit] = kRoom / std::max({above[unit], below[unit], 1.0F});
  return scales;
}

QuantisedNetwork::LaterLayer Copied(const Network& network, const Layer& layer,
                                    std::span<const float> input_scales) {
  QuantisedNetwork::LaterLayer copy{.inputs = InBlocks(layer.inputs), .width = Padded(layer.units)};
  copy.weights.resize((copy.inputs + 1) * copy.width);
  for (size_t row = 0; row <= layer.inputs; ++row) {
    const float scale = row < input_scales.size() ? input_scales[row] : 1;
    std::ranges::transform(std::span(network.WeightsOf(layer)[row], layer.units),
                           &copy.weights[(row == layer.inputs ? copy.inputs : row) * copy.width],
                           [&](float weight) { return weight / scale; });
  }
  return copy;
}

}  // namespace

QuantisedNetwork::QuantisedNetwork(const Network& network, std::span<const Feature> features)
    : feature_count(features.size()),
      width(InBlocks(network.layers()[0].units)),
      biases(width),
      output_count(network.output_count()) {
  uint32_t row_count = 0;
  for (const Feature& feature : features) {
    highest[first_rows.size()] = feature.highest;
    first_rows.push_back(row_count);
    row_count += feature.highest + 1;
  }
  const Layer& first = network.layers()[0];
  const std::span exact_biases(network.WeightsOf(first)[first.inputs], first.units);
  const std::vector<float> exact = RowsOfLevels(network, features);
  const std::vector<float> scales = ScalesFor(exact_biases, features, exact.data());
  rows.resize(row_count * width);
  for (size_t row = 0; row < row_count; ++row) {
    for (size_t unit = 0; unit < first.units; ++unit)
      rows[row * width + unit] = Rounded(exact[row * first.units + unit] * scales[unit]);
  }
  for (size_t unit = 0; unit < first.units; ++unit)
    biases[unit] = Rounded(Bounded(exact_biases[unit]) * scales[unit]);
  for (const Layer& layer : network.layers().subspan(1)) {
    later_layers.push_back(
        Copied(network, layer, later_layers.empty() ? scales : std::span<const float>()));
  }
}

size_t QuantisedNetwork::MemoryBytes() const {
  size_t bytes = rows.size() * sizeof(int16_t);
  for (const LaterLayer& layer : later_layers) bytes += layer.weights.size() * sizeof(float);
  return bytes;
}

}  // namespace lyceum::learning
