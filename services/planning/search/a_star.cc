#include "services/planning/search/a_star.h"

#include <fmt/core.h>

#include <queue>

#include "services/planning/heuristics/landmark_cut.h"
#include "services/planning/heuristics/saturated.h"
#include "services/planning/search/search_space.h"
#include "services/planning/search/stubborn_sets.h"

namespace lyceum::planning {
namespace {

constexpr uint32_t kDeadEnd = Heuristic::kDeadEnd;

constexpr OptionSpec kStubbornSets{"stubborn-sets",
                                   "whether to skip other orders of independent actions", 1, 1};

// Either heuristic may be null.
struct Guidance {
  Heuristic* quick = nullptr;  // For every state.
  // Only for a state that is about to be expanded (Tolpin and others 2013), and only while it often
  // knows better.
  Heuristic* slow = nullptr;
  bool prunes = false;
};

class AStar {
 public:
  AStar(AnalysedTask& task, Guidance guidance, SearchStatistics& statistics)
      : context_(task.context()),
        costs_(task.costs()),
        guidance_(guidance),
        statistics_(statistics),
        space_(task, statistics),
        start_effort_(context_.effort()) {
    if (guidance.prunes) stubborn_sets_.emplace(task);
  }

  SearchResult Run() {
    nodes_.AddRow()[0] = {};
    Open(SearchSpace::kInitial);
    while (!open_.empty() && !context_.stopped()) {
      const Entry entry = open_.top();
      open_.pop();
      Node& node = nodes_[entry.id][0];
      if (node.is_closed || entry.f != EstimateOf(node)) continue;
      statistics_.lower_bound = std::max(statistics_.lower_bound.value_or(0), entry.f);
      space_.Load(entry.id, state_);
      if (space_.IsGoal(state_)) return {Outcome::kSolvedOptimally, space_.PlanTo(entry.id).plan};
      // The heuristics may know more of it by now.
      if (const uint32_t h = Reconsider(node.h); h > node.h) {
        node.h = h;
        Open(entry.id);
      } else {
        Expand(entry.id);
      }
      space_.ReportProgress("lower bound", *statistics_.lower_bound);
    }
    return SearchResult::WithoutPlan(context_);
  }

 private:
  struct Node {
    double g = 0;
    uint32_t h = 0;
    bool is_closed = false;
  };

  struct Entry {
    double f;
    uint32_t h;
    StateId id;

    // Among equals, the nearest to the goal, and then the newest.
    bool operator<(const Entry& other) const {
      return std::tie(other.f, other.h, id) < std::tie(f, h, other.id);
    }
  };

  double EstimateOf(const Node& node) const { return node.g + costs_.ToCost(node.h); }

  void Open(StateId id) {
    Node& node = nodes_[id][0];
    node.is_closed = node.h == kDeadEnd;
    if (!node.is_closed) return open_.push({EstimateOf(node), node.h, id});
    ++statistics_.dead_ends;
    space_.Trace("prune", id, [] { return "a dead end"; });
  }

  uint32_t Quick(BitsView state) const {
    return guidance_.quick == nullptr ? 0 : guidance_.quick->Evaluate(state, {}, {});
  }

  uint32_t Reconsider(uint32_t known) {
    constexpr double kWorthwhileShare = 0.3;
    constexpr uint64_t kSampleInterval = 128;
    const uint32_t quick = Quick(state_);
    knows_landmarks_ = guidance_.slow != nullptr && quick <= known &&
                       (slow_share_ > kWorthwhileShare || ++skipped_ % kSampleInterval == 0);
    if (!knows_landmarks_) return quick;
    const uint32_t slow = guidance_.slow->Evaluate(state_, {}, {});
    const bool knows_better = guidance_.quick == nullptr || slow > quick;
    slow_share_ += ((knows_better ? 1 : 0) - slow_share_) / 64;
    return slow;
  }

  // A heuristic that learns gets a share of all effort, so a short search pays little for it.
  void LetHeuristicLearn() {
    constexpr uint64_t kSearchPerLearning = 2;
    const uint64_t now = context_.effort();
    if (guidance_.quick == nullptr ||
        now - start_effort_ < (kSearchPerLearning + 1) * learning_effort_)
      return;
    guidance_.quick->Improve(state_);
    learning_effort_ += context_.effort() - now;
  }

