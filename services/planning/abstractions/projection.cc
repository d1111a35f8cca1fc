#include "services/planning/abstractions/projection.h"

#include <algorithm>
#include <queue>

namespace lyceum::planning {

class Projection::Builder {
 public:
  Builder(Projection& projection, const AnalysedTask& task, Variables& variables, Pattern pattern)
      : projection_(projection), task_(task), variables_(variables), pattern_(pattern) {}

  void Run() {
    for (const VariableId variable : pattern_) {
      projection_.digits_.push_back({variable, state_count_});
      state_count_ *= variables_.DomainSize(variable);
      dynamics_.push_back(&variables_.DynamicsOf(variable));
    }
    FindKinds();
    FindLabels();
    projection_.has_loop_.resize(labels_.size());
    for (label_ = 0; label_ < labels_.size(); ++label_) {
      AddArcs(0, 0, 0);
      if (task_.context().ShouldStop(std::exchange(effort_, 0)) || arcs_.size() > kMostArcs) return;
    }
    KeepWhatIsReached();
  }

 private:
  static constexpr size_t kMostArcs = 200'000;

  enum class Kind : uint8_t { kImpossible, kOrdinary, kGoal };

  Kind KindOf(std::span<const Value> values) const {
    bool is_goal = true;
    for (size_t i = 0; i < values.size(); ++i) {
      for (size_t k = 0; k < i; ++k) {
        if (!variables_.Allows(pattern_[i], values[i], pattern_[k], values[k]))
          return Kind::kImpossible;
      }
      is_goal = is_goal && variables_.Allows(pattern_[i], values[i], task_.task().goal);
    }
    return is_goal ? Kind::kGoal : Kind::kOrdinary;
  }

  void FindKinds() {
    std::vector<Value> values(pattern_.size());
    while (kinds_.size() < state_count_) {
      kinds_.push_back(KindOf(values));
      for (size_t i = 0; i < values.size() && ++values[i] == variables_.DomainSize(pattern_[i]);
           ++i)
        values[i] = 0;
    }
    effort_ += size_t{10} * state_count_ * pattern_.size();
  }

  void FindLabels() {
    std::vector<ActionId> changers;
    for (const VariableId variable : pattern_) {
      const std::span<const ActionId> more = variables_.changers(variable);
      const auto first_new = changers.insert(changers.end(), more.begin(), more.end());
      std::ranges::inplace_merge(changers, first_new);
    }
    changers.erase(std::ranges::unique(changers).begin(), changers.end());
    std::vector<uint32_t> label_of;
    std::vector<uint32_t> behaviours(pattern_.size());
    for (const ActionId action : changers) {
      for (size_t i = 0; i < pattern_.size(); ++i)
        behaviours[i] = dynamics_[i]->behaviour_of[action];
      label_of.push_back(labels_.Intern(behaviours).first);
    }
    projection_.actions_ = JaggedArray<ActionId>::Grouped(labels_.size(), [&](auto add) {
      for (size_t i = 0; i < changers.size(); ++i) add(label_of[i], changers[i]);
    });
    effort_ += 30 * changers.size() + 500;
  }

  // Every combination of the variables' own steps.
  void AddArcs(size_t digit, uint32_t from, uint32_t to) {
    effort_ += 4;
    if (digit < pattern_.size()) {
      const std::span<const Value> steps = dynamics_[digit]->steps[labels_[label_][digit]];
      const uint32_t weight = projection_.digits_[digit].weight;
      for (size_t i = 0; i < steps.size() && arcs_.size() <= kMostArcs; i += 2)
        AddArcs(digit + 1, from + steps[i] * weight, to + steps[i + 1] * weight);
    } else if (kinds_[from] != Kind::kImpossible && kinds_[to] != Kind::kImpossible) {
      if (from == to) projection_.has_loop_[label_] = true;
      if (from != to) arcs_.push_back({from, {to, label_}});
    }
  }

