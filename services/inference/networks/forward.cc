#include "services/inference/networks/forward.h"

#include <cmath>

#include "services/inference/networks/graph.h"

namespace lyceum::inference {

ForwardSampler::ForwardSampler(const Network& network, const Evidence& evidence,
                               std::span<const VariableId> targets) {
  std::vector<VariableId> roots = ObservedIn(evidence);
  const std::vector<bool> is_above_evidence = WithAncestors(network, roots);
  roots.insert(roots.end(), targets.begin(), targets.end());
  const std::vector<bool> is_needed = WithAncestors(network, roots);
  std::vector<VariableId> order = TopologicalOrder(network);
  // The sooner a draw fails, the less it costs.
  std::ranges::stable_partition(order, [&](VariableId each) { return is_above_evidence[each]; });
  for (const VariableId variable : order) {
    if (!is_needed[variable]) continue;
    const Factor& table = network.tables[variable];
    for (const VariableId parent : network.Parents(variable)) {
      parents_.push_back({parent, static_cast<uint32_t>(table.StrideOf(parent))});
    }
    steps_.push_back({variable, evidence[variable], network.StateCount(variable),
                      static_cast<uint32_t>(parents_.size()), table.values.data()});
  }
}

inline std::span<const double> ForwardSampler::Row(const Step& step, const Parent*& parent,
                                                   std::span<const uint32_t> states) const {
  size_t start = 0;
  for (; parent != parents_.data() + step.parents_end; ++parent) {
    start += states[parent->variable] * parent->stride;
  }
  return {step.table + start, step.size};
}

bool ForwardSampler::DrawOrReject(Random& random, std::span<uint32_t> states) const {
  const Parent* parent = parents_.data();
  for (const Step& step : steps_) {
    states[step.variable] = PickState(Row(step, parent, states), 1, random);
    if (step.observed != kUnobserved && step.observed != states[step.variable]) return false;
  }
  return true;
}

double ForwardSampler::DrawWeighted(Random& random, std::span<uint32_t> states) const {
  constexpr double kSmall = 1e-150;
  const Parent* parent = parents_.data();
  double log_weight = 0;
  double weight = 1;  // The factors that are not yet in the logarithm.
  for (const Step& step : steps_) {
    const std::span<const double> row = Row(step, parent, states);
    if (step.observed == kUnobserved) {
      states[step.variable] = PickState(row, 1, random);
      continue;
    }
    states[step.variable] = step.observed;
    const double likelihood = row[step.observed];
    if (likelihood == 0) return kLogZero;
    if (weight < kSmall || likelihood < kSmall) log_weight += std::log(std::exchange(weight, 1));
    weight *= likelihood;
  }
  return log_weight + std::log(weight);
}

}  // namespace lyceum::inference
