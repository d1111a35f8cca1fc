#include <fmt/core.h>

#include <cmath>

#include "lyceum/v1/mdp.pb.h"
#include "services/inference/mdp/formats.h"
#include "services/inference/mdp/solver.h"
#include "services/inference/operations/operations.h"
#include "services/inference/reinforcement/episodes.h"
#include "services/runtime/running.h"
#include "services/runtime/source.h"

namespace lyceum::mdp {
namespace {

template <typename Entry>
struct Task {
  const Entry* method;
  OptionValues options;
  Model model;
};

template <typename Entry, typename Request>
absl::StatusOr<Task<Entry>> ReadTask(const Request& request, const std::vector<Entry>& entries,
                                     std::string_view kind, const std::string& name,
                                     Context& context) {
  Task<Entry> task = {entries.data()};
  if (!name.empty()) {
    LYCEUM_ASSIGN_OR_RETURN(task.method, FindByName(entries, kind, name));
  }
  const OptionTexts options(request.options().begin(), request.options().end());
  LYCEUM_ASSIGN_OR_RETURN(task.options, OptionValues::Parse(task.method->description, options));
  LYCEUM_ASSIGN_OR_RETURN(const SourceText text, LoadSource(request.model(), "model", context));
  if (context.stopped()) return task;
  const auto discount = request.has_discount() ? std::optional(request.discount()) : std::nullopt;
  LYCEUM_ASSIGN_OR_RETURN(task.model, ReadModel(text, discount, context));
  return task;
}

v1::MdpPolicy ToPolicy(const Model& model, const Policy& policy, std::span<const double> values) {
  v1::MdpPolicy copy;
  copy.mutable_states()->Assign(model.state_names.begin(), model.state_names.end());
  copy.mutable_actions()->Assign(model.action_names.begin(), model.action_names.end());
  for (const uint32_t choice : policy) copy.add_choices(model.actions[choice]);
  for (const double value : values) copy.add_values(AsWritten(model, value));
  copy.set_costs(model.costs);
  copy.set_discount(model.discount);
  copy.set_columns(model.grid.columns);
  copy.mutable_cells()->Assign(model.grid.cells.begin(), model.grid.cells.end());
  return copy;
}

absl::StatusOr<v1::SolveMdpResponse> SolveMdp(const v1::SolveMdpRequest& request,
                                              Context& context) {
  const double tolerance = request.tolerance() == 0 ? kDefaultTolerance : request.tolerance();
  if (!std::isfinite(tolerance) || tolerance < 0)
    return BadInput("OUT_OF_RANGE", "the tolerance must be a finite number above 0");
  LYCEUM_ASSIGN_OR_RETURN(const auto task,
                          ReadTask(request, Solvers(), "solver", request.solver(), context));
  if (context.stopped()) return Stopped<v1::SolveMdpResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(const Solution solution,
                          Solve(task.model, *task.method, task.options, tolerance, context));
  v1::SolveMdpResponse reply;
  reply.set_outcome(ToProto(solution.outcome));
  if (solution.outcome == Outcome::kSolved)
    *reply.mutable_policy() = ToPolicy(task.model, solution.policy, solution.values);
  reply.set_residual(solution.residual);
  reply.set_error_bound(solution.error_bound);
  reply.set_iterations(solution.iterations);
  reply.set_explanation(solution.explanation);
  reply.mutable_notes()->Assign(task.model.notes.begin(), task.model.notes.end());
  if (solution.error_bound > tolerance)
    reply.add_notes(fmt::format(
        "the tolerance of {} was missed: rounding allows no smaller bound for values this large",
        tolerance));
  return reply;
}

absl::StatusOr<v1::LearnMdpResponse> LearnMdp(const v1::LearnMdpRequest& request,
                                              Context& context) {
  const uint32_t episodes = request.episodes() == 0 ? 10'000 : request.episodes();
  if (episodes > 1'000'000'000) return BadInput("OUT_OF_RANGE", "at most 1000000000 episodes");
  LYCEUM_ASSIGN_OR_RETURN(const auto task,
                          ReadTask(request, Learners(), "learner", request.learner(), context));
  if (context.stopped()) return Stopped<v1::LearnMdpResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(const Learned learned,
                          Learn(task.model, *task.method, task.options, episodes, context));
  v1::LearnMdpResponse reply;
  reply.set_outcome(OutcomeSoFar(context));
  if (!learned.policy.empty())
    *reply.mutable_policy() = ToPolicy(task.model, learned.policy, learned.values);
  for (const CurvePoint& point : learned.curve) {
    v1::LearnMdpResponse::Point& copy = *reply.add_curve();
    copy.set_episodes(point.episodes);
    copy.set_steps(point.steps);
    copy.set_mean_return(AsWritten(task.model, point.mean_return));
    if (point.value_error) copy.set_value_error(*point.value_error);
  }
  if (learned.optimal_states) reply.set_optimal_states(*learned.optimal_states);
  reply.mutable_notes()->Assign(task.model.notes.begin(), task.model.notes.end());
  if (!learned.divergence.empty()) {
    reply.set_outcome(v1::OUTCOME_UNSOLVABLE);
    reply.add_notes(fmt::format("the model diverges: {}", learned.divergence));
  }
  return reply;
}

}  // namespace
}  // namespace lyceum::mdp

namespace lyceum::inference {

void RegisterMdps(Registry& registry) {
  // A short file can describe a huge model, and factoring a matrix cannot be interrupted.
  registry.Add(mdp::SolveMdp, AlwaysHeavy<v1::SolveMdpRequest>);
  registry.Add(mdp::LearnMdp, AlwaysHeavy<v1::LearnMdpRequest>);
  for (const auto& entry : mdp::Solvers()) registry.Offer("mdp-solver", entry.description);
  for (const auto& entry : mdp::Learners()) registry.Offer("mdp-learner", entry.description);
}

}  // namespace lyceum::inference
