// The solvers that visit states in an order of their own, and update values in place.
#include <cmath>

#include "services/inference/mdp/iteration.h"

namespace lyceum::mdp {
namespace {

// A loop that is left less often than this cannot be solved for.
constexpr double kLeastLeaving = 1e-15;

// The best choice of a state, with its loop back to itself solved for. A branch that `is_loop`
// counts as such a loop.
template <typename IsLoop>
void UpdateState(Iteration& iteration, uint32_t state, IsLoop is_loop) {
  const Model& model = iteration.model;
  const double* const values = iteration.values.data();
  double best = -HUGE_VAL;
  uint32_t best_choice = iteration.policy[state];
  for (const uint32_t choice : model.Choices(state)) {
    double onward = 0;
    double staying = 0;
    for (const uint32_t branch : model.Branches(choice)) {
      const uint32_t target = model.targets[branch];
      if (is_loop(target)) {
        staying += model.probabilities[branch];
      } else {
        onward += model.probabilities[branch] * values[target];
      }
    }
    double value = model.rewards[choice] + model.discount * onward;
    if (staying > 0) {
      const double leaving = 1 - model.discount * staying;
      if (leaving < kLeastLeaving) continue;
      value /= leaving;
    }
    best_choice = value > best ? choice : best_choice;
    best = std::max(best, value);
  }
  if (best == -HUGE_VAL) return;
  iteration.policy[state] = best_choice;
  iteration.values[state] = best;
}

// The policy's equations, with the states renumbered in order so that a sweep reads memory in
// order.
class PolicySweeps {
 public:
  PolicySweeps(const Model& model, std::span<const uint32_t> order)
      : model_(model),
        order_(order),
        rank_(order.size()),
        rows_(order.size()),
        values_(order.size()) {
    uint32_t terms = 0;
    for (uint32_t i = 0; i < order.size(); ++i) {
      rank_[order[i]] = i;
      uint32_t longest = 0;
      for (const uint32_t choice : model.Choices(order[i]))
        longest = std::max(longest, model.Branches(choice).size());
      rows_[i] = {0, terms += longest, UINT32_MAX};
    }
    targets_.resize(terms);
    weights_.resize(terms);
  }

  // Sweeps until no value changes by more than `enough`.
  void Run(Iteration& iteration, size_t sweeps, double enough) {
    for (uint32_t i = 0; i < order_.size(); ++i) {
      values_[i] = iteration.values[order_[i]];
      if (rows_[i].choice != iteration.policy[order_[i]]) SetRow(i, iteration.policy[order_[i]]);
    }
    // The states near the goals settle first, and the rest hardly affect them.
    uint32_t first = 0;
    for (size_t sweep = 0; sweep < sweeps && first < rows_.size(); ++sweep) {
      if (iteration.context.ShouldStop(targets_.size())) return;
      bool is_settled = true;
      for (uint32_t i = first; i < rows_.size(); i += kBlock) {
        const uint32_t end = std::min<size_t>(i + kBlock, rows_.size());
        is_settled &= Sweep(i, end) <= enough;
        if (is_settled) first = end;
      }
    }
    for (uint32_t i = 0; i < order_.size(); ++i) iteration.values[order_[i]] = values_[i];
  }

 private:
  static constexpr uint32_t kBlock = 512;

  // It has room for the longest choice of its state, so that it can be replaced alone.
  struct Row {
    double constant;
    uint32_t end;
    uint32_t choice;
  };

  uint32_t StartOf(uint32_t row) const { return row == 0 ? 0 : rows_[row - 1].end; }

  void SetRow(uint32_t row, uint32_t choice) {
    double staying = 0;
    for (const uint32_t branch : model_.Branches(choice))
      staying += model_.targets[branch] == order_[row] ? model_.probabilities[branch] : 0;
    const double leaving = 1 - model_.discount * staying;
    const bool solves_loop = leaving >= kLeastLeaving;
    const double scale = solves_loop ? 1 / leaving : 1;
    uint32_t term = StartOf(row);
    for (const uint32_t branch : model_.Branches(choice)) {
      if (solves_loop && model_.targets[branch] == order_[row]) continue;
      targets_[term] = rank_[model_.targets[branch]];
      weights_[term++] = model_.discount * model_.probabilities[branch] * scale;
    }
    for (; term < rows_[row].end; ++term) weights_[term] = 0;
    rows_[row] = {model_.rewards[choice] * scale, term, choice};
  }

  double Sweep(uint32_t first, uint32_t end) {
    double change = 0;
    uint32_t term = StartOf(first);
    for (uint32_t row = first; row < end; ++row) {
      double value = rows_[row].constant;
      for (; term < rows_[row].end; ++term) value += weights_[term] * values_[targets_[term]];
      change = std::max(change, std::abs(std::exchange(values_[row], value) - value));
    }
    return change;
  }

