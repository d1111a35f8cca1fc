#include "services/planning/operations/operations.h"

#include <forward_list>

#include "services/core/input_limits.h"
#include "services/planning/operations/solve_reply.h"
#include "services/planning/pddl/reader.h"
#include "services/planning/pddl/step_definitions.h"
#include "services/planning/pddl/warnings.h"
#include "services/planning/registry.h"
#include "services/runtime/source.h"

namespace lyceum::planning {
namespace {

// A task with the sources that its positions point into.
struct TaskFiles {
  std::vector<SourceText> sources;
  Diagnostics diagnostics;
  pddl::Task task;
};

template <typename Request>
absl::StatusOr<TaskFiles> ReadFiles(const Request& request, pddl::Problem problem,
                                    Context& context) {
  TaskFiles files;
  LYCEUM_ASSIGN_OR_RETURN(files.sources.emplace_back(),
                          LoadSource(request.domain(), "domain", context));
  if (request.has_problem()) {
    LYCEUM_ASSIGN_OR_RETURN(files.sources.emplace_back(),
                            LoadSource(request.problem(), "problem", context));
  }
  if (!context.stopped())
    files.task = pddl::ReadTask(files.sources, problem, files.diagnostics, context);
  return files;
}

template <typename Request>
FinalState FinalStateOf(const Request& request) {
  return request.include_final_state() ? FinalState::kInclude : FinalState::kOmit;
}

void AddDiagnostics(const Diagnostics& diagnostics,
                    google::protobuf::RepeatedPtrField<v1::Diagnostic>& field) {
  for (const Diagnostic& diagnostic : diagnostics.Sorted()) field.Add(ToProto(diagnostic));
}

}  // namespace

absl::StatusOr<v1::SolveResponse> SolveOperation(const v1::SolveRequest& request,
                                                 Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Method method,
      Method::Choose({.planner = request.planner(),
                      .heuristic = request.heuristic(),
                      .optimal = request.optimal(),
                      .options = {request.options().begin(), request.options().end()}}));
  LYCEUM_ASSIGN_OR_RETURN(TaskFiles files, ReadFiles(request, pddl::Problem::kRequired, context));
  if (context.stopped()) return Stopped<v1::SolveResponse>(context);
  LYCEUM_RETURN_IF_ERROR(files.diagnostics.ToStatus("INVALID_PDDL"));

  const auto reply_for = [&](const Solution& found) {
    v1::SolveResponse made = ToReply(found);
    made.set_planner(std::string(method.planner->description.name));
    made.set_unit_cost(!files.task.metric);
    made.set_maximized(files.task.metric && files.task.metric->is_maximized);
    return made;
  };
  Extras extras{.times = request.include_times()};
  if (context.wants_drafts()) {
    extras.on_draft = [&](const Solution& found) {
      v1::SolveResponse draft = reply_for(found);
      draft.clear_outcome();
      context.ReportDraft(draft.SerializeAsString());
    };
  }
  LYCEUM_ASSIGN_OR_RETURN(const Solution solution,
                          Solve(files.task, method, FinalStateOf(request), context, extras));
  v1::SolveResponse reply = reply_for(solution);
  if (request.include_definitions()) {
    auto step = reply.mutable_plan()->begin();
    for (std::string& text : pddl::StepDefinitions(files.sources, solution.plan, kMebibyte))
      (step++)->set_definition(std::move(text));
  }
  // An unsolvable task is often a mistake, which these may point to.
  const auto warn =
      solution.outcome == Outcome::kUnsolvable ? pddl::AddWarnings : pddl::WarnOfIgnoredCosts;
  warn(files.task, files.diagnostics);
  AddDiagnostics(files.diagnostics, *reply.mutable_warnings());
  return reply;
}

absl::StatusOr<v1::ValidateResponse> ValidateOperation(const v1::ValidateRequest& request,
                                                       Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(TaskFiles files, ReadFiles(request, pddl::Problem::kRequired, context));
  LYCEUM_ASSIGN_OR_RETURN(const SourceText plan_file, LoadSource(request.plan(), "plan", context));
  Diagnostics plan_diagnostics;
  const pddl::Plan plan = pddl::ReadPlan(plan_file, plan_diagnostics, context);
  if (context.stopped()) return Stopped<v1::ValidateResponse>(context);
  LYCEUM_RETURN_IF_ERROR(files.diagnostics.ToStatus("INVALID_PDDL"));
  LYCEUM_RETURN_IF_ERROR(plan_diagnostics.ToStatus("UNREADABLE_PLAN"));

  const Verdict verdict = Validate(files.task, plan, FinalStateOf(request), context);
  if (context.stopped()) return Stopped<v1::ValidateResponse>(context);
  v1::ValidateResponse reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  reply.set_valid(verdict.is_valid);
  if (verdict.is_valid) reply.set_cost(verdict.cost);
  reply.set_steps(plan.size());
  reply.set_failed_step(verdict.failed_step);
  reply.set_false_condition(verdict.false_condition);
  reply.set_explanation(verdict.explanation);
  reply.mutable_final_state()->Assign(verdict.final_state.begin(), verdict.final_state.end());
  return reply;
}

absl::StatusOr<v1::CheckResponse> CheckOperation(const v1::CheckRequest& request,
                                                 Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(TaskFiles files, ReadFiles(request, pddl::Problem::kOptional, context));
  if (context.stopped()) return Stopped<v1::CheckResponse>(context);
  v1::CheckResponse reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  reply.set_valid(!files.diagnostics.has_errors());
  if (reply.valid()) pddl::AddWarnings(files.task, files.diagnostics);
  AddDiagnostics(files.diagnostics, *reply.mutable_diagnostics());
  return reply;
}

void Register(Registry& registry) {
  registry.Add(SolveOperation, AlwaysHeavy<v1::SolveRequest>);
  registry.Add(ValidateOperation, InteractiveIfSmall<v1::ValidateRequest>);
  registry.Add(CheckOperation, InteractiveIfSmall<v1::CheckRequest>);
  const auto offer = [&](const char* kind, Description description, const std::string& features) {
    static std::forward_list<std::string> texts;
    description.help = texts.emplace_front(description.help).append(" ").append(features);
    registry.Offer(kind, description);
  };
  for (const PlannerEntry& entry : Planners())
    offer("planner", entry.description, AcceptedFeatures(entry.needs_strips, entry.is_optimal));
  for (const HeuristicEntry& entry : Heuristics()) {
    entry.needs_strips ? offer("heuristic", entry.description, AcceptedFeatures(true, false))
                       : registry.Offer("heuristic", entry.description);
  }
}

}  // namespace lyceum::planning
