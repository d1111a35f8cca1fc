#include "services/inference/mdp/solver.h"

#include <fmt/core.h>

#include "services/inference/mdp/checker.h"
#include "services/inference/mdp/evaluation.h"
#include "services/inference/mdp/undiscounted.h"
#include "services/inference/reading/names.h"

namespace lyceum::mdp {
namespace {

constexpr OptionSpec kSweeps = {
    .name = "sweeps", .help = "Updates under each policy", .default_value = 20, .max = 1'000'000};

absl::Status Automatic(Iteration& iteration, const OptionValues& /*options*/) {
  constexpr size_t kMostSweeps = 30;
  const Model& model = iteration.model;
  iteration.may_stall = true;
  if (const auto backward = BackwardOrder(model)) {
    PassBackward(iteration, *backward);
  } else if (const std::vector<uint32_t> order = OrderFromGoals(model); !order.empty()) {
    IterateInOrder(iteration, order);
  } else {
    const bool can_end =
        std::ranges::adjacent_find(model.first_branches) != model.first_branches.end();
    IterateValues(iteration, kMostSweeps, /*extrapolates=*/model.discount < 1 && !can_end);
  }
  return absl::OkStatus();
}

absl::Status ValueIteration(Iteration& iteration, const OptionValues& /*options*/) {
  IterateValues(iteration, 0, /*extrapolates=*/false);
  return absl::OkStatus();
}

absl::Status PolicyIteration(Iteration& /*iteration*/, const OptionValues& /*options*/) {
  return absl::OkStatus();
}

absl::Status ModifiedPolicyIteration(Iteration& iteration, const OptionValues& options) {
  IterateValues(iteration, options.Get(kSweeps), /*extrapolates=*/false);
  return absl::OkStatus();
}

absl::Status Backward(Iteration& iteration, const OptionValues& /*options*/) {
  const auto order = BackwardOrder(iteration.model);
  if (!order) return BadInput("CYCLIC_MODEL", "the model has a cycle, so it needs another solver");
  PassBackward(iteration, *order);
  return absl::OkStatus();
}

// Policy iteration has the last word at discount 1, where a small residual proves nothing alone.
// Returns the most steps that an episode is expected to take, or nothing if there is no answer.
std::optional<double> FinishUndiscounted(Iteration& iteration, double tolerance) {
  const Model& model = iteration.model;
  if (iteration.passes > 0)
    MakeGreedyAndProper(model, iteration.values, iteration.ReachableGoal() / 2, iteration.policy);
  PolicyEvaluator evaluator(model, iteration.context);
  const std::vector<double> ones(model.size(), 1);
  std::vector<double> steps(model.size());
  while (true) {
    IteratePolicies(iteration);
    if (!iteration.has_converged || !evaluator.Evaluate(iteration.policy, ones, 1e-3, steps))
      return std::nullopt;
    const double horizon = LargestSize(steps) * 1.01;
    if (2 * iteration.goal * horizon <= tolerance) return horizon;
    iteration.goal = tolerance / horizon / 4;
  }
}

Solution Unsolvable(std::string explanation) {
  return {.outcome = Outcome::kUnsolvable, .explanation = std::move(explanation)};
}

}  // namespace

const std::vector<SolverEntry>& Solvers() {
  static const std::vector<SolverEntry> solvers = {
      {{"auto",
        "One backward pass if that will do; otherwise modified policy iteration, in place and "
        "outward from the goals if there are any"},
       Automatic},
      {{"value-iteration", "Updates all values at once, starting from zero"}, ValueIteration},
      {{"policy-iteration", "Solves each policy's equations, and improves it until none is better"},
       PolicyIteration},
      {{"modified-policy-iteration", "Evaluates each policy by a few updates only", {kSweeps}},
       ModifiedPolicyIteration},
      {{"backward", "One pass, for a model whose only cycles lead from a state straight to itself"},
       Backward},
  };
  return solvers;
}

absl::StatusOr<Solution> Solve(const Model& model, const SolverEntry& solver,
                               const OptionValues& options, double tolerance, Context& context) {
  const bool is_discounted = model.discount < 1;
  const RestingModel resting(model);
  // Without a discount the goal is a first guess, small enough to notice a loop that gains.
  const double goal = is_discounted ? tolerance * (1 - model.discount) * 0.75
                                    : std::min(tolerance / 1e4, LargestSize(model.rewards) / 1e10);
  Iteration iteration(resting.model(), goal, context);
  const auto name = [&](uint32_t state) { return Quoted(model.state_names[state]); };
  if (!is_discounted) {
    if (const std::optional<uint32_t> stuck = MakeProper(iteration.model, iteration.policy)) {
      return Unsolvable(fmt::format("from state {} no policy ends, and the {} never stop",
                                    name(*stuck), model.costs ? "costs" : "rewards"));
    }
  }
  LYCEUM_RETURN_IF_ERROR(solver.run(iteration, options));
  std::optional<double> horizon;
  if (!is_discounted && !context.stopped()) horizon = FinishUndiscounted(iteration, tolerance);
  if (is_discounted && !context.stopped()) {
    if (!iteration.has_converged) IteratePolicies(iteration);
    if (iteration.has_converged) horizon = 1 / (1 - model.discount);
  }
  if (context.stopped())
    return Solution{.outcome = context.stop_reason(), .iterations = iteration.passes};
  if (iteration.unbounded_state) {
    return Unsolvable(fmt::format("a loop through state {} gains without bound",
                                  name(*iteration.unbounded_state)));
  }
  if (!horizon) {
    return Solution{.outcome = Outcome::kGaveUp,
                    .explanation = "a policy's equations are beyond double precision"};
  }
  Solution solution{.policy = resting.InOriginal(iteration.policy), .iterations = iteration.passes};
  const double rounding = RoundingOf(LargestSize(iteration.values));
  LYCEUM_ASSIGN_OR_RETURN(solution.residual,
                          CheckedResidual(model, iteration.values, solution.policy,
                                          1.3 * iteration.goal + 10 * rounding));
  solution.error_bound = (solution.residual + rounding / 20) * *horizon;
  solution.values = std::move(iteration.values);
  return solution;
}

}  // namespace lyceum::mdp
