#include "services/inference/sampling/gibbs_chain.h"

#include <algorithm>
#include <cmath>

#include "services/inference/networks/graph.h"

namespace lyceum::inference {

GibbsChain::GibbsChain(const Network& network, const Query& query, const Domains& domains,
                       uint64_t seed)
    : network_(network),
      domains_(domains),
      observed_(ObservedIn(query.evidence)),
      random_(seed),
      cells_(network.tables.size()),
      states_(network.size()),
      proposal_(network.size()) {
  if (!network.is_markov) forward_.emplace(network, query.evidence, query.targets);
  std::vector<VariableId> roots = observed_;
  roots.insert(roots.end(), query.targets.begin(), query.targets.end());
  const std::vector<bool> is_needed = WithAncestors(network, std::move(roots));
  for (size_t table = 0; table < network.tables.size(); ++table) {
    if (network.is_markov || is_needed[table]) {
      for (const double value : network.tables[table].values) logs_.Append(std::log(value));
      may_be_trapped_ = may_be_trapped_ || HasZeroLeft(network.tables[table]);
    }
    logs_.EndRow();
  }
  const JaggedArray<uint32_t> tables_of = TablesByVariable(network);
  for (const VariableId variable : network.ids()) {
    if (!is_needed[variable] || domains[variable].size() == 1) continue;
    free_.push_back(variable);
    for (const uint32_t table : tables_of[variable]) {
      const auto stride = static_cast<uint32_t>(network.tables[table].StrideOf(variable));
      if (!logs_[table].empty()) uses_.Append({table, stride});
    }
    uses_.EndRow();
  }
}

bool GibbsChain::HasZeroLeft(const Factor& table) const {
  std::vector<Axis> axes;
  const size_t start = domains_.Slice(table, axes, [](VariableId) { return size_t{0}; });
  bool has_zero = false;
  ForEachCell(axes, start, 0, [&](size_t cell, size_t) { has_zero |= table.values[cell] == 0; });
  return has_zero;
}

void GibbsChain::FindCells() {
  for (size_t table = 0; table < cells_.size(); ++table) {
    if (!logs_[table].empty())
      cells_[table] = &logs_[table][network_.tables[table].IndexAt(states_)];
  }
}

bool GibbsChain::Restart(uint64_t attempts, Context& context) {
  if (forward_ && may_be_trapped_) {
    while (forward_->DrawWeighted(random_, states_) == kLogZero) {
      if (--attempts == 0 || context.ShouldStop(forward_->size())) return false;
    }
  } else {
    // Starts that are far apart make chains that mix slowly disagree, which the errors then show.
    for (const VariableId variable : network_.ids()) {
      states_[variable] = domains_[variable][random_.Below(domains_[variable].size())];
    }
  }
  FindCells();
  return true;
}

void GibbsChain::Sweep() {
  for (size_t i = 0; i < free_.size(); ++i) {
    uint32_t& state = states_[free_[i]];
    weights_.assign(network_.StateCount(free_[i]), 0);
    for (const auto [table, stride] : uses_[i]) {
      cells_[table] -= size_t{state} * stride;
      for (size_t j = 0; j < weights_.size(); ++j) weights_[j] += cells_[table][j * stride];
    }
    const double largest = *std::ranges::max_element(weights_);
    double total = 0;
    for (double& weight : weights_)
      total += weight = weight == largest ? 1 : std::exp(weight - largest);
    state = PickState(weights_, total, random_);
    for (const auto [table, stride] : uses_[i]) cells_[table] += size_t{state} * stride;
  }
}

bool GibbsChain::TryJump() {
  double log_likelihood = 0;
  for (const VariableId variable : observed_) log_likelihood += *cells_[variable];
  if (!forward_ || !(forward_->DrawWeighted(random_, proposal_) - log_likelihood >
                     std::log(random_.Fraction()))) {
    return false;
  }
  states_.swap(proposal_);
  FindCells();
  return true;
}

}  // namespace lyceum::inference
