// A weighted choice among linear-Gaussian networks. Within a component, each column of categories
// is independent of all others.
#pragma once

#include <vector>

#include "services/learning/mixtures/block.h"
#include "services/learning/mixtures/gaussian_network.h"

namespace lyceum::learning {

struct Component {
  double weight = 1;
  GaussianNetwork network;
  std::vector<std::vector<double>> category_shares;  // For each column of categories.

  // The block's numbers less the means, with the likeliest values in its gaps. Returns what is
  // known of each gap.
  std::vector<GaussianNetwork::Completion> CentreAndComplete(
      const Block& block, std::vector<BlockColumn>& centred) const;
  // For each row, the logarithm of the weight times the density of what the row has.
  void LogJoint(const Block& block, std::vector<BlockColumn>& scratch, BlockColumn& out) const;

  // Fills the variables of a dataset's row.
  void Draw(const Variables& variables, double scale, Random& random, std::span<float> row) const;

  void Save(ArchiveWriter& writer) const;
  static Component Load(ArchiveReader& reader, const Schema& schema, const Variables& variables);
};

using Mixture = std::vector<Component>;

}  // namespace lyceum::learning
