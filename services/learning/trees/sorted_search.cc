#include "services/learning/trees/sorted_search.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace lyceum::learning {
namespace {

constexpr uint32_t kSignBit = 1U << 31;

uint32_t KeyOf(float value) {
  const auto bits = std::bit_cast<uint32_t>(value + 0.0F);  // The sum turns -0 into 0.
  return bits ^ (static_cast<uint32_t>(static_cast<int32_t>(bits) >> 31) | kSignBit);
}

float ValueOf(uint32_t key) {
  return std::bit_cast<float>(key >= kSignBit ? key ^ kSignBit : ~key);
}

}  // namespace

// A radix sort over the bits that differ: for whole numbers and categories, one or two passes.
void SortedSearch::Sort(const TableColumn& column, const NodeRows& node) {
  constexpr size_t kFewItems = 24;
  constexpr int kDigitBits = 8;
  constexpr uint32_t kDigits = 1 << kDigitBits;
  items_.resize(node.samples.size());
  spare_items_.resize(node.samples.size());
  const uint32_t first_key = KeyOf(column.values[node.samples.front().row]);
  uint64_t differing = 0;
  for (uint32_t i = 0; i < items_.size(); ++i) {
    items_[i] = {KeyOf(column.values[node.samples[i].row]), i};
    differing |= items_[i].key ^ first_key;
  }
  if (items_.size() <= kFewItems) {
    std::ranges::sort(items_, {}, &Item::key);
    return;
  }
  while (differing != 0) {
    const int shift = std::countr_zero(differing);
    differing &= ~(uint64_t{kDigits - 1} << shift);
    std::array<uint32_t, kDigits> places = {};
    for (const Item& item : items_) ++places[(item.key >> shift) % kDigits];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const Item& item : items_) spare_items_[places[(item.key >> shift) % kDigits]++] = item;
    items_.swap(spare_items_);
  }
}

inline void SortedSearch::Count(const Sample& sample, std::span<int32_t> counts,
                                Tally& tally) const {
  tally.Add(counts[sample.label], sample.weight, scoring_);
  counts[sample.label] += sample.weight;
}

void SortedSearch::Clear(const NodeRows& node, std::span<int32_t> counts) {
  for (const ClassRun& run : node.runs) counts[node.samples[run.end - 1].label] = 0;
}

NodeSplit SortedSearch::BestCut(const TableColumn& column, const NodeRows& node) {
  Sort(column, node);
  if (items_.front().key == items_.back().key) return {};
  right_purities_.resize(items_.size());
  Tally right;
  for (size_t i = items_.size() - 1; i > 0; --i) {
    Count(node.samples[items_[i].sample], counts_, right);
    right_purities_[i] = right.Purity(scoring_);
  }
  Clear(node, counts_);
  NodeSplit best;
  Tally left;
  double purity_to_beat = std::numeric_limits<double>::lowest();
  for (size_t i = 1; i < items_.size(); ++i) {
    Count(node.samples[items_[i - 1].sample], counts_, left);
    const double purity = left.Purity(scoring_) + right_purities_[i];
    if (purity <= purity_to_beat || items_[i - 1].key == items_[i].key) continue;
    if (std::min(left.weight, node.weight - left.weight) < scoring_.least_leaf_rows) continue;
    purity_to_beat = purity;
    best = {.merit = 0,
            .below = ValueOf(items_[i - 1].key),
            .above = ValueOf(items_[i].key),
            .left_weight = left.weight};
  }
  Clear(node, counts_);
  if (!best.is_possible()) return best;
  best.gain = static_cast<float>((purity_to_beat - node.purity) / node.weight);
  best.merit =
      best.gain + kWorthOfGap * std::min((best.above - best.below) * column.inverse_range, 1.0F);
  return best;
}

Tally SortedSearch::TallyOf(std::span<const Item> items, const NodeRows& node,
                            std::span<int32_t> counts, Tally tally) const {
  for (const Item& item : items) Count(node.samples[item.sample], counts, tally);
  for (const Item& item : items)
    counts[node.samples[item.sample].label] -= node.samples[item.sample].weight;
  return tally;
}

NodeSplit SortedSearch::ByCategory(const TableColumn& column, const NodeRows& node,
                                   Random& random) {
  constexpr size_t kFewBranches = 8;
  Sort(column, node);
  NodeSplit split = BranchAtEachKey(node);
  size_t branches = 1;
  for (size_t i = 1; i < items_.size(); ++i) branches += items_[i].key == items_[i - 1].key ? 0 : 1;
  if (!split.is_possible() || branches <= kFewBranches) return split;
  // Many small branches are pure by chance. So only the gain beyond that of shuffled rows counts.
  for (size_t i = items_.size(); i > 1; --i)
    std::swap(items_[i - 1].sample, items_[random.Below(i)].sample);
  split.gain -= BranchAtEachKey(node).gain;
  split.merit = split.gain;
  return split;
}

NodeSplit SortedSearch::BranchAtEachKey(const NodeRows& node) {
  std::span<const Item> rest = items_;
  Tally missing;
  for (; !rest.empty() && rest.back().key == KeyOf(kMissing); rest = rest.first(rest.size() - 1))
    Count(node.samples[rest.back().sample], missing_counts_, missing);

  NodeSplit split;
  double purity = 0;
  double best_change = std::numeric_limits<double>::lowest();
  size_t large_branches = 0;
  while (!rest.empty()) {
    const uint32_t key = rest.front().key;
    const auto end = std::ranges::find_if(rest, [&](const Item& item) { return item.key != key; });
    const std::span<const Item> branch(rest.begin(), end);
    rest = rest.subspan(branch.size());
    const Tally alone = TallyOf(branch, node, counts_, {});
    purity += alone.Purity(scoring_);
    large_branches += alone.weight >= scoring_.least_leaf_rows ? 1 : 0;
    const float share = static_cast<float>(alone.weight) / static_cast<float>(node.weight);
    split.entropy -= share * std::log2(share);
    if (missing.weight == 0) continue;
    const double change =
        TallyOf(branch, node, missing_counts_, missing).Purity(scoring_) - alone.Purity(scoring_);
    if (change > best_change) {
      best_change = change;
      split.host_of_missing = ValueOf(key);
    }
  }
  Clear(node, missing_counts_);
  if (large_branches < 2) return {};
  if (missing.weight > 0) {
    purity += best_change;
    // As in C4.5, they count as a branch of their own here.
    const float share = static_cast<float>(missing.weight) / static_cast<float>(node.weight);
    split.entropy -= share * std::log2(share);
  }
  split.gain = static_cast<float>((purity - node.purity) / node.weight);
  split.merit = split.gain + kWorthOfGap;
  return split;
}

}  // namespace lyceum::learning
