#include "services/learning/trees/learners.h"

#include <atomic>
#include <cmath>

#include "services/core/parallel.h"
#include "services/learning/trees/grower.h"
#include "services/learning/trees/out_of_bag.h"
#include "services/learning/trees/pruning.h"
#include "services/learning/trees/tree_vote.h"

namespace lyceum::learning {
namespace {

constexpr uint64_t kMostOfAnything = 1'000'000'000;
constexpr std::array<std::string_view, 4> kCriteria = {"gain", "gain-ratio", "gini", "correct"};

constexpr OptionSpec CriterionOption(Criterion usual) {
  return {.name = "criterion",
          .help = "what a split is chosen by",
          .default_value = static_cast<uint64_t>(usual),
          .max = kCriteria.size() - 1,
          .choices = kCriteria};
}

constexpr OptionSpec kTreeCriterion = CriterionOption(Criterion::kGain);
constexpr OptionSpec kForestCriterion = CriterionOption(Criterion::kGini);
constexpr OptionSpec kDepth{.name = "depth",
                            .help = "the most tests on the way to a leaf",
                            .max = kMostOfAnything,
                            .default_text = OptionSpec::kAutomatic,
                            .min = 1};
constexpr OptionSpec kLeafSize{.name = "leaf-size",
                               .help = "the least rows in each of two branches of a split",
                               .default_value = 1,
                               .max = kMostOfAnything,
                               .min = 1};
constexpr OptionSpec kPrune{
    .name = "prune", .help = "cut back subtrees that fit noise, as C4.5 does", .default_value = 1};
constexpr OptionSpec kConfidence{.name = "confidence",
                                 .help = "for pruning, up to 0.5; a lower one prunes more",
                                 .form = OptionSpec::Form::kReal,
                                 .default_text = "0.25"};
constexpr OptionSpec kTrees{.name = "trees",
                            .help = "how many trees vote",
                            .default_value = 100,
                            .max = TreeVote::kMostTrees,
                            .min = 1};
constexpr OptionSpec kFeatures{
    .name = "features",
    .help = "how many features each node draws; by default the square root of their number",
    .max = kMostOfAnything,
    .default_text = OptionSpec::kAutomatic,
    .min = 1};

GrowthRules RulesFrom(const OptionValues& options, const OptionSpec& criterion) {
  return {.criterion = static_cast<Criterion>(options.Get(criterion)),
          .least_leaf_rows = static_cast<uint32_t>(options.Get(kLeafSize)),
          .most_depth = static_cast<uint32_t>(options.Get(kDepth))};
}

absl::StatusOr<Trained> TrainTree(const Dataset& data, const OptionValues& options,
                                  Context& context) {
  const double confidence = options.GetReal(kConfidence);
  if (confidence <= 0 || confidence > 0.5)
    return BadInput("INVALID_OPTION", "option 'confidence' must be above 0 and at most 0.5");
  const GrowthRules rules = RulesFrom(options, kTreeCriterion);
  const TrainingTable table(data, UsesEntropy(rules.criterion), context);
  if (context.stopped() || !context.SpendWork()) return Trained();
  std::vector<Sample> samples(table.size());
  for (uint32_t row = 0; row < table.size(); ++row) samples[row] = {row, table.labels()[row], 1};
  Random random(SeedOf(context));
  std::vector<Tree> trees;
  Tree& tree = trees.emplace_back(GrowTree(table, std::move(samples), rules, random, context));
  if (options.Get(kPrune) != 0) tree = Pruned(tree, confidence, *data.schema, context);
  return Trained{.predictor = std::make_unique<TreeVote>(std::move(trees))};
}

struct Bag {
  std::vector<Sample> samples;
  std::vector<uint32_t> left_out;  // Rows of the dataset.
};

// As many rows as the table has, with replacement.
Bag DrawBag(const TrainingTable& table, Random& random) {
  const size_t size = table.size();
  std::vector<int32_t> draws(size);
  for (size_t i = 0; i < size; ++i) ++draws[random.Below(size)];
  Bag bag{std::vector<Sample>(size), std::vector<uint32_t>(size)};
  size_t drawn = 0;
  for (uint32_t row = 0; row < size; ++row) {
    bag.samples[drawn] = {row, table.labels()[row], draws[row]};
    bag.left_out[row - drawn] = table.sources()[row];
    drawn += draws[row] > 0 ? 1 : 0;
  }
  bag.samples.resize(drawn);
  bag.left_out.resize(size - drawn);
  return bag;
}

absl::StatusOr<Trained> TrainForest(const Dataset& data, const OptionValues& options,
                                    Context& context) {
  GrowthRules rules = RulesFrom(options, kForestCriterion);
  const size_t root = std::lround(std::sqrt(data.schema->features.size()));
  rules.features_per_node =
      options.Has(kFeatures) ? options.Get(kFeatures) : std::max<size_t>(root, 1);
  const TrainingTable table(data, UsesEntropy(rules.criterion), context);
  if (context.stopped()) return Trained();
  OutOfBag out_of_bag(data, context.memory_bytes());
  std::vector<std::optional<Tree>> grown(options.Get(kTrees));
  std::atomic<size_t> grown_count = 0;
  constexpr size_t kCopies = 3;  // The forest must also be saved and sent.
  std::atomic<size_t> bytes = 2 * sizeof(float) * data.values.size();
  const uint64_t first_seed = Scramble(SeedOf(context));
  ParallelFor(grown.size(), context, [&](size_t index, Context& own) {
    Random random(first_seed + index);
    Bag bag = DrawBag(table, random);
    Tree tree = GrowTree(table, std::move(bag.samples), rules, random, own);
    const size_t tree_bytes = tree.nodes.size() * sizeof(Node) +
                              tree.mixtures.value_count() * sizeof(ClassCount) +
                              tree.ranks.value_count();
    bytes += kCopies * tree_bytes;
    if (own.ShouldStop(table.size()) || !own.FitsInMemory(bytes)) return;
    out_of_bag.Add(tree, bag.left_out);
    grown[index] = std::move(tree);
    const auto count = static_cast<double>(++grown_count);
    own.ReportProgress([&] {
      Progress progress{"growing", out_of_bag.Figures()};
      progress.figures.emplace(progress.figures.begin(), "trees", count);
      return progress;
    });
  });
  std::vector<Tree> trees;
  for (std::optional<Tree>& tree : grown) {
    if (tree) trees.push_back(*std::move(tree));
  }
  if (trees.empty()) return Trained();
  return Trained{std::make_unique<TreeVote>(std::move(trees)), std::move(out_of_bag).Predictions()};
}

}  // namespace

LearnerEntry TreeLearner() {
  return {.description = {"tree",
                          "a decision tree, which can be printed and drawn",
                          {kTreeCriterion, kPrune, kConfidence, kDepth, kLeafSize}},
          .train = TrainTree,
          .load = TreeVote::Load};
}

LearnerEntry ForestLearner() {
  return {.description = {"forest",
                          "a random forest",
                          {kTrees, kFeatures, kForestCriterion, kDepth, kLeafSize}},
          .train = TrainForest,
          .load = TreeVote::Load};
}

}  // namespace lyceum::learning