  const Model& model_;
  std::span<const uint32_t> order_;
  std::vector<uint32_t> rank_;
  std::vector<Row> rows_;
  std::vector<uint32_t> targets_;
  std::vector<double> weights_;
  std::vector<double> values_;
};

// The states in which ending, or staying for ever, beats wandering at the mean reward.
std::vector<uint32_t> Goals(const Model& model) {
  double total = 0;
  for (const double reward : model.rewards) total += reward;
  const double mean = total / model.choice_count();
  std::vector<uint32_t> goals;
  for (const uint32_t state : model.States()) {
    for (const uint32_t choice : model.Choices(state)) {
      if (!model.Stays(state, choice)) continue;
      const double share = model.Ends(choice) ? 1 - model.discount : 1;
      const double lead = model.rewards[choice] * share - mean;
      if (lead <= 0 && (model.discount < 1 || !model.Ends(choice))) continue;
      // Walking into a wall is no goal, where it pays no more than moving on.
      bool is_matched = false;
      for (const uint32_t other : model.Choices(state))
        is_matched |= !model.Stays(state, other) && model.rewards[other] >= model.rewards[choice];
      if (model.Ends(choice) || !is_matched) goals.push_back(state);
      break;
    }
  }
  return goals;
}

}  // namespace

JaggedArray<uint32_t> Predecessors(const Model& model, bool every_branch) {
  return JaggedArray<uint32_t>::Grouped(model.size(), [&](auto add) {
    for (const uint32_t state : model.States()) {
      for (const uint32_t choice : model.Choices(state)) {
        const double least = every_branch ? 0 : 0.9 / model.Branches(choice).size();
        for (const uint32_t branch : model.Branches(choice)) {
          if (model.probabilities[branch] >= least) add(model.targets[branch], state);
        }
      }
    }
  });
}

std::vector<uint32_t> OrderFromGoals(const Model& model) {
  std::vector<uint32_t> order = Goals(model);
  if (order.empty()) return order;
  const JaggedArray<uint32_t> predecessors = Predecessors(model, /*every_branch=*/false);
  std::vector<uint8_t> is_placed(model.size());
  for (const uint32_t goal : order) is_placed[goal] = 1;
  const auto place = [&](uint32_t state) {
    if (std::exchange(is_placed[state], 1) == 0) order.push_back(state);
  };
  uint32_t stray = 0;
  for (size_t i = 0; i < model.size(); ++i) {
    while (i == order.size()) place(stray++);
    for (const uint32_t state : predecessors[order[i]]) place(state);
  }
  return order;
}

void IterateInOrder(Iteration& iteration, std::span<const uint32_t> order) {
  constexpr size_t kSweeps = 10;
  // For a first guess, a state that has no value yet is worth as much as the one that leads to it.
  std::vector<uint8_t> has_value(order.size());
  for (const uint32_t state : order) {
    UpdateState(iteration, state, [&](uint32_t target) { return has_value[target] == 0; });
    has_value[state] = 1;
  }
  PolicySweeps sweeps(iteration.model, order);
  do {
    sweeps.Run(iteration, kSweeps, iteration.goal / 4);
  } while (iteration.Continues(iteration.UpdateAll().size()));
}

std::optional<std::vector<uint32_t>> BackwardOrder(const Model& model) {
  enum Mark : uint8_t { kNew, kOpen, kDone };
  const auto first_branch = [&](uint32_t s) {
    return model.first_branches[model.first_choices[s]];
  };
  std::vector<Mark> marks(model.size(), kNew);
  std::vector<std::pair<uint32_t, uint32_t>> path;  // States, each with its next branch.
  std::vector<uint32_t> order;
  const auto enter = [&](uint32_t state) {
    marks[state] = kOpen;
    path.emplace_back(state, first_branch(state));
  };
  for (const uint32_t root : model.States()) {
    if (marks[root] == kNew) enter(root);
    while (!path.empty()) {
      auto& [state, branch] = path.back();
      if (branch == first_branch(state + 1)) {
        marks[state] = kDone;
        order.push_back(state);
        path.pop_back();
        continue;
      }
      const uint32_t target = model.targets[branch++];
      if (marks[target] == kOpen && target != state) return std::nullopt;
      if (marks[target] == kNew) enter(target);
    }
  }
  return order;
}

void PassBackward(Iteration& iteration, std::span<const uint32_t> order) {
  for (const uint32_t state : order)
    UpdateState(iteration, state, [&](uint32_t target) { return target == state; });
  iteration.Continues(LargestSize(iteration.values));
  iteration.has_converged = true;
}

}  // namespace lyceum::mdp
