// Best-first search over partial plans (McAllester and Rosenblitt 1991). Each expansion mends one
// flaw in every way: a threat if there is one, and otherwise the open condition that leaves the
// least choice.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "services/planning/heuristics/planning_graph.h"
#include "services/planning/textbook/partial_plan.h"
#include "services/planning/textbook/planners.h"

namespace lyceum::planning {
namespace {

using Step = PartialPlan::Step;

class PartialOrderSearch {
 public:
  PartialOrderSearch(AnalysedTask& task, SearchStatistics& statistics)
      : task_(task.task()), context_(task.context()), statistics_(statistics), graph_(task) {
    graph_.Reset(task.initial_state());
    while (graph_.Extend()) continue;
  }

  SearchResult Run() {
    PartialPlan empty;
    for (const FactId goal : task_.goal) empty.open.push_back({goal, PartialPlan::kFinish});
    if (graph_.LevelOf(task_.goal) != PlanningGraph::kNever) Open(std::move(empty), {});
    while (!open_.empty() && !context_.stopped()) {
      Node node = std::move(open_.extract(open_.begin()).mapped());
      if (!node.change.kind.empty()) context_.RecordStep([&] { return node.change; });
      depth_ = node.change.depth + 1;
      if (MendThreat(node.plan)) continue;
      if (node.plan.open.empty()) return node.plan.ToResult(task_, context_);
      MendOpenCondition(std::move(node.plan));
      context_.ReportProgress([&] {
        return Progress{"searching", {{"partial plans", static_cast<double>(statistics_.states)}}};
      });
    }
    if (was_cut_short_ && !context_.stopped()) return {Outcome::kGaveUp};
    return SearchResult::WithoutPlan(context_);
  }

 private:
  struct Node {
    PartialPlan plan;
    TraceStep change;  // That led to it. Empty unless there is a trace.
  };

  std::string NameOf(const PartialPlan& plan, Step step) const {
    if (plan.actions[step].valid()) return task_.Spell(plan.actions[step]);
    return step == PartialPlan::kStart ? "start" : "finish";
  }

  TraceStep Change(const char* kind, const PartialPlan& plan, Step subject,
                   const PartialPlan::Link& link) const {
    if (!context_.wants_trace()) return {};
    return {kind, depth_, NameOf(plan, subject),
            fmt::format("{} gives {} to {}", NameOf(plan, link.producer),
                        task_.Spell(link.need.fact), NameOf(plan, link.need.consumer))};
  }

  std::vector<Step> ProducersFor(const PartialPlan& plan, PartialPlan::Need need) const {
    std::vector<Step> producers;
    for (size_t step = 0; step < plan.actions.size(); ++step) {
      const ActionId action = plan.actions[step];
      const bool gives = action.valid()
                             ? Contains(graph_.strips().adds[action], need.fact)
                             : step == PartialPlan::kStart && graph_.LevelOf(need.fact) == 0;
      if (gives && plan.MayPrecede(step, need.consumer)) producers.push_back(step);
    }
    return producers;
  }

  // A condition that no step can give yet costs its level.
  void Open(PartialPlan plan, TraceStep change) {
    context_.ShouldStop(200 + 5 * plan.open.size() * plan.actions.size());
    if (!context_.SpendWork()) return;
    uint64_t estimate = 0;
    for (const PartialPlan::Need need : plan.open)
      estimate += ProducersFor(plan, need).empty() ? graph_.LevelOf(need.fact) : 0;
    const std::tuple key(plan.actions.size() + estimate, plan.open.size(), ~++statistics_.states);
    open_.emplace(key, Node{std::move(plan), std::move(change)});
  }

  // False if there is none.
  bool MendThreat(const PartialPlan& plan) {
    context_.ShouldStop(3 * plan.links.size() * plan.actions.size());
    for (const PartialPlan::Link& link : plan.links) {
      const Step consumer = link.need.consumer;
      for (size_t step = 0; step < plan.actions.size(); ++step) {
        if (!plan.actions[step].valid() || !plan.MayPrecede(link.producer, step) ||
            !plan.MayPrecede(step, consumer) ||
            !Contains(graph_.strips().deletes[plan.actions[step]], link.need.fact))
          continue;
        context_.RecordStep([&] { return Change("threat", plan, step, link); });
        const auto mend = [&](const char* kind, Step first, Step second) {
          if (!plan.MayPrecede(first, second)) return;
          PartialPlan ordered = plan;
          ordered.Order(first, second);
          Open(std::move(ordered), Change(kind, plan, step, link));
        };
        mend("demote", step, link.producer);
        mend("promote", consumer, step);
        return true;
      }
    }
    return false;
  }

  void MendOpenCondition(PartialPlan plan) {
    const auto chosen = std::ranges::min_element(plan.open, {}, [&](PartialPlan::Need need) {
      return ProducersFor(plan, need).size() + graph_.strips().adders[need.fact].size();
    });
    const PartialPlan::Need need = *chosen;
    plan.open.erase(chosen);
    const auto link = [&](const char* kind, PartialPlan linked, Step producer) {
      linked.Order(producer, need.consumer);
      TraceStep change = Change(kind, linked, producer, linked.links.emplace_back(producer, need));
      Open(std::move(linked), std::move(change));
    };
    for (const ActionId action : graph_.strips().adders[need.fact]) {
      if (graph_.LevelOf(action) == PlanningGraph::kNever) continue;
      was_cut_short_ |= plan.actions.size() == PartialPlan::kMostSteps;
      if (plan.actions.size() == PartialPlan::kMostSteps) break;
      PartialPlan longer = plan;
      const Step step = longer.Add(action, task_.actions.conditions[action]);
      link("add", std::move(longer), step);
    }
    for (const Step producer : ProducersFor(plan, need)) link("reuse", plan, producer);
  }

  const GroundTask& task_;
  Context& context_;
  SearchStatistics& statistics_;
  PlanningGraph graph_;
  // By steps with the estimate, then by open conditions, then the newest.
  std::map<std::tuple<uint64_t, size_t, uint64_t>, Node> open_;
  uint32_t depth_ = 0;
  bool was_cut_short_ = false;
};

}  // namespace

PlannerEntry PartialOrderPlanner() {
  return {.description = {"partial-order",
                          "Adds steps, causal links and orderings until no flaw is left, for plans "
                          "of up to 62 steps. On most unsolvable tasks it runs until its limit."},
          .is_complete = false,
          .needs_strips = true,
          .search = [](const SearchRequest& request) {
            AnalysedTask task(request.task, std::nullopt, request.context);
            return PartialOrderSearch(task, request.statistics).Run();
          }};
}

}  // namespace lyceum::planning
