#include "services/inference/mdp/evaluation.h"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseLU>

#include "services/inference/mdp/iteration.h"

namespace lyceum::mdp {
namespace {

using Equations = Eigen::SparseMatrix<double, Eigen::RowMajor>;

Equations EquationsOf(const Model& model, const Policy& policy) {
  std::vector<Eigen::Triplet<double>> terms;
  for (const uint32_t state : model.States()) {
    // Summing what leaves keeps the digits that 1 less what stays would lose.
    double leaving = model.Ends(policy[state]) ? 1 : 1 - model.discount;
    for (const uint32_t branch : model.Branches(policy[state])) {
      if (model.targets[branch] == state) continue;
      const double weight = model.discount * model.probabilities[branch];
      terms.emplace_back(state, model.targets[branch], -weight);
      leaving += weight;
    }
    terms.emplace_back(state, state, leaving);
  }
  Equations equations(model.size(), model.size());
  equations.setFromTriplets(terms.begin(), terms.end());
  return equations;
}

}  // namespace

// Factoring suits small models and those like grids. Where any state may lead to any other it
// fills in, but just there iterating is quick.
bool PolicyEvaluator::Evaluate(const Policy& policy, std::span<const double> rewards, double goal,
                               std::span<double> values) {
  constexpr size_t kFewStates = 200;
  constexpr int kRestarts = 8;
  constexpr int kIterations = 40;
  const Equations equations = EquationsOf(model_, policy);
  const Eigen::Map<const Eigen::VectorXd> constants(rewards.data(), model_.size());
  Eigen::Map<Eigen::VectorXd> solution(values.data(), model_.size());
  Eigen::VectorXd residual = constants - equations * solution;
  const auto refine = [&](const auto& solver, int rounds) {
    for (int round = 0; round < rounds; ++round) {
      if (context_.ShouldStop(kIterations * equations.nonZeros())) return false;
      const Eigen::VectorXd correction = solver.solve(residual);
      if (!correction.allFinite()) return false;
      solution += correction;
      residual = constants - equations * solution;
      if (residual.lpNorm<Eigen::Infinity>() <= std::max(goal, RoundingOf(LargestSize(values)) / 2))
        return true;
    }
    return false;
  };
  if (model_.size() > kFewStates && !iterating_has_failed_) {
    Eigen::BiCGSTAB<Equations> iterating(equations);
    iterating.setMaxIterations(kIterations).setTolerance(1e-8);
    if (refine(iterating, kRestarts)) return true;
    iterating_has_failed_ = true;
  }
  if (context_.stopped()) return false;
  const Eigen::SparseLU<Eigen::SparseMatrix<double>> factors(equations);
  if (factors.info() != Eigen::Success) return false;
  solution.setZero();
  residual = constants;
  return refine(factors, kRestarts);
}

}  // namespace lyceum::mdp
