#include "services/learning/trees/grower.h"

#include <fmt/core.h>

#include <charconv>

#include "services/core/text.h"
#include "services/learning/data/schema.h"
#include "services/learning/trees/category_ranks.h"
#include "services/learning/trees/tree_text.h"

namespace lyceum::learning {
namespace {

// Halfway across the gap. If `is_shown`, without the stray digits of binary fractions.
float Threshold(const NodeSplit& split, bool is_shown) {
  const auto is_in_gap = [&](float value) { return split.below <= value && value < split.above; };
  const float middle = split.below / 2 + split.above / 2;
  if (is_shown) {
    const std::string digits = fmt::format("{:.6g}", middle);
    float rounded = middle;
    std::from_chars(digits.data(), digits.data() + digits.size(), rounded);
    if (is_in_gap(rounded)) return rounded;
  }
  return is_in_gap(middle) ? middle : split.below;
}

class Grower {
 public:
  Grower(const TrainingTable& table, std::span<const TableColumn> columns,
         std::vector<Sample> samples, const GrowthRules& rules, Random& random, Context& context)
      : schema_(table.schema()),
        columns_(columns),
        rules_(rules),
        context_(context),
        search_(table, columns, rules, random, context),
        samples_(std::move(samples)),
        spare_samples_(samples_.size()),
        runs_(schema_.class_count()) {}

  Tree Grow() && {
    pending_.push_back({.samples = samples_});
    while (!pending_.empty()) {
      const Task task = pending_.back();
      pending_.pop_back();
      GrowNode(task);
    }
    tree_.nodes.shrink_to_fit();
    return std::move(tree_);
  }

 private:
  struct Task {
    uint32_t node = 0;
    uint32_t depth = 0;
    std::span<Sample> samples;
  };

  void GrowNode(const Task& task) {
    const NodeRows rows = RowsOf(task.samples);
    const bool may_split =
        rows.runs.size() > 1 && (rules_.most_depth == 0 || task.depth < rules_.most_depth);
    const NodeSplit split = may_split ? search_.Best(rows) : NodeSplit();
    if (!split.is_possible() || context_.stopped()) return MakeLeaf(task.node, rows);
    if (context_.wants_trace() && !rules_.is_random()) RecordChoice(task, split);
    if (columns_[split.column].is_category) {
      ForkByCategory(task, rows, split);
    } else {
      ForkAtCut(task, rows, split);
    }
  }

  NodeRows RowsOf(std::span<const Sample> samples) {
    // The weights are running totals at first, so that no jump depends on where a class ends.
    size_t last = 0;
    int32_t weight = 0;
    uint32_t label = samples.front().label;
    for (uint32_t i = 0; i < samples.size(); ++i) {
      last += std::exchange(label, samples[i].label) == samples[i].label ? 0 : 1;
      weight += samples[i].weight;
      runs_[last] = {i + 1, weight};
    }
    Tally tally;
    const std::span<ClassRun> runs = std::span(runs_).first(last + 1);
    for (ClassRun& run : runs) {
      run.weight -= tally.weight;
      tally.Add(0, run.weight, search_.scoring());
    }
    return {samples, runs, weight, tally.Purity(search_.scoring())};
  }

  void MakeLeaf(size_t node, const NodeRows& rows) {
    counts_.clear();
    for (const ClassRun& run : rows.runs)
      counts_.push_back({rows.samples[run.end - 1].label, static_cast<uint32_t>(run.weight)});
    tree_.SetLeaf(node, counts_);
  }

  void ForkAtCut(const Task& task, const NodeRows& rows, const NodeSplit& split) {
    const TableColumn& column = columns_[split.column];
    const bool is_rank = schema_.features[column.feature].is_category();
    const bool saw_missing =
        column.missing != 0 && std::ranges::any_of(task.samples, [&](const Sample& sample) {
          return column.values[sample.row] == column.missing;
        });
    const bool right_is_larger = split.left_weight < rows.weight - split.left_weight;
    Node fork{.test = is_rank ? Node::Test::kRank : Node::Test::kNumber,
              .saw_missing = saw_missing,
              .missing_goes_right = saw_missing ? column.missing > 0 : right_is_larger,
              .subject = column.feature};
    fork.threshold = Threshold(split, !rules_.is_random());
    const uint32_t first_child = tree_.SetFork(task.node, fork);
    const size_t left = Partition(task.samples, column.values, split.below);
    pending_.push_back({first_child + 1, task.depth + 1, task.samples.subspan(left)});
    pending_.push_back({first_child, task.depth + 1, task.samples.first(left)});
  }

