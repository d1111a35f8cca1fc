#include <fmt/core.h>

#include <algorithm>

#include "services/core/row_interner.h"
#include "services/planning/heuristics/planning_graph.h"
#include "services/planning/parallel/planners.h"

namespace lyceum::planning {
namespace {

// Each level takes a frame of the stack.
constexpr Level kMostLevels = 5000;

class Graphplan {
 public:
  Graphplan(AnalysedTask& task, SearchStatistics& statistics)
      : task_(task.task()), context_(task.context()), statistics_(statistics), graph_(task) {
    graph_.Reset(task.initial_state());
  }

  SearchResult Run() {
    size_t failures_before = SIZE_MAX;
    for (Level level = 0; level < kMostLevels && !context_.stopped(); ++level) {
      if (graph_.top() + 1 == level) graph_.Extend();
      failures_.emplace_back();
      context_.ReportProgress([&] { return Progress{"searching", {{"levels", level}}}; });
      context_.RecordStep([&] { return TraceStep{"level", 0, std::to_string(level)}; });
      if (context_.stopped()) break;
      if (graph_.LevelOf(task_.goal) <= level && Achieve(task_.goal, level, 0))
        return {Outcome::kSolved, std::move(plan_)};
      // Once the graph has levelled off, a round that fails on nothing new there is the last.
      if (level <= graph_.top()) continue;
      if (std::exchange(failures_before, failures_[graph_.top()].size()) == failures_before)
        return SearchResult::WithoutPlan(context_);
    }
    return context_.stopped() ? SearchResult::WithoutPlan(context_)
                              : SearchResult{Outcome::kGaveUp};
  }

 private:
  // What supports one goal: its no-op is option 0, and its adders follow.
  struct Choice {
    size_t goal;
    size_t option = 0;
    ActionId action;
  };

  bool Achieve(std::vector<FactId> goals, Level level, uint32_t depth) {
    if (level == 0) return true;
    SortUnique(goals);
    // It is noted at once, since nothing asks again after a success.
    const bool is_new = failures_[level].Intern(goals).second;
    context_.RecordStep([&] {
      return TraceStep{is_new ? "goals" : "prune", depth, task_.Spell(goals),
                       fmt::format("{} level {}", is_new ? "at" : "known to fail at", level)};
    });
    if (!is_new) return false;
    std::ranges::stable_sort(goals, std::greater(),
                             [&](FactId goal) { return graph_.LevelOf(goal); });
    std::vector<Choice> choices;
    for (size_t goal = 0; !context_.stopped(); goal = choices.back().goal + 1) {
      while (goal < goals.size() && IsAdded(goals[goal], choices)) ++goal;
      if (goal < goals.size()) {
        choices.push_back({goal});
      } else if (Achieve(NeedsOf(choices, goals), level - 1, depth + 1)) {
        for (const Choice& choice : choices) {
          if (choice.action.valid()) plan_.push_back(choice.action);
        }
        return true;
      }
      while (!choices.empty() && !TakeNextOption(choices, goals, level - 1)) choices.pop_back();
      if (choices.empty() || !context_.SpendWork()) break;
      ++statistics_.states;
    }
    return false;
  }

  bool IsAdded(FactId goal, std::span<const Choice> choices) const {
    return std::ranges::any_of(choices, [&](const Choice& choice) {
      return choice.action.valid() && Contains(graph_.strips().adds[choice.action], goal);
    });
  }

  std::vector<FactId> NeedsOf(std::span<const Choice> choices, Facts goals) const {
    std::vector<FactId> needs;
    for (const Choice& choice : choices) {
      const Facts own = choice.action.valid() ? task_.actions.conditions[choice.action]
                                              : goals.subspan(choice.goal, 1);
      needs.insert(needs.end(), own.begin(), own.end());
    }
    return needs;
  }

  // Moves the last choice on to an option that goes with all before it.
  bool TakeNextOption(std::span<Choice> choices, Facts goals, Level from) {
    Choice& last = choices.back();
    const FactId goal = goals[last.goal];
    const std::span<const ActionId> adders = graph_.strips().adders[goal];
    const auto fits = [&](const Choice& other) {
      const FactId kept = goals[other.goal];
      if (!last.action.valid()) {
        return other.action.valid() ? graph_.GoTogether(other.action, goal, from)
                                    : graph_.LevelOf(goal, kept) <= from;
      }
      return other.action.valid() ? graph_.GoTogether(last.action, other.action, from)
                                  : graph_.GoTogether(last.action, kept, from);
    };
    while (last.option <= adders.size() && !context_.ShouldStop(5 * choices.size())) {
      last.action = last.option == 0 ? ActionId() : adders[last.option - 1];
      ++last.option;
      const Level first = last.action.valid() ? graph_.LevelOf(last.action) : graph_.LevelOf(goal);
      if (first <= from && std::ranges::all_of(choices.first(choices.size() - 1), fits))
        return true;
    }
    return false;
  }

  const GroundTask& task_;
  Context& context_;
  SearchStatistics& statistics_;
  PlanningGraph graph_;
  std::vector<RowInterner<FactId>> failures_;  // By level: the sets of goals that were tried.
  std::vector<ActionId> plan_;
};

}  // namespace

PlannerEntry GraphplanPlanner() {
  return {.description = {"graphplan",
                          "Searches a planning graph backwards, with mutexes and remembered "
                          "failures (Blum and Furst 1997). Finds the fewest time steps."},
          .needs_strips = true,
          .is_parallel = true,
          .search = [](const SearchRequest& request) {
            return SearchWithMutexes(request, [&](AnalysedTask& task) {
              return Graphplan(task, request.statistics).Run();
            });
          }};
}

}  // namespace lyceum::planning
