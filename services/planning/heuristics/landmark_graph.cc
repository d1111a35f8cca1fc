#include "services/planning/heuristics/landmark_graph.h"

#include <algorithm>
#include <map>

#include "services/planning/heuristics/landmark_labels.h"

namespace lyceum::planning {
namespace {

constexpr size_t kMaxDisjunction = 4;
constexpr size_t kMaxOrders = 1'000'000;

// Keeps the elements of `kept` that are also in `other`; the first call takes them all.
void Narrow(std::optional<std::vector<FactId>>& kept, Facts other) {
  if (!kept) {
    kept.emplace(other.begin(), other.end());
    return;
  }
  std::erase_if(*kept, [&](FactId fact) { return !Contains(other, fact); });
}

class LandmarkFinder {
 public:
  explicit LandmarkFinder(AnalysedTask& task)
      : analysed_(task),
        task_(task.task()),
        relaxed_(task.relaxed()),
        context_(task.context()),
        labels_(task),
        achievers_(Inverted<OperatorId>(relaxed_.adds, relaxed_.node_count)),
        landmark_of_(task_.facts.size()) {}

  std::vector<Landmark> Run() {
    for (const FactId goal : task_.goal) {
      const LandmarkId id = AddFact(goal);
      landmarks_[id].is_goal = true;
    }
    // Single facts go first, because a disjunction that contains one says nothing new.
    for (size_t next = 0, next_candidate = 0; !context_.stopped();) {
      if (next < landmarks_.size()) {
        WorkBackFrom(LandmarkId(next++));
      } else if (next_candidate < candidates_.size()) {
        AddDisjunction(candidates_[next_candidate++]);
      } else {
        break;
      }
    }
    if (!analysed_.compatible().empty()) AddReasonableOrders();
    return std::move(landmarks_);
  }

 private:
  struct Candidate {
    std::vector<FactId> facts;
    LandmarkId needed_by;
  };

  bool IsInitial(FactId fact) const { return Test(analysed_.initial_state(), fact); }

  LandmarkId AddFact(FactId fact) {
    if (!landmark_of_[fact].valid()) {
      landmark_of_[fact] = LandmarkId(landmarks_.size());
      landmarks_.push_back({.facts = {fact}});
    } else if (Landmark& known = landmarks_[landmark_of_[fact]]; known.facts.size() > 1) {
      // The single fact takes the place of the weaker disjunction.
      for (const FactId other : std::exchange(known.facts, {})) landmark_of_[other] = LandmarkId();
      known.needs.clear();
      return AddFact(fact);
    }
    return landmark_of_[fact];
  }

  void AddDisjunction(const Candidate& candidate) {
    LandmarkId id = landmark_of_[candidate.facts.front()];
    if (std::ranges::none_of(candidate.facts,
                             [&](FactId fact) { return landmark_of_[fact].valid(); })) {
      id = LandmarkId(landmarks_.size());
      landmarks_.push_back({.facts = candidate.facts});
      for (const FactId fact : candidate.facts) landmark_of_[fact] = id;
    }
    if (id.valid() && landmarks_[id].facts == candidate.facts) {
      landmarks_[candidate.needed_by].needs.push_back(id);
    }
  }

  // The facts that an operator needs, with those of its action if it is a conditional effect.
  Facts ConditionsOf(OperatorId op) {
    const Facts own = relaxed_.conditions[op];
    if (own.empty() || own.back() < task_.facts.size()) return own;
    const Facts inherited = relaxed_.conditions[achievers_[own.back()].front()];
    conditions_.assign(own.begin(), own.end() - 1);
    conditions_.insert(conditions_.end(), inherited.begin(), inherited.end());
    return conditions_;
  }

  void WorkBackFrom(LandmarkId id) {
    const std::vector<FactId> facts = landmarks_[id].facts;
    if (facts.empty() || IsInitial(facts.front())) return;
    std::vector<OperatorId> first_achievers;
    std::optional<std::vector<FactId>> earlier;
    for (const FactId fact : facts) {
      Narrow(earlier, labels_.Before(fact));
      for (const OperatorId op : achievers_[fact]) {
        if (context_.ShouldStop(20)) return;
        if (labels_.CanPrecede(op, facts)) first_achievers.push_back(op);
      }
    }
    std::optional<std::vector<FactId>> shared;
    for (const OperatorId op : first_achievers) Narrow(shared, ConditionsOf(op));
    if (!shared || !earlier) return;
    for (const FactId fact : *shared) {
      const LandmarkId needed = AddFact(fact);
      landmarks_[id].needs.push_back(needed);
    }
    for (const FactId fact : *earlier) AddFact(fact);
    ProposeDisjunctions(id, first_achievers);
  }

