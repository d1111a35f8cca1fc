#include "services/inference/mdp/undiscounted.h"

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

// The choice that most likely ends, or leads to a state that can.
uint32_t SurestChoice(const Model& model, uint32_t state, const std::vector<bool>& can_end) {
  std::pair<double, uint32_t> surest = {0, kNone};
  for (const uint32_t choice : model.Choices(state)) {
    double probability = model.Ends(choice) ? 1 : 0;
    for (const uint32_t branch : model.Branches(choice))
      probability += can_end[model.targets[branch]] ? model.probabilities[branch] : 0;
    if (probability > surest.first) surest = {probability, choice};
  }
  return surest.second;
}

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
  std::vector<bool> can_end(model.size());
  std::vector<uint32_t> found;
  const auto spread = [&](const JaggedArray<uint32_t>& predecessors, auto choose) {
    const auto consider = [&](uint32_t state) {
      const uint32_t choice = can_end[state] ? kNone : choose(state);
      if (choice == kNone) return;
      policy[state] = choice;
      can_end[state] = true;
      found.push_back(state);
    };
    for (const uint32_t state : model.States()) {
      for (const uint32_t choice : model.Choices(state)) {
        if (model.Ends(choice)) consider(state);
      }
    }
    for (size_t next = 0; next < found.size();) {
      for (const uint32_t state : predecessors[found[next++]]) consider(state);
    }
  };
  spread(Inverted<uint32_t>(SuccessorsUnder(model, policy), model.size()), [&](uint32_t state) {
    bool ends = model.Ends(policy[state]);
    for (const uint32_t branch : model.Branches(policy[state]))
      ends |= can_end[model.targets[branch]];
    return ends ? policy[state] : kNone;
  });
  // Likely branches come first, since a policy that relies on unlikely ones can take an age.
  for (const bool every_branch : {false, true}) {
    if (found.size() == model.size()) return std::nullopt;
    spread(Predecessors(model, every_branch),
           [&](uint32_t state) { return SurestChoice(model, state, can_end); });
  }
  if (found.size() == model.size()) return std::nullopt;
  return std::find(can_end.begin(), can_end.end(), false) - can_end.begin();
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
