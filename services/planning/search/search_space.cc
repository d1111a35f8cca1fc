#include "services/planning/search/search_space.h"

#include <algorithm>

namespace lyceum::planning {

SearchSpace::SearchSpace(AnalysedTask& task, SearchStatistics& statistics)
    : task_(task.task()),
      context_(task.context()),
      statistics_(statistics),
      transitions_(task_),
      successors_(task_, task.actions(), context_),
      states_(WordsFor(task_.basic_count)) {
  Bits state(states_.width());
  for (const FactId fact : task_.initial) Set(state, fact);
  Intern(state, {});
}

void SearchSpace::Load(StateId id, Bits& state) {
  context_.ShouldStop(states_.width() + transitions_.completion_effort());
  state.assign(states_[id].begin(), states_[id].end());
  state.resize(WordsFor(task_.facts.size()));
  transitions_.Complete(state);
}

void SearchSpace::FindApplicable(BitsView state, std::vector<ActionId>& actions) const {
  successors_.FindApplicable(state, actions);
  context_.ShouldStop(task_.actions.size() / 16 + actions.size());
}

SearchSpace::Successor SearchSpace::Generate(StateId parent, BitsView parent_state, ActionId action,
                                             Bits& state) {
  ++statistics_.generated;
  state.assign(parent_state.begin(), parent_state.end());
  const double cost = transitions_.Apply(action, state);
  const size_t known = size();
  const StateId id = Intern(BitsView(state).first(states_.width()), {parent, action});
  const bool is_new = id == known;
  context_.ShouldStop(20 + state.size() + (is_new ? transitions_.completion_effort() : 0));
  if (is_new) transitions_.Complete(state);
  return {id, is_new, cost};
}

StateId SearchSpace::Intern(BitsView state, Step step) {
  const auto next = static_cast<uint32_t>(size());
  const uint32_t id = ids_.FindOrAdd(HashOf(state), next, [&](uint32_t known) {
    return std::ranges::equal(states_[known], state);
  });
  if (id == next) {
    std::ranges::copy(state, states_.AddRow().begin());
    steps_.AddRow()[0] = step;
    if (context_.SpendWork()) ++statistics_.states;
  }
  return StateId(id);
}

SearchResult SearchSpace::PlanTo(StateId goal) const {
  Trace("goal", goal, [] { return ""; });
  return {Outcome::kSolved, PathTo(goal)};
}

std::vector<ActionId> SearchSpace::PathTo(StateId id) const {
  std::vector<ActionId> path;
  for (; id != kInitial; id = steps_[id][0].parent) path.push_back(steps_[id][0].action);
  std::ranges::reverse(path);
  return path;
}

TraceStep SearchSpace::StepFor(const char* kind, StateId id, std::string detail) const {
  const std::vector<ActionId> path = PathTo(id);
  return {.kind = kind,
          .depth = static_cast<uint32_t>(path.size()),
          .subject = path.empty() ? "initial state" : task_.Spell(path.back()),
          .detail = std::move(detail)};
}

}  // namespace lyceum::planning
