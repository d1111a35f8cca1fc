// Searches backwards over sets of subgoals. All are measured from the initial state, so one
// planning graph serves them all (Nguyen and Kambhampati 2000).
#include <fmt/core.h>

#include <algorithm>
#include <queue>

#include "services/core/row_interner.h"
#include "services/planning/heuristics/planning_graph.h"
#include "services/planning/textbook/planners.h"

namespace lyceum::planning {
namespace {

class Regression {
 public:
  Regression(AnalysedTask& task, SearchStatistics& statistics)
      : task_(task.task()), context_(task.context()), statistics_(statistics), graph_(task) {
    graph_.Reset(task.initial_state());
    while (graph_.Extend()) continue;
  }

  SearchResult Run() {
    if (!context_.stopped()) Visit(task_.goal, {});
    while (!open_.empty() && !context_.stopped()) {
      const uint32_t id = std::get<2>(open_.top());
      open_.pop();
      const std::vector<FactId> goals(sets_[id].begin(), sets_[id].end());
      if (graph_.LevelOf(goals) == 0) return PlanFrom(id);
      Record("expand", goals, steps_[id]);
      std::vector<ActionId> relevant;
      for (const FactId goal : goals)
        std::ranges::copy(graph_.strips().adders[goal], std::back_inserter(relevant));
      SortUnique(relevant);
      for (const ActionId action : relevant) Regress(goals, {id, action, steps_[id].depth + 1});
      context_.ReportProgress(
          [&] { return Progress{"searching", {{"states", static_cast<double>(sets_.size())}}}; });
    }
    return SearchResult::WithoutPlan(context_);
  }

 private:
  struct Step {
    uint32_t later = 0;  // The set that the action then achieves.
    ActionId action;
    uint32_t depth = 0;
  };
  using Entry = std::tuple<uint64_t, uint64_t, uint32_t>;

  void Regress(Facts goals, Step step) {
    const StripsTask& strips = graph_.strips();
    if (context_.ShouldStop(goals.size() * goals.size()) ||
        std::ranges::find_first_of(goals, strips.deletes[step.action]) != goals.end())
      return;
    std::vector<FactId> before;
    std::ranges::set_difference(goals, strips.adds[step.action], std::back_inserter(before));
    std::ranges::copy(strips.conditions[step.action], std::back_inserter(before));
    ++statistics_.generated;
    Visit(std::move(before), step);
  }

  void Visit(std::vector<FactId> goals, Step step) {
    SortUnique(goals);
    const Level together = graph_.LevelOf(goals);
    if (together == PlanningGraph::kNever) {
      ++statistics_.dead_ends;
      return Record("prune", goals, step);
    }
    const auto [id, is_new] = sets_.Intern(goals);
    if (!is_new || !context_.SpendWork()) return;
    ++statistics_.states;
    steps_.push_back(step);
    // The sum of the levels, and what having them together takes beyond the highest.
    uint64_t sum = 0;
    Level highest = 0;
    for (const FactId goal : goals) {
      sum += graph_.LevelOf(goal);
      highest = std::max(highest, graph_.LevelOf(goal));
    }
    const uint64_t estimate = sum + together - highest;
    open_.emplace(step.depth + estimate, estimate, id);
  }

  void Record(const char* kind, Facts goals, Step step) const {
    context_.RecordStep([&] {
      return TraceStep{kind, step.depth, task_.Spell(goals),
                       step.action.valid() ? "before " + task_.Spell(step.action) : "the goal"};
    });
  }

  SearchResult PlanFrom(uint32_t id) const {
    Record("initial", sets_[id], steps_[id]);
    SearchResult result{Outcome::kSolved};
    for (; steps_[id].action.valid(); id = steps_[id].later)
      result.plan.push_back(steps_[id].action);
    return result;
  }

  const GroundTask& task_;
  Context& context_;
  SearchStatistics& statistics_;
  PlanningGraph graph_;
  RowInterner<FactId> sets_;
  std::vector<Step> steps_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace

PlannerEntry RegressionPlanner() {
  return {.description = {"regression",
                          "Best-first search from the goal backwards, guided by the levels of one "
                          "planning graph."},
          .needs_strips = true,
          .search = [](const SearchRequest& request) {
            AnalysedTask task(request.task, std::nullopt, request.context);
            return Regression(task, request.statistics).Run();
          }};
}

}  // namespace lyceum::planning
