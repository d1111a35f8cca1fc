#include "services/inference/mdp/iteration.h"

#include <fmt/core.h>

#include <cmath>

namespace lyceum::mdp {
namespace {

std::string ValuesText(const Model& model, std::span<const double> values) {
  constexpr size_t kShown = 16;
  std::string text;
  for (size_t state = 0; state < values.size() && values.size() <= kShown; ++state)
    text += fmt::format("  {}={:.4g}", model.state_names[state], AsWritten(model, values[state]));
  return text;
}

// A copy of the policy's choices, so that sweeps read nothing else.
void CopyChoices(const Model& model, const Policy& policy, Model& copy) {
  copy.discount = model.discount;
  copy.rewards.resize(model.size());
  copy.first_branches.resize(model.size() + 1);
  for (const uint32_t state : model.States())
    copy.first_branches[state + 1] =
        copy.first_branches[state] + model.Branches(policy[state]).size();
  copy.targets.resize(copy.first_branches.back());
  copy.probabilities.resize(copy.first_branches.back());
  size_t next = 0;
  for (const uint32_t state : model.States()) {
    copy.rewards[state] = model.rewards[policy[state]];
    for (const uint32_t branch : model.Branches(policy[state])) {
      copy.targets[next] = model.targets[branch];
      copy.probabilities[next++] = model.probabilities[branch];
    }
  }
}

}  // namespace

double LargestSize(std::span<const double> values) {
  double largest = 0;
  for (const double value : values) largest = std::max(largest, std::abs(value));
  return largest;
}

Iteration::Iteration(const Model& given_model, double given_goal, Context& given_context)
    : model(given_model),
      goal(given_goal),
      context(given_context),
      may_stall(model.discount == 1),
      values(model.size()),
      policy(model.first_choices.begin(), model.first_choices.end() - 1) {}

Iteration::Change Iteration::UpdateAll() {
  Change change = {HUGE_VAL, -HUGE_VAL};
  spare.resize(values.size());
  for (const uint32_t state : model.States()) {
    double best = -HUGE_VAL;
    uint32_t best_choice = 0;
    for (const uint32_t choice : model.Choices(state)) {
      const double value = model.Backup(choice, values.data());
      best_choice = value > best ? choice : best_choice;
      best = std::max(best, value);
    }
    policy[state] = best_choice;
    spare[state] = best;
    change = {std::min(change.least, best - values[state]),
              std::max(change.most, best - values[state])};
  }
  values.swap(spare);
  return change;
}

bool Iteration::Continues(double residual) {
  // A value may need a pass for each step that it travels, and the residual is flat meanwhile.
  constexpr uint64_t kPatience = 100;
  ++passes;
  context.RecordStep([&] {
    return TraceStep{"iterate", 0, std::to_string(passes),
                     fmt::format("change {:.4g}{}", residual, ValuesText(model, values))};
  });
  context.ReportProgress(
      [&] { return Progress{"solving", {{"iteration", passes}, {"change", residual}}}; });
  if (passes == 1 || residual < residual_to_beat) {
    residual_to_beat = residual / 2;
    passes_to_beat_it = passes + kPatience;
  }
  has_converged = residual <= ReachableGoal();
  return context.SpendWork() && !has_converged &&
         !context.ShouldStop(model.targets.size() + model.size()) &&
         (!may_stall || passes < passes_to_beat_it);
}

void IterateValues(Iteration& iteration, size_t sweeps, bool extrapolates) {
  const Model& model = iteration.model;
  std::vector<double>& values = iteration.values;
  Model chosen;
  for (auto change = iteration.UpdateAll(); iteration.Continues(change.size());
       change = iteration.UpdateAll()) {
    if (sweeps > 0) CopyChoices(model, iteration.policy, chosen);
    // Sweeps that are much more exact than the policy is good are wasted.
    const double enough = std::max((change.most - change.least) / 100, iteration.goal / 2);
    for (size_t sweep = 0; sweep < sweeps; ++sweep) {
      if (iteration.context.ShouldStop(chosen.targets.size() + model.size())) return;
      change = {HUGE_VAL, -HUGE_VAL};
      for (const uint32_t state : model.States()) {
        const double value = iteration.spare[state] = chosen.Backup(state, values.data());
        change.least = std::min(change.least, value - values[state]);
        change.most = std::max(change.most, value - values[state]);
      }
      values.swap(iteration.spare);
      if (extrapolates && change.most - change.least < enough) break;
    }
    if (!extrapolates) continue;
    const double shift = (change.least + change.most) / 2 * model.discount / (1 - model.discount);
    for (double& value : values) value += shift;
  }
}

}  // namespace lyceum::mdp