  void Expand(StateId id) {
    Node& node = nodes_[id][0];
    node.is_closed = true;
    space_.Trace("expand", id,
                 [&] { return fmt::format("g = {}, h = {}", node.g, costs_.ToCost(node.h)); });
    LetHeuristicLearn();
    space_.FindApplicable(state_, actions_);
    if (stubborn_sets_) stubborn_sets_->Prune(state_, actions_);
    for (const ActionId action : actions_) {
      const SearchSpace::Successor next = space_.Generate(id, state_, action, successor_);
      if (context_.stopped()) return;
      const double g = node.g + next.cost;
      if (next.is_new) nodes_.AddRow()[0] = {.g = g, .h = Quick(successor_)};
      Node& child = nodes_[next.id][0];
      const uint32_t bound = knows_landmarks_ ? guidance_.slow->BoundAfter(action) : 0;
      const bool is_nearer = g < child.g;
      if (!next.is_new &&
          (child.h == kDeadEnd || (!is_nearer && (child.is_closed || bound <= child.h))))
        continue;
      if (is_nearer) space_.Reparent(next.id, id, action);
      child.g = std::min(child.g, g);
      child.h = std::max(child.h, bound);
      Open(next.id);
    }
  }

  Context& context_;
  const CostUnits& costs_;
  Guidance guidance_;
  SearchStatistics& statistics_;
  SearchSpace space_;
  std::optional<StubbornSets> stubborn_sets_;
  RowArena<Node> nodes_{1};
  std::priority_queue<Entry> open_;
  Bits state_;
  Bits successor_;
  std::vector<ActionId> actions_;
  bool knows_landmarks_ = false;  // Whether the slow heuristic has just seen the state in hand.
  double slow_share_ = 1;         // Of recent states, in how many it was the higher.
  uint64_t skipped_ = 0;
  uint64_t start_effort_;
  uint64_t learning_effort_ = 100'000;  // So that the smallest searches end before any.
};

SearchResult SearchWith(const SearchRequest& request, const HeuristicEntry* quick,
                        const HeuristicEntry* slow) {
  request.statistics.lower_bound = 0;
  return SearchWithMutexes(request, [&](AnalysedTask& task) {
    const auto first = quick == nullptr ? nullptr : quick->create(task);
    const auto second = slow == nullptr ? nullptr : slow->create(task);
    if (request.context.stopped()) return SearchResult::WithoutPlan(request.context);
    const Guidance guidance{first.get(), second.get(), request.options.Get(kStubbornSets) != 0};
    return AStar(task, guidance, request.statistics).Run();
  });
}

}  // namespace

PlannerEntry LazyAStarPlanner() {
  return {.description = {"lazy-astar",
                          "A* on scp, and on lm-cut for as long as that knows better. Finds a "
                          "cheapest plan, and is what --optimal runs.",
                          {kStubbornSets}},
          .is_optimal = true,
          .search = [](const SearchRequest& request) {
            const HeuristicEntry quick = SaturatedHeuristic();
            const HeuristicEntry slow = LandmarkCutHeuristic();
            return SearchWith(request, &quick, &slow);
          }};
}

PlannerEntry AStarPlanner() {
  return {
      .description = {"astar",
                      "A* on one admissible heuristic, lm-cut by default. Finds a cheapest plan.",
                      {kStubbornSets}},
      .takes_heuristic = true,
      .is_optimal = true,
      .search = [](const SearchRequest& request) {
        const bool is_slow = request.heuristic.create == LandmarkCutHeuristic().create;
        return SearchWith(request, is_slow ? nullptr : &request.heuristic,
                          is_slow ? &request.heuristic : nullptr);
      }};
}

PlannerEntry UniformCostPlanner() {
  return {
      .description = {"ucs", "Uniform-cost search. Finds a cheapest plan, and suits small tasks."},
      .is_optimal = true,
      .search = [](const SearchRequest& request) {
        AnalysedTask task(request.task, std::nullopt, request.context);
        return AStar(task, {}, request.statistics).Run();
      }};
}

}  // namespace lyceum::planning
