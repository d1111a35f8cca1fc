#include "services/inference/noisy_or/past_chain.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lyceum::inference {
namespace {

// Finite, so that it can be taken away again.
double LogFailure(double strength) { return strength < 1 ? std::log1p(-strength) : -100; }

double LogOdds(double chance) { return std::log(chance / (1 - chance)); }

}  // namespace

PastChain::PastChain(const NoisyOrModel& model, uint64_t seed)
    : model_(model), random_(seed), states_(model.past) {
  children_ = JaggedArray<Child>::Grouped(model.past, [&](auto add) {
    for (uint32_t node = 0; node < model.past; ++node) {
      for (const uint32_t link : model.LinksOf(node))
        add(model.links[link].parent, Child{node, LogFailure(model.links[link].strength)});
    }
  });
  for (uint32_t node = 0; node < model.past; ++node)
    states_[node].log_off = LogFailure(model.nodes[node].leak);
  for (uint32_t node = 0; node < model.past; ++node) {
    const double prior = model.nodes[node].leak;
    if (IsEffect(node) || prior == 0) continue;
    if (prior == 1) {
      Support(node, 1);
      continue;
    }
    double odds = prior / (1 - prior);
    for (const auto [child, log_failure] : children_[node]) {
      const double log_off = states_[child].log_off;
      if (IsEffect(child))
        odds *= LikelihoodOf(child, log_off + log_failure) / LikelihoodOf(child, log_off);
    }
    causes_.push_back({node, LogOdds(prior), std::clamp(1 - 1 / (1 + odds), 0.01, 0.5)});
  }
  for (uint32_t node = 0; node < model.past; ++node)
    states_[node].likelihood = LikelihoodOf(node, states_[node].log_off);
}

double PastChain::LikelihoodOf(uint32_t effect, double log_off) const {
  const double off = std::min(std::exp(log_off), 1.0);
  return off + (1 - off) * model_.nodes[effect].likelihood_ratio;
}

double PastChain::ChanceOf(uint32_t node) const {
  const State& state = states_[node];
  if (!IsEffect(node)) return state.supports > 0 ? 1 : 0;
  return 1 - std::exp(state.log_off) / state.likelihood;
}

void PastChain::Support(uint32_t node, int change) {
  const bool was_on = states_[node].supports > 0;
  states_[node].supports += change;
  if (was_on == (states_[node].supports > 0)) return;
  for (const auto [child, log_failure] : children_[node]) {
    if (IsEffect(child)) {
      states_[child].log_off += change * log_failure;
      touched_.push_back(child);
    } else {
      Support(child, change);
    }
  }
}

void PastChain::Try(std::initializer_list<const Cause*> causes, double log_correction) {
  const auto turn_over = [&](const Cause* cause) {
    const int change = states_[cause->node].supports > 0 ? -1 : 1;
    Support(cause->node, change);
    return change * cause->log_odds;
  };
  touched_.clear();
  old_likelihoods_.clear();
  double log_ratio = log_correction;
  for (const Cause* cause : causes) log_ratio += turn_over(cause);
  double ratio = 1;
  for (const uint32_t effect : touched_) {
    State& state = states_[effect];
    old_likelihoods_.push_back(
        std::exchange(state.likelihood, LikelihoodOf(effect, state.log_off)));
    ratio *= state.likelihood / old_likelihoods_.back();
    if (ratio > 1e100 || ratio < 1e-100) log_ratio += std::log(std::exchange(ratio, 1));
  }
  effort_ += 10 * touched_.size();
  if (random_.Fraction() < std::exp(log_ratio + std::log(ratio))) return;
  // Backwards, because an effect may have been touched twice.
  for (size_t i = touched_.size(); i-- > 0;) states_[touched_[i]].likelihood = old_likelihoods_[i];
  for (const Cause* cause : causes) turn_over(cause);
}

void PastChain::Sweep(Context& context) {
  std::vector<const Cause*> on;
  for (const Cause& cause : causes_) {
    const bool is_on = states_[cause.node].supports > 0;
    if ((random_.Fraction() < cause.proposal) != is_on)
      Try({&cause}, (is_on ? 1 : -1) * LogOdds(cause.proposal));
    if (states_[cause.node].supports > 0) on.push_back(&cause);
  }
  // Rival explanations of one outbreak are unlikely together, so single changes seldom join them.
  for (int swaps = 0; swaps < 2 && !on.empty(); ++swaps) {
    const Cause*& leaving = on[random_.Below(on.size())];
    const Cause* const coming = &causes_[random_.Below(causes_.size())];
    if (states_[coming->node].supports > 0) continue;
    Try({coming, leaving}, 0);
    if (states_[coming->node].supports > 0) leaving = coming;
  }
  context.ShouldStop(causes_.size() + std::exchange(effort_, 0));
}

}  // namespace lyceum::inference