  // States that are never met would otherwise use up costs.
  void KeepWhatIsReached() {
    const auto departures = JaggedArray<Arc>::Grouped(state_count_, [&](auto add) {
      for (const auto& [from, arc] : arcs_) add(from, arc);
    });
    std::vector<Value> values;
    variables_.Read(task_.initial_state(), values);
    std::vector<uint32_t> reached = {projection_.StateOf(values)};
    std::vector<bool> is_reached(state_count_);
    is_reached[reached.front()] = true;
    for (size_t i = 0; i < reached.size(); ++i) {
      if (kinds_[reached[i]] == Kind::kGoal) projection_.goals_.push_back(reached[i]);
      for (const Arc arc : departures[reached[i]]) {
        if (!is_reached[arc.state]) reached.push_back(arc.state);
        is_reached[arc.state] = true;
      }
    }
    projection_.arrivals_ = JaggedArray<Arc>::Grouped(state_count_, [&](auto add) {
      for (const uint32_t from : reached) {
        for (const Arc arc : departures[from]) add(arc.state, {from, arc.label});
      }
    });
    task_.context().ShouldStop(effort_ + 8 * arcs_.size());
  }

  Projection& projection_;
  const AnalysedTask& task_;
  Variables& variables_;
  Pattern pattern_;
  uint32_t state_count_ = 1;
  std::vector<const Variables::Dynamics*> dynamics_;
  std::vector<Kind> kinds_;
  RowInterner<uint32_t> labels_;  // A behaviour for each variable.
  uint32_t label_ = 0;
  std::vector<std::pair<uint32_t, Arc>> arcs_;
  size_t effort_ = 0;
};

Projection::Projection(const AnalysedTask& task, Variables& variables, Pattern pattern) {
  Builder(*this, task, variables, pattern).Run();
}

Distances Projection::DistancesUnder(std::span<const Units> costs) const {
  std::vector<Units> label_costs(actions_.size(), kMostUnits);
  for (size_t label = 0; label < actions_.size(); ++label) {
    for (const ActionId action : actions_[label])
      label_costs[label] = std::min(label_costs[label], costs[action]);
  }
  Distances distances(arrivals_.size(), kInfiniteUnits);
  for (const uint32_t goal : goals_) distances[goal] = 0;
  // Most remaining costs are zero, and what they lead to needs no place in the heap.
  std::vector<uint32_t> settled = goals_;
  using Entry = std::pair<Units, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  while (!settled.empty() || !open.empty()) {
    if (settled.empty()) {
      if (open.top().first == distances[open.top().second]) settled.push_back(open.top().second);
      open.pop();
      continue;
    }
    const uint32_t state = settled.back();
    settled.pop_back();
    for (const Arc arc : arrivals_[state]) {
      const Units distance = std::min(distances[state] + label_costs[arc.label], kMostUnits);
      if (distance >= distances[arc.state]) continue;
      distances[arc.state] = distance;
      distance == distances[state] ? settled.push_back(arc.state)
                                   : open.emplace(distance, arc.state);
    }
  }
  return distances;
}

double Projection::Saturate(const Distances& distances, std::span<Units> costs) const {
  std::vector<Units> needed(actions_.size());
  for (size_t label = 0; label < needed.size(); ++label)
    needed[label] = has_loop_[label] ? 0 : -kMostUnits;
  for (size_t state = 0; state < distances.size(); ++state) {
    if (distances[state] == kInfiniteUnits) continue;
    for (const Arc arc : arrivals_[state])
      needed[arc.label] = std::max(needed[arc.label], distances[arc.state] - distances[state]);
  }
  double taken = 0;
  for (size_t label = 0; label < needed.size(); ++label) {
    if (needed[label] == 0) continue;
    taken += std::max(needed[label], 0) * static_cast<double>(actions_[label].size());
    for (const ActionId action : actions_[label])
      costs[action] = std::min(costs[action] - needed[label], kMostUnits);
  }
  return taken;
}

}  // namespace lyceum::planning
