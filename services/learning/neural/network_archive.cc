#include "services/learning/neural/network_archive.h"

namespace lyceum::learning {

void SaveNetwork(const Network& network, ArchiveWriter& writer) {
  writer.Put(network.shape().hidden);
  writer.Put(network.shape().output);
  writer.Put<uint64_t>(network.layers().size());
  for (const Layer& layer : network.layers()) {
    Matrix weights(layer.inputs + 1, layer.units);
    for (size_t row = 0; row <= layer.inputs; ++row)
      std::copy_n(network.WeightsOf(layer)[row], layer.units, RowOf(weights, row).begin());
    writer.PutMatrix(weights);
  }
}

std::optional<Network> LoadNetwork(ArchiveReader& reader) {
  constexpr size_t kLeastLayerBytes = 12;
  NetworkShape shape{.hidden = reader.GetEnum(Activation::kTanh),
                     .output = reader.GetEnum(Activation::kSoftmax)};
  reader.Require(shape.output == Activation::kSoftmax || shape.output == Activation::kSigmoid);
  std::vector<Matrix> matrices(reader.GetCount(kLeastLayerBytes));
  for (Matrix& weights : matrices) {
    weights = reader.GetMatrix();
    if (!reader.Require(weights.size() > 0)) break;
    const size_t inputs = weights.rows() - 1;
    if (shape.sizes.empty()) shape.sizes.push_back(inputs);
    reader.Require(inputs == shape.sizes.back());
    shape.sizes.push_back(weights.cols());
  }
  if (!reader.Require(!matrices.empty())) return std::nullopt;
  Network network(std::move(shape));
  for (size_t i = 0; i < matrices.size(); ++i) {
    const Layer& layer = network.layers()[i];
    for (size_t row = 0; row <= layer.inputs; ++row)
      std::ranges::copy(RowOf(matrices[i], row), layer.In(network.parameters())[row]);
  }
  return network;
}

}  // namespace lyceum::learning
