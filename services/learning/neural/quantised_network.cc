#include "services/learning/neural/quantised_network.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lyceum::learning {
namespace {

constexpr size_t InBlocks(size_t count) {
  return (count + kUnitsPerBlock - 1) / kUnitsPerBlock * kUnitsPerBlock;
}

// Far beyond any weight that is learnt, and low enough that sums of them stay finite.
float Bounded(float weight) {
  constexpr float kMost = 1e6F;
  return std::copysign(std::min(std::abs(weight), kMost), weight);
}

int16_t Rounded(float number) { return static_cast<int16_t>(number + std::copysign(0.5F, number)); }

// Visits what each level of each feature adds to the first layer's sums, and says whether it is the
// feature's highest. Working the rows out twice is faster than finding fresh memory for them all.
template <typename Visit>
void ForEachRow(const Network& network, std::span<const Feature> features, Visit visit) {
  const Layer& layer = network.layers()[0];
  ConstRows weights = network.WeightsOf(layer);
  std::vector<float> inputs;
  std::vector<float> row;
  for (const Feature& feature : features) {
    for (int level = 0; level <= feature.highest; ++level) {
      inputs.assign(feature.input_count(), 0);
      feature.Write(static_cast<uint8_t>(level), inputs.data());
      row.assign(layer.units, 0);
      for (size_t i = 0; i < inputs.size(); ++i) {
        const float input = inputs[i];
        if (input == 0) continue;
        std::transform(row.begin(), row.end(), weights[i], row.begin(),
                       [=](float sum, float weight) { return sum + input * Bounded(weight); });
      }
      visit(row, level == feature.highest);
    }
    weights = weights.From(feature.input_count());
  }
}

// A unit may wrap around on the way to its sum, but the sum itself must fit.
std::vector<float> ScalesFor(const Network& network, std::span<const Feature> features,
                             std::span<const float> biases) {
  constexpr float kRoom = INT16_MAX - kMostFeatures;  // Each row is rounded.
  const size_t units = biases.size();
  std::vector<float> above(units);
  std::ranges::transform(biases, above.begin(), [](float bias) { return std::abs(Bounded(bias)); });
  std::vector<float> below = above;
  std::vector<float> most(units);
  std::vector<float> least(units);
  ForEachRow(network, features, [&](const std::vector<float>& row, bool is_highest) {
    for (size_t unit = 0; unit < units; ++unit) {
      const float added = row[unit];
      most[unit] = std::max(float{most[unit]}, added);
      least[unit] = std::min(float{least[unit]}, added);
    }
    for (size_t unit = 0; is_highest && unit < units; ++unit) {
      above[unit] += std::exchange(most[unit], 0);
      below[unit] -= std::exchange(least[unit], 0);
    }
  });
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
  const std::vector<float> scales = ScalesFor(network, features, exact_biases);
  rows.resize(row_count * width);
  int16_t* next = rows.data();
  ForEachRow(network, features, [&](const std::vector<float>& row, bool /*is_highest*/) {
    std::ranges::transform(row, scales, next,
                           [](float added, float scale) { return Rounded(added * scale); });
    next += width;
  });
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