  // If every first achiever needs some atom of one predicate, one of those atoms is needed.
  void ProposeDisjunctions(LandmarkId id, std::span<const OperatorId> first_achievers) {
    struct Group {
      std::vector<FactId> facts;
      size_t achievers = 0;
    };
    std::map<std::pair<pddl::PredicateId, bool>, Group> groups;
    for (size_t i = 0; i < first_achievers.size(); ++i) {
      for (const FactId fact : ConditionsOf(first_achievers[i])) {
        const LandmarkId known = landmark_of_[fact];
        if (known.valid() && landmarks_[known].facts.size() == 1) continue;
        Group& group = groups[{task_.facts[fact].predicate, task_.facts[fact].is_negated}];
        if (group.achievers < i || group.facts.size() > kMaxDisjunction) continue;
        group.achievers = i + 1;
        if (!Contains(group.facts, fact)) group.facts.push_back(fact);
      }
    }
    for (auto& [key, group] : groups) {
      if (group.achievers < first_achievers.size() || group.facts.size() > kMaxDisjunction ||
          std::ranges::any_of(group.facts, [&](FactId fact) { return IsInitial(fact); })) {
        continue;
      }
      std::ranges::sort(group.facts);
      candidates_.push_back({std::move(group.facts), id});
    }
  }

  // By landmark, what holds whenever an action has just made it true.
  std::vector<std::optional<std::vector<FactId>>> SharedEffects() const {
    std::vector<std::optional<std::vector<FactId>>> shared(landmarks_.size());
    const auto note = [&](FactId fact, Facts adds) {
      if (landmark_of_[fact].valid()) Narrow(shared[landmark_of_[fact]], adds);
    };
    for (const ActionId action : analysed_.actions()) {
      const auto note_action = [&](FactId fact) { note(fact, task_.actions.adds[action]); };
      task_.ForEachMadeTrue(task_.actions, action, note_action);
      for (const EffectId effect : task_.EffectsOf(action)) {
        task_.ForEachMadeTrue(task_.effects, effect, note_action);
      }
    }
    return shared;
  }

  void AddReasonableOrders() {
    const auto shared_effects = SharedEffects();
    size_t orders = 0;
    const auto order_if_undone = [&](LandmarkId first, LandmarkId second) {
      if (first == second || landmarks_[first].facts.size() != 1 ||
          landmarks_[second].facts.size() != 1 || orders == kMaxOrders) {
        return;
      }
      const BitsView survives = analysed_.compatible()[landmarks_[second].facts.front()];
      const auto& effects = shared_effects[first];
      if (TestAll(survives, landmarks_[first].facts) && (!effects || TestAll(survives, *effects)))
        return;
      landmarks_[first].postpones.push_back(second);
      ++orders;
    };
    for (const LandmarkId id : IdsBelow<LandmarkId>(landmarks_.size())) {
      const Landmark& landmark = landmarks_[id];
      if (context_.ShouldStop(landmarks_.size())) return;
      if (landmark.facts.size() != 1) continue;
      for (size_t other = 0; landmark.is_goal && other < landmarks_.size(); ++other) {
        order_if_undone(LandmarkId(other), id);
      }
      // What this landmark needs has to last until all else that precedes it is done.
      for (const LandmarkId needed : landmark.needs) {
        for (const LandmarkId other : landmark.needs) order_if_undone(other, needed);
        for (const FactId fact : labels_.Before(landmark.facts.front())) {
          if (landmark_of_[fact].valid()) order_if_undone(landmark_of_[fact], needed);
        }
      }
    }
    for (Landmark& landmark : landmarks_) SortUnique(landmark.postpones);
  }

  AnalysedTask& analysed_;
  const GroundTask& task_;
  const RelaxedTask& relaxed_;
  Context& context_;
  LandmarkLabels labels_;
  JaggedArray<OperatorId> achievers_;
  std::vector<Landmark> landmarks_;  // One that was replaced has no facts.
  std::vector<LandmarkId> landmark_of_;
  std::vector<Candidate> candidates_;
  std::vector<FactId> conditions_;
};

std::vector<Landmark> WithoutReplaced(std::vector<Landmark> all) {
  std::vector<LandmarkId> new_ids(all.size());
  std::vector<Landmark> kept;
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].facts.empty()) continue;
    new_ids[i] = LandmarkId(kept.size());
    kept.push_back(std::move(all[i]));
  }
  for (Landmark& landmark : kept) {
    for (std::vector<LandmarkId>* ids : {&landmark.needs, &landmark.postpones}) {
      for (LandmarkId& id : *ids) id = new_ids[id];
      std::erase(*ids, LandmarkId());
    }
  }
  return kept;
}

}  // namespace

std::vector<Landmark> FindLandmarks(AnalysedTask& task) {
  if (task.relaxed(); task.context().stopped()) return {};
  return WithoutReplaced(LandmarkFinder(task).Run());
}

}  // namespace lyceum::planning
