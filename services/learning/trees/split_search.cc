#include "services/learning/trees/split_search.h"

#include <cmath>
#include <numeric>

#include "services/learning/data/schema.h"

namespace lyceum::learning {
namespace {

// Up to here, trying every value in vectors is faster than sorting.
constexpr size_t kFewSamples = 96;

float JustBelow(float value) { return value - std::abs(value) * 0x1p-23F - 0x1p-126F; }

}  // namespace

SplitSearch::SplitSearch(const TrainingTable& table, std::span<const TableColumn> columns,
                         const GrowthRules& rules, Random& random, Context& context)
    : table_(table),
      columns_(columns),
      rules_(rules),
      random_(random),
      context_(context),
      scoring_{rules.criterion, static_cast<int32_t>(rules.least_leaf_rows), table.n_log_n()},
      sorted_(scoring_, table.schema().class_count()),
      features_(table.schema().features.size()),
      candidates_(features_.size()) {
  std::iota(features_.begin(), features_.end(), 0);
}

NodeSplit SplitSearch::Best(const NodeRows& node) {
  node_ = node;
  tried_ = 0;
  TryFeatures(rules_.is_random() ? rules_.features_per_node : features_.size());
  NodeSplit best = Choose();
  while (!best.is_possible() && tried_ < features_.size() && !context_.stopped()) {
    const size_t first = tried_;
    TryFeatures(kTrialsAtOnce);
    if (std::ranges::any_of(candidates().subspan(first), &NodeSplit::is_possible)) best = Choose();
  }
  if (rules_.is_random() && best.is_possible() && !columns_[best.column].has_few_values &&
      node.samples.size() > kFewSamples) {
    TrySorted(best.column, best);
  }
  return best;
}

void SplitSearch::TryFeatures(size_t count) {
  const size_t end = std::min(tried_ + count, features_.size());
  for (; tried_ < end && !context_.ShouldStop(node_.samples.size()); ++tried_) {
    if (rules_.is_random())
      std::swap(features_[tried_], features_[tried_ + random_.Below(features_.size() - tried_)]);
    const uint32_t feature = features_[tried_];
    NodeSplit& best = candidates_[tried_] = {};
    TryColumn(feature, best);
    if (table_.twin_of(feature) != 0) TryColumn(table_.twin_of(feature), best);
  }
  if (queued_ > 0) RunQueue();
}

void SplitSearch::TryColumn(uint32_t index, NodeSplit& best) {
  const TableColumn& column = columns_[index];
  const size_t size = node_.samples.size();
  if (column.is_category) return TrySorted(index, best);
  if (column.has_few_values) return Enqueue(index, column.few_values, best);
  if (size <= (rules_.is_random() ? kCutCount : kFewSamples)) return TryEveryValue(index, best);
  return rules_.is_random() ? TrySomeValues(index, best) : TrySorted(index, best);
}

void SplitSearch::TryEveryValue(uint32_t index, NodeSplit& best) {
  const float* const values = columns_[index].values;
  const size_t last = node_.samples.size() - 1;
  for (size_t first = 0; first <= last; first += kCutCount) {
    Cuts& cuts = queued_cuts_[queued_];
    for (size_t i = 0; i < kCutCount; ++i)
      cuts[i] = values[node_.samples[std::min(first + i, last)].row];
    Enqueue(index, cuts, best);
  }
}

// Evenly spaced samples, so each class has its share of the cuts.
void SplitSearch::TrySomeValues(uint32_t index, NodeSplit& best) {
  const float* const values = columns_[index].values;
  const size_t size = node_.samples.size();
  const size_t offset = random_.Below(size);
  Cuts& cuts = queued_cuts_[queued_];
  for (size_t i = 1; i < kCutCount; ++i)
    cuts[i] = values[node_.samples[((i - 1) * size + offset) / (kCutCount - 1)].row];
  // If all of those are the column's largest value, only this one splits it.
  cuts[0] = JustBelow(cuts[1]);
  Enqueue(index, cuts, best);
}

void SplitSearch::TrySorted(uint32_t index, NodeSplit& best) {
  const TableColumn& column = columns_[index];
  NodeSplit split = column.is_category ? sorted_.ByCategory(column, node_, random_)
                                       : sorted_.BestCut(column, node_);
  split.column = index;
  if (split.merit > best.merit) best = split;
}

void SplitSearch::Enqueue(uint32_t index, const Cuts& cuts, NodeSplit& best) {
  queue_[queued_++] = {&columns_[index], index, &cuts, &best};
  if (queued_ == kTrialsAtOnce) RunQueue();
}

void SplitSearch::RunQueue() {
  for (; queued_ < kTrialsAtOnce; ++queued_) queue_[queued_] = queue_.front();
  RunTrials(queue_, node_, scoring_);
  queued_ = 0;
}

float SplitSearch::Score(const NodeSplit& split) const {
  if (rules_.criterion != Criterion::kGainRatio) return split.gain;
  if (columns_[split.column].is_category) return split.gain / split.entropy;
  const double left = static_cast<double>(split.left_weight) / node_.weight;
  return static_cast<float>(split.gain /
                            -(left * std::log2(left) + (1 - left) * std::log2(1 - left)));
}

NodeSplit SplitSearch::Choose() const {
  if (tried_ == 0) return {};
  const NodeSplit& by_gain = *std::ranges::max_element(candidates(), {}, &NodeSplit::merit);
  if (rules_.criterion != Criterion::kGainRatio || !by_gain.is_possible()) return by_gain;
  // A lopsided split has a high ratio for little gain, so C4.5 asks for the mean gain at least.
  double total_gain = 0;
  for (const NodeSplit& split : candidates()) total_gain += split.gain;
  const double least_gain = total_gain / static_cast<double>(std::ranges::count_if(
                                             candidates(), &NodeSplit::is_possible));
  return std::ranges::max(candidates(), {}, [&](const NodeSplit& split) {
    if (!split.is_possible() || split.gain < least_gain - kWorthOfGap)
      return NodeSplit::kImpossible;
    return Score(split) + (split.merit - split.gain);
  });
}

}  // namespace lyceum::learning
