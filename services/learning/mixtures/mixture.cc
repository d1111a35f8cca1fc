#include "services/learning/mixtures/mixture.h"

#include <cmath>

namespace lyceum::learning {

std::vector<GaussianNetwork::Completion> Component::CentreAndComplete(
    const Block& block, std::vector<BlockColumn>& centred) const {
  centred.resize(block.numbers.size());
  Centre(block.numbers, network.means.data(), block.size, centred.data());
  std::vector<GaussianNetwork::Completion> completions;
  for (const Block::Gap& gap : block.gaps) {
    Eigen::VectorXd known(centred.size());
    for (size_t i = 0; i < centred.size(); ++i) known[i] = centred[i][gap.row];
    for (const uint32_t variable : gap.missing) known[variable] = 0;
    completions.push_back(network.Complete(known, gap.missing));
    for (size_t i = 0; i < gap.missing.size(); ++i)
      centred[gap.missing[i]][gap.row] = completions.back().centred[i];
  }
  return completions;
}

void Component::LogJoint(const Block& block, std::vector<BlockColumn>& scratch,
                         BlockColumn& out) const {
  const auto completions = CentreAndComplete(block, scratch);
  out.fill(std::log(weight) + network.LogDensityAtMean());
  for (const GaussianNode& node : network.nodes) {
    AddSquaredResiduals(scratch.data(), node.variable, node.parents, node.weights.data(),
                        -0.5 / node.variance, block.size, out);
  }
  // P(known) = P(known, x) / P(x | known), for any x.
  for (size_t i = 0; i < completions.size(); ++i)
    out[block.gaps[i].row] -= completions[i].log_density;
  for (size_t i = 0; i < category_shares.size(); ++i) {
    for (size_t row = 0; row < block.size; ++row) {
      const float category = block.categories(row, i);
      if (!std::isnan(category))
        out[row] += std::log(category_shares[i][static_cast<size_t>(category)]);
    }
  }
}

void Component::Draw(const Variables& variables, double scale, Random& random,
                     std::span<float> row) const {
  std::ranges::copy(variables.constants, row.begin());
  const Eigen::VectorXd numbers = network.Draw(scale, random);
  for (size_t i = 0; i < variables.numbers.size(); ++i) {
    row[variables.numbers[i]] = static_cast<float>(
        std::clamp(numbers[i], -Dataset::kLargestValue / 2, Dataset::kLargestValue / 2));
  }
  for (size_t i = 0; i < variables.categories.size(); ++i)
    row[variables.categories[i]] = static_cast<float>(random.Pick(category_shares[i]));
}

void Component::Save(ArchiveWriter& writer) const {
  writer.Put(weight);
  for (const GaussianNode& node : network.nodes) {
    writer.Put(node.variable);
    writer.Put(network.means[node.variable]);
    writer.Put(node.variance);
    writer.PutArray(node.parents);
    writer.PutArray(node.weights);
  }
  for (const std::vector<double>& shares : category_shares) writer.PutArray(shares);
}

Component Component::Load(ArchiveReader& reader, const Schema& schema, const Variables& variables) {
  const size_t count = variables.numbers.size();
  Component component{.weight = reader.Get<double>(), .network = {Eigen::VectorXd(count)}};
  const auto is_share = [](double share) { return share > 0 && share <= 1; };
  reader.Require(is_share(component.weight));
  std::vector<bool> is_read(count);
  const auto comes_earlier = [&](uint32_t parent) { return parent < count && is_read[parent]; };
  while (component.network.nodes.size() < count) {
    const auto variable = reader.Get<uint32_t>();
    if (!reader.Require(variable < count && !is_read[variable])) break;
    component.network.means[variable] = reader.Get<double>();
    GaussianNode& node = component.network.nodes.emplace_back(GaussianNode{variable});
    node.variance = reader.Get<double>();
    node.parents = reader.GetArray<uint32_t>();
    node.weights = reader.GetArray<double>();
    reader.Require(node.variance > 0 && node.parents.size() == node.weights.size() &&
                   std::ranges::all_of(node.parents, comes_earlier));
    is_read[variable] = true;
  }
  for (const uint32_t feature : variables.categories) {
    const auto& shares = component.category_shares.emplace_back(reader.GetArray<double>());
    reader.Require(shares.size() == schema.features[feature].categories.size() &&
                   std::ranges::all_of(shares, is_share));
  }
  return component;
}

}  // namespace lyceum::learning
