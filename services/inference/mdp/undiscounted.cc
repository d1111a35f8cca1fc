#include "services/inference/mdp/undiscounted.h"

#include <cmath>

#include "services/core/components.h"
#include "services/inference/mdp/iteration.h"

namespace lyceum::mdp {
namespace {

constexpr uint32_t kNone = UINT32_MAX;

// Starts from all choices that pay nothing, and drops those that may lead to a state without one.
Policy RestingChoices(const Model& model) {
  const auto is_free = [&](uint32_t choice) {
    return model.rewards[choice] == 0 && !model.Ends(choice);
  };
  using Owned = std::pair<uint32_t, uint32_t>;  // A state and its choice.
  const auto entering = JaggedArray<Owned>::Grouped(model.size(), [&](auto add) {
    for (const uint32_t state : model.States()) {
      for (const uint32_t choice : model.Choices(state)) {
        if (!is_free(choice)) continue;
        for (const uint32_t b : model.Branches(choice)) add(model.targets[b], Owned(state, choice));
      }
    }
  });
  std::vector<bool> is_dropped(model.choice_count());
  Policy resting(model.first_choices.begin(), model.first_choices.end() - 1);
  std::vector<uint32_t> restless;
  const auto settle = [&](uint32_t state) {
    uint32_t& choice = resting[state];
    while (choice != kNone && (is_dropped[choice] || !is_free(choice))) {
      if (++choice < model.first_choices[state + 1]) continue;
      choice = kNone;
      restless.push_back(state);
    }
  };
  for (const uint32_t state : model.States()) settle(state);
  while (!restless.empty()) {
    const uint32_t target = restless.back();
    restless.pop_back();
    for (const auto& [state, choice] : entering[target]) {
      is_dropped[choice] = true;
      settle(state);
    }
  }
  return resting;
}

JaggedArray<uint32_t> SuccessorsUnder(const Model& model, const Policy& policy) {
  JaggedArray<uint32_t> successors;
  for (const uint32_t choice : policy) {
    for (const uint32_t branch : model.Branches(choice)) successors.Append(model.targets[branch]);
    successors.EndRow();
  }
  return successors;
}

// Grows the set of states from which the policy ends, outward from the ends.
class Endings {
 public:
  Endings(const Model& model, Policy& policy)
      : model_(model), policy_(policy), can_end_(model.size()) {}

  // Gives each state that it reaches the allowed choice that most likely ends or joins the set.
  template <typename IsAllowed>
  void Spread(const JaggedArray<uint32_t>& predecessors, IsAllowed is_allowed) {
    const auto consider = [&](uint32_t state) {
      if (can_end_[state]) return;
      double surest = 0;
      for (const uint32_t choice : model_.Choices(state)) {
        const double probability = ChanceOfJoining(choice);
        if (probability <= surest || !is_allowed(state, choice)) continue;
        surest = probability;
        policy_[state] = choice;
      }
      can_end_[state] = surest > 0;
      if (surest > 0) found_.push_back(state);
    };
    for (const uint32_t state : model_.States()) {
      for (const uint32_t choice : model_.Choices(state)) {
        if (model_.Ends(choice) && is_allowed(state, choice)) consider(state);
      }
    }
    for (size_t next = 0; next < found_.size();) {
      for (const uint32_t state : predecessors[found_[next++]]) consider(state);
    }
  }

  // Likely branches come first, since a policy that relies on unlikely ones can take an age.
  template <typename IsAllowed>
  void SpreadAnyWay(IsAllowed is_allowed) {
    for (const bool every_branch : {false, true}) {
      if (Outsider()) Spread(Predecessors(model_, every_branch), is_allowed);
    }
  }

  std::optional<uint32_t> Outsider() const {
    if (found_.size() == model_.size()) return std::nullopt;
    return std::ranges::find(can_end_, false) - can_end_.begin();
  }

 private:
  double ChanceOfJoining(uint32_t choice) const {
    double probability = model_.Ends(choice) ? 1 : 0;
    for (const uint32_t branch : model_.Branches(choice))
      probability += can_end_[model_.targets[branch]] ? model_.probabilities[branch] : 0;
    return probability;
  }

