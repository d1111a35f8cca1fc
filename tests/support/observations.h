// Tables for the tests of learning networks.
#pragma once

#include "services/inference/fitting/observations.h"
#include "services/inference/networks/forward.h"
#include "tests/support/networks.h"

namespace lyceum::test {

// Each value is a gap with the chance `gaps`.
inline inference::Observations Sampled(const inference::Network& network, size_t rows, double gaps,
                                       Random& random) {
  std::vector<inference::VariableId> all;
  for (const inference::VariableId variable : network.ids()) all.push_back(variable);
  const inference::ForwardSampler sampler(
      network, inference::Evidence(network.size(), inference::kUnobserved), all);
  inference::Observations observations;
  observations.columns.resize(network.size());
  std::vector<uint32_t> states(network.size());
  for (uint32_t row = 0; row < rows; ++row) {
    sampler.DrawOrReject(random, states);
    for (const inference::VariableId variable : all) {
      observations.columns[variable].push_back(
          random.Fraction() < gaps ? inference::Observations::kGap : states[variable]);
    }
    observations.lines.push_back(row + 1);
  }
  return observations;
}

}  // namespace lyceum::test
