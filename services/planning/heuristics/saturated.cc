// Projections take turns at the actions' costs, each taking only what it needs, so that their
// distances may be added (Seipp, Keller and Helmert 2020). The order of the turns matters and suits
// some states only, so the heuristic keeps several, and finds more at states that the search
// expands.
#include "services/planning/heuristics/saturated.h"

#include <algorithm>
#include <numeric>

#include "services/planning/abstractions/pattern_collection.h"

namespace lyceum::planning {
namespace {

constexpr uint64_t kFirstEffort = 300'000;
constexpr size_t kMostOrders = 32;

// The distances that the projections got in one order.
struct Partitioning {
  struct Table {
    uint32_t member;
    uint32_t start;  // In `distances`.
  };

  std::vector<Table> tables;
  Distances distances;
  double wins = 0;  // How often it alone was the best, of late.
};

class Saturated final : public Heuristic {
 public:
  explicit Saturated(AnalysedTask& task)
      : task_(task),
        context_(task.context()),
        variables_(task),
        collection_(task, variables_),
        random_(context_.seed().value_or(0)) {
    collection_.Grow(kFirstEffort + 200 * task.actions().size());
    AddOrderFor(task.initial_state());
  }

  uint32_t Evaluate(BitsView state, StateId /*id*/, StateId /*parent*/) override {
    variables_.Read(state, values_);
    for (const uint32_t member : in_use_) {
      const PatternCollection::Member& each = collection_.members()[member];
      states_[member] = each.projection.StateOf(values_);
      if (each.distances[states_[member]] == kInfiniteUnits) return kDeadEnd;
    }
    context_.ShouldStop(values_.size() + 4 * in_use_.size() + lookups_);
    int64_t best = 0;
    Partitioning* winner = nullptr;
    for (Partitioning& order : orders_) {
      const int64_t sum = SumOf(order);
      if (sum > best) winner = &order;
      best = std::max(best, sum);
    }
    if (winner != nullptr) ++winner->wins;
    return static_cast<uint32_t>(std::min<int64_t>(best, kMostUnits));
  }

  void Improve(BitsView state) override {
    collection_.Grow(std::max<uint64_t>(kFirstEffort, 8 * collection_.size()));
    AddOrderFor(state);
  }

 private:
  int64_t SumOf(const Partitioning& order) const {
    int64_t sum = 0;
    for (const auto [member, start] : order.tables) sum += order.distances[start + states_[member]];
    return sum;
  }

  // Those that see far, for little cost, come first.
  std::vector<uint32_t> GreedyOrder() {
    const auto& members = collection_.members();
    std::vector<double> scores;
    scores.reserve(members.size());
    for (size_t i = 0; i < members.size(); ++i) {
      scores.push_back(members[i].distances[states_[i]] / std::max(members[i].appetite, 1.0) *
                       (1 + random_.Fraction() / 2));
    }
    std::vector<uint32_t> order(members.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](uint32_t i) { return scores[i]; });
    return order;
  }

  // In the first pass no distance may exceed the state's own, which leaves more for the others
  // (Seipp and Helmert 2019). The second hands out the rest.
  Partitioning Partition(std::span<const uint32_t> order) {
    const auto& members = collection_.members();
    std::vector<Units> costs = task_.costs().of_action;
    std::vector<Distances> sums(members.size());
    for (const bool is_first_pass : {true, false}) {
      for (const uint32_t i : order) {
        const Projection& projection = members[i].projection;
        if (is_first_pass && members[i].distances[states_[i]] == 0) continue;
        if (context_.ShouldStop(3 * projection.size() + 100)) return {};
        Distances distances = projection.DistancesUnder(costs);
        const Units most = is_first_pass ? distances[states_[i]] : kMostUnits;
        bool sees_any = false;
        for (Units& distance : distances) {
          if (distance == kInfiniteUnits) continue;
          distance = std::min(distance, most);
          sees_any |= distance > 0;
        }
        if (!sees_any) continue;
        projection.Saturate(distances, costs);
        sums[i].resize(distances.size());
        for (size_t k = 0; k < distances.size(); ++k)
          sums[i][k] = std::min(sums[i][k] + distances[k], kMostUnits);
      }
    }
    Partitioning made;
    for (uint32_t i = 0; i < sums.size(); ++i) {
      if (sums[i].empty()) continue;
      made.tables.push_back({i, static_cast<uint32_t>(made.distances.size())});
      made.distances.insert(made.distances.end(), sums[i].begin(), sums[i].end());
    }
    return made;
  }

  void AddOrderFor(BitsView state) {
    const auto& members = collection_.members();
    variables_.Read(state, values_);
    states_.clear();
    for (uint32_t i = 0; i < members.size(); ++i) {
      states_.push_back(members[i].projection.StateOf(values_));
      if (members[i].distances[states_[i]] != kInfiniteUnits) continue;
      seers_of_dead_ends_.push_back(i);
      states_.resize(members.size());
      return ListWhatIsInUse();
    }
    Partitioning made = Partition(GreedyOrder());
    const auto is_beaten = [&](const Partitioning& order) { return SumOf(order) < SumOf(made); };
    if (!std::ranges::all_of(orders_, is_beaten)) return;
    if (orders_.size() == kMostOrders)
      orders_.erase(std::ranges::min_element(orders_, {}, &Partitioning::wins));
    for (Partitioning& order : orders_) order.wins *= 0.8;
    orders_.push_back(std::move(made));
    ListWhatIsInUse();
  }

  void ListWhatIsInUse() {
    in_use_ = seers_of_dead_ends_;
    for (const Partitioning& order : orders_) {
      for (const Partitioning::Table table : order.tables) in_use_.push_back(table.member);
    }
    lookups_ = in_use_.size();
    SortUnique(in_use_);
  }

  AnalysedTask& task_;
  Context& context_;
  Variables variables_;
  PatternCollection collection_;
  Random random_;
  std::vector<Partitioning> orders_;
  std::vector<uint32_t> seers_of_dead_ends_;
  std::vector<uint32_t> in_use_;  // Members of the collection.
  size_t lookups_ = 0;
  std::vector<Value> values_;
  std::vector<uint32_t> states_;  // By member.
};

}  // namespace

HeuristicEntry SaturatedHeuristic() {
  return {{.name = "scp",
           .help = "Saturated cost partitioning over small pattern databases (Seipp, Keller and "
                   "Helmert 2020). A* adds to them as it goes. Admissible."},
          Create<Saturated>,
          true};
}

}  // namespace lyceum::planning