  // Keeps the order on each side, and returns the size of the left one.
  size_t Partition(std::span<Sample> samples, const float* values, float cut) {
    Sample* left = samples.data();
    Sample* right = spare_samples_.data();
    for (const Sample sample : samples) {
      const size_t goes_right = values[sample.row] > cut ? 1 : 0;
      *left = *right = sample;
      left += 1 - goes_right;
      right += goes_right;
    }
    std::copy(spare_samples_.data(), right, left);
    return left - samples.data();
  }

  void ForkByCategory(const Task& task, const NodeRows& rows, const NodeSplit& split) {
    const TableColumn& column = columns_[split.column];
    const auto category_of = [&](const Sample& sample) {
      const float value = column.values[sample.row];
      return value == kMissing ? split.host_of_missing : value;
    };
    std::vector<uint32_t> list;
    std::vector<Sample> sorted(task.samples.begin(), task.samples.end());
    std::ranges::stable_sort(sorted, {}, category_of);
    const auto first_child = static_cast<uint32_t>(tree_.nodes.size());
    const size_t first_task = pending_.size();
    for (auto start = sorted.begin(); start != sorted.end();) {
      const float category = category_of(*start);
      const auto end = std::ranges::upper_bound(start, sorted.end(), category, {}, category_of);
      pending_.push_back({static_cast<uint32_t>(first_child + list.size()), task.depth + 1,
                          task.samples.subspan(start - sorted.begin(), end - start)});
      list.push_back(static_cast<uint32_t>(category));
      start = end;
    }
    std::ranges::reverse(std::span(pending_).subspan(first_task));
    const auto is_host = [&](uint32_t category) {
      return static_cast<float>(category) == split.host_of_missing;
    };
    list.push_back(std::ranges::find_if(list, is_host) - list.begin());
    Node fork{.test = Node::Test::kCategory,
              .saw_missing = split.host_of_missing >= 0,
              .subject = column.feature};
    fork.branch_list = tree_.branches.size();
    tree_.branches.AddRow(list);
    tree_.SetFork(task.node, fork);
    MakeLeaf(tree_.nodes.size() - 1, rows);
    std::ranges::copy(sorted, task.samples.begin());
  }

  std::string Describe(const NodeSplit& split) const {
    const TableColumn& column = columns_[split.column];
    const Column& feature = schema_.features[column.feature];
    if (column.is_category) return feature.name;
    Node fork{.test = Node::Test::kNumber, .missing_goes_right = column.missing > 0};
    fork.threshold = Threshold(split, true);
    return feature.name + " " + Condition(tree_, fork, 0, feature);
  }

  void RecordChoice(const Task& task, const NodeSplit& chosen) {
    static constexpr std::array<std::string_view, 4> kScoreNames = {
        "information gain", "gain ratio", "fall in Gini index", "rise in share correct"};
    if (context_.trace().truncated) return;
    for (const NodeSplit& split : search_.candidates()) {
      if (!split.is_possible()) continue;
      context_.RecordStep([&] {
        return TraceStep{
            "candidate", task.depth, Describe(split),
            fmt::format("{} {:.4f}", kScoreNames[static_cast<size_t>(rules_.criterion)],
                        std::max(0.0F, search_.Score(split)))};
      });
    }
    context_.RecordStep([&] {
      return TraceStep{"split", task.depth, Describe(chosen), Counted(task.samples.size(), "row")};
    });
  }

  const Schema& schema_;
  std::span<const TableColumn> columns_;
  const GrowthRules& rules_;
  Context& context_;
  SplitSearch search_;
  std::vector<Sample> samples_;
  std::vector<Sample> spare_samples_;
  std::vector<ClassRun> runs_;
  std::vector<ClassCount> counts_;
  std::vector<Task> pending_;
  Tree tree_;
};

}  // namespace

Tree GrowTree(const TrainingTable& table, std::vector<Sample> samples, const GrowthRules& rules,
              Random& random, Context& context) {
  if (!rules.is_random())
    return Grower(table, table.columns(), std::move(samples), rules, random, context).Grow();
  RankedColumns ranked = RankCategories(table, samples, random);
  Tree tree = Grower(table, ranked.columns, std::move(samples), rules, random, context).Grow();
  tree.ranks = std::move(ranked.ranks);
  return tree;
}

}  // namespace lyceum::learning
