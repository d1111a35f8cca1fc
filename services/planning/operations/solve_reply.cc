#include "services/planning/operations/solve_reply.h"

#include <fmt/core.h>

#include "absl/strings/escaping.h"
#include "services/planning/parallel/schedule.h"
#include "services/runtime/messages.h"

namespace lyceum::planning {
namespace {

std::string Drawing(const PartialOrder& order, const pddl::Plan& plan) {
  std::string text = "digraph plan {\n  rankdir=LR;\n  node [shape=box];\n";
  for (size_t step = 0; step <= plan.size() + 1; ++step) {
    const std::string end = step == 0 ? "start" : "finish";
    const std::string name = step == 0 || step > plan.size() ? end : plan[step - 1].ToString();
    text += fmt::format("  {} [label=\"{}\"];\n", step, absl::Utf8SafeCEscape(name));
  }
  for (const auto& [from, to, fact] : order.links) {
    text += fmt::format("  {} -> {} [label=\"{}\"{}];\n", from, to, absl::Utf8SafeCEscape(fact),
                        fact.empty() ? ", style=dashed" : "");
  }
  return text + "}\n";
}

v1::PartialOrder ToProto(const PartialOrder& order, const pddl::Plan& plan) {
  v1::PartialOrder copy;
  for (const auto& [from, to, fact] : order.links) {
    v1::PartialOrder::Link& link = *copy.add_links();
    link.set_earlier(from);
    link.set_later(to);
    link.set_fact(fact);
  }
  copy.set_linearisations(order.linearisations);
  copy.set_graphviz(Drawing(order, plan));
  return copy;
}

}  // namespace

v1::SolveResponse ToReply(const Solution& solution) {
  v1::SolveResponse reply;
  reply.set_outcome(ToProto(solution.outcome));
  for (const pddl::PlanStep& step : solution.plan) {
    v1::SolveResponse::Step& copy = *reply.add_plan();
    copy.set_action(step.action);
    copy.mutable_arguments()->Assign(step.arguments.begin(), step.arguments.end());
  }
  reply.set_cost(solution.verdict.cost);
  if (solution.lower_bound) reply.set_lower_bound(*solution.lower_bound);
  reply.set_explanation(solution.explanation);
  reply.mutable_final_state()->Assign(solution.verdict.final_state.begin(),
                                      solution.verdict.final_state.end());
  v1::SolveResponse::Statistics& statistics = *reply.mutable_statistics();
  statistics.set_facts(solution.facts);
  statistics.set_actions(solution.actions);
  statistics.set_states(solution.statistics.states);
  statistics.set_generated(solution.statistics.generated);
  statistics.set_dead_ends(solution.statistics.dead_ends);
  if (solution.times) {
    reply.set_makespan(Makespan(*solution.times));
    for (int i = 0; i < reply.plan_size(); ++i)
      reply.mutable_plan(i)->set_time((*solution.times)[i]);
  }
  if (solution.partial_order)
    *reply.mutable_partial_order() = ToProto(*solution.partial_order, solution.plan);
  return reply;
}

}  // namespace lyceum::planning
