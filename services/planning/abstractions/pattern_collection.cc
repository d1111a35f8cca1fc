#include "services/planning/abstractions/pattern_collection.h"

#include <algorithm>

namespace lyceum::planning {
namespace {

constexpr uint64_t kFirstRoundEffort = 500'000;
constexpr size_t kLargestCollection = 4'000'000;
// Each variable that is used holds a number for each action.
constexpr size_t kMostBehaviours = 100'000'000;

bool SeesADistance(const Distances& distances) {
  return std::ranges::any_of(distances,
                             [](Units distance) { return distance > 0 && distance < kMostUnits; });
}

}  // namespace

PatternCollection::PatternCollection(AnalysedTask& task, Variables& variables)
    : task_(task),
      variables_(variables),
      patterns_(task, variables),
      is_complete_(variables.size() * task.task().actions.size() > kMostBehaviours) {
  StartRound();
}

void PatternCollection::StartRound() {
  next_ = 0;
  remaining_ = task_.costs().of_action;
  // Later rounds reach larger patterns.
  round_effort_ = std::max(kFirstRoundEffort, round_effort_ + round_effort_ / 2);
  spent_in_round_ = 0;
  has_grown_in_round_ = false;
}

void PatternCollection::Consider(Pattern pattern) {
  Projection projection(task_, variables_, pattern);
  is_settled_[next_] = projection.empty();
  if (projection.empty()) return;
  task_.context().ShouldStop(3 * projection.size());
  const Distances left = projection.DistancesUnder(remaining_);
  // A single goal is always kept, if only for the dead ends that it sees.
  if (pattern.size() > 1 && !SeesADistance(left)) return;
  projection.Saturate(left, remaining_);
  std::vector<Units> costs = task_.costs().of_action;
  Distances distances = projection.DistancesUnder(costs);
  const double appetite = projection.Saturate(distances, costs);
  task_.context().ShouldStop(6 * projection.size() + costs.size());
  size_ += projection.size();
  members_.push_back({std::move(projection), std::move(distances), appetite});
  is_settled_[next_] = has_grown_in_round_ = true;
}

void PatternCollection::Grow(uint64_t effort) {
  Context& context = task_.context();
  const uint64_t end = context.effort() + effort;
  while (!is_complete_ && size_ < kLargestCollection && !context.ShouldStop() &&
         context.effort() < end) {
    const uint64_t start = context.effort();
    const Pattern pattern = patterns_.At(next_);
    if (pattern.empty() || (spent_in_round_ > round_effort_ && pattern.size() > 1)) {
      is_complete_ = pattern.empty() && !has_grown_in_round_;
      StartRound();
      continue;
    }
    if (next_ == is_settled_.size()) is_settled_.push_back(false);
    if (!is_settled_[next_]) Consider(pattern);
    ++next_;
    spent_in_round_ += context.effort() - start;
  }
}

}  // namespace lyceum::planning