  const Model& model_;
  Policy& policy_;
  std::vector<bool> can_end_;
  std::vector<uint32_t> found_;
};

}  // namespace

RestingModel::RestingModel(const Model& original) : original_(original) {
  if (original.discount < 1) return;
  resting_ = RestingChoices(original);
  if (std::ranges::min(resting_) == kNone) return;
  Model& model = extended_.emplace(Model{.costs = original.costs});
  model.state_names = original.state_names;
  model.targets = original.targets;
  model.probabilities = original.probabilities;
  for (const uint32_t state : original.States()) {
    for (const uint32_t choice : original.Choices(state)) {
      model.rewards.push_back(original.rewards[choice]);
      model.first_branches.push_back(original.first_branches[choice + 1]);
    }
    if (resting_[state] != kNone) {
      model.rewards.push_back(0);
      model.first_branches.push_back(model.first_branches.back());
    }
    model.EndState();
  }
}

Policy RestingModel::InOriginal(const Policy& policy) const {
  if (!extended_) return policy;
  Policy original(policy.size());
  std::vector<bool> rests(policy.size());
  std::vector<uint32_t> pending;
  for (const uint32_t state : original_.States()) {
    original[state] =
        policy[state] - extended_->first_choices[state] + original_.first_choices[state];
    if (original[state] == original_.first_choices[state + 1]) pending.push_back(state);
  }
  // Whatever a resting state leads to is worth nothing either, and rests with it.
  while (!pending.empty()) {
    const uint32_t state = pending.back();
    pending.pop_back();
    if (rests[state]) continue;
    rests[state] = true;
    original[state] = resting_[state];
    for (const uint32_t b : original_.Branches(resting_[state]))
      pending.push_back(original_.targets[b]);
  }
  return original;
}

std::optional<uint32_t> MakeProper(const Model& model, Policy& policy) {
  Endings endings(model, policy);
  endings.SpreadAnyWay([](uint32_t /*state*/, uint32_t /*choice*/) { return true; });
  return endings.Outsider();
}

void MakeGreedyAndProper(const Model& model, std::span<const double> values, double slack,
                         Policy& policy) {
  std::vector<double> least(model.size(), -HUGE_VAL);
  for (const uint32_t state : model.States()) {
    for (const uint32_t choice : model.Choices(state))
      least[state] = std::max(least[state], model.Backup(choice, values.data()) - slack);
  }
  Endings endings(model, policy);
  endings.SpreadAnyWay([&](uint32_t state, uint32_t choice) {
    return model.Backup(choice, values.data()) >= least[state];
  });
  endings.SpreadAnyWay([](uint32_t /*state*/, uint32_t /*choice*/) { return true; });
}

void HeadForEnds(const Model& model, std::span<const double> shortfalls, Policy& policy) {
  Endings endings(model, policy);
  for (const double slack : {1e-9, 1e-6, 1e-3, 1e-2, 1e-1}) {
    endings.SpreadAnyWay(
        [&](uint32_t /*state*/, uint32_t choice) { return shortfalls[choice] <= slack; });
  }
}

std::vector<uint32_t> StatesInLoops(const Model& model, const Policy& policy) {
  const JaggedArray<uint32_t> successors = SuccessorsUnder(model, policy);
  const std::vector<uint32_t> component = StrongComponents(successors);
  std::vector<bool> is_left(model.size());
  for (const uint32_t state : model.States()) {
    const auto is_outside = [&](uint32_t next) { return component[next] != component[state]; };
    if (successors[state].empty() || std::ranges::any_of(successors[state], is_outside))
      is_left[component[state]] = true;
  }
  std::vector<uint32_t> states;
  for (const uint32_t state : model.States()) {
    if (!is_left[component[state]]) states.push_back(state);
  }
  return states;
}

std::optional<uint32_t> StateInLoop(const Model& model, const Policy& policy) {
  const std::vector<uint32_t> states = StatesInLoops(model, policy);
  if (states.empty()) return std::nullopt;
  return std::ranges::max(states, {}, [&](uint32_t state) { return model.rewards[policy[state]]; });
}

}  // namespace lyceum::mdp
