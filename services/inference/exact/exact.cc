#include "services/inference/exact/exact.h"

#include <fmt/core.h>

#include <cmath>
#include <optional>

#include "services/core/input_limits.h"
#include "services/inference/exact/planner.h"

namespace lyceum::inference {
namespace {

std::string Alternative(const Network& network, const Query& query) {
  if (query.kind == Query::Kind::kExplanation) return "observe more variables";
  if (network.is_markov && query.kind == Query::Kind::kEvidence) return "observe more variables";
  return fmt::format("estimate it with the algorithm {}",
                     network.is_markov ? "gibbs" : "likelihood-weighting");
}

std::optional<Answer> Refusal(const Network& network, const Query& query, const PlanStep& step,
                              Context& context) {
  const JunctionTree& tree = *step.tree;
  if (context.stopped()) return Answer{.outcome = context.stop_reason()};
  if (!tree.is_feasible()) {
    return Answer{.outcome = Outcome::kGaveUp,
                  .remark = fmt::format("an exact answer needs tables of over {:g} cells; {}",
                                        kHopelessCells, Alternative(network, query)),
                  .cells = tree.cells()};
  }
  const double bytes = Propagation::MemoryBytes(tree, step.wanted) +
                       sizeof(double) * network.CellsOver(tree.shape().kept);
  if (bytes <= static_cast<double>(context.memory_bytes())) return std::nullopt;
  return Answer{
      .outcome = Outcome::kOutOfMemory,
      .remark = fmt::format("an exact answer needs {:.0f} MB for tables of {:.3g} cells, and the "
                            "limit is {} MB; raise it, or {}",
                            std::ceil(bytes / kMebibyte), tree.cells(),
                            context.memory_bytes() / kMebibyte, Alternative(network, query)),
      .cells = tree.cells()};
}

// Adds the step's results to `answer`, and its posteriors in the step's order.
void Run(const Network& network, const Query& query, const Domains& domains, const PlanStep& step,
         Answer& answer, Context& context) {
  Propagation propagation(*step.tree, step.wanted);
  const double log_probability =
      query.kind == Query::Kind::kExplanation
          ? propagation.Explain(network, domains, answer.explanation, context)
          : propagation.Run(network, domains, context);
  if (context.stopped() || log_probability == kLogZero) {
    answer = context.stopped() ? Answer{.outcome = context.stop_reason()} : ImpossibleEvidence();
    return;
  }
  answer.cells += step.tree->cells();
  if (query.kind == Query::Kind::kEvidence || query.kind == Query::Kind::kExplanation) {
    answer.log_probability = log_probability;
  }
  if (step.wanted.joint) answer.posteriors.push_back(propagation.Joint(network, domains));
  for (const VariableId target : step.wanted.marginals) {
    answer.posteriors.push_back(propagation.Marginal(network, domains, target));
  }
}

Answer RunAll(const Network& network, const Query& query, const Domains& domains,
              const std::vector<PlanStep>& steps, Context& context) {
  for (const PlanStep& step : steps) {
    if (std::optional<Answer> refusal = Refusal(network, query, step, context)) return *refusal;
  }
  Answer answer;
  for (size_t i = 0; i < steps.size() && answer.outcome == Outcome::kSolved; ++i) {
    Run(network, query, domains, steps[i], answer, context);
  }
  if (steps.size() > 1 && answer.outcome == Outcome::kSolved) {
    std::vector<Factor> by_variable(network.size());
    for (Factor& each : answer.posteriors) std::swap(by_variable[each.variables[0]], each);
    for (size_t i = 0; i < query.targets.size(); ++i) {
      answer.posteriors[i] = std::move(by_variable[query.targets[i]]);
    }
  }
  return answer;
}

}  // namespace

Answer AnswerByJunctionTree(const CompiledNetwork& compiled, const Query& query, Context& context) {
  QueryPlanner planner(compiled, query, Ordering::kSearch, context);
  if (!planner.DropImpossibleStates()) return ImpossibleEvidence();
  return RunAll(compiled.network(), query, planner.domains(), planner.Cheapest(), context);
}

Answer AnswerByElimination(const CompiledNetwork& compiled, const Query& query, Ordering ordering,
                           Context& context) {
  const Network& network = compiled.network();
  QueryPlanner planner(compiled, query, ordering, context);
  const std::vector<std::vector<VariableId>> scopes = PosteriorScopes(query);
  if (scopes.empty()) return RunAll(network, query, planner.domains(), planner.Cheapest(), context);
  Answer answer;
  for (size_t i = 0; i < scopes.size() && answer.outcome == Outcome::kSolved; ++i) {
    const PlanStep step = planner.ForPosterior(scopes[i], i == 0);
    if (std::optional<Answer> refusal = Refusal(network, query, step, context)) return *refusal;
    context.RecordStep([&] {
      return TraceStep{
          "query", 0, scopes[i].size() == 1 ? network.variables[scopes[i][0]].name : "the targets",
          fmt::format("needs {} of {} tables", step.tree->tables().size(), network.tables.size())};
    });
    Run(network, query, planner.domains(), step, answer, context);
  }
  return answer;
}

}  // namespace lyceum::inference
