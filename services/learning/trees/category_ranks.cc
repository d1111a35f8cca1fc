#include "services/learning/trees/category_ranks.h"

#include <cmath>

#include "services/learning/data/schema.h"

namespace lyceum::learning {
namespace {

// With no more categories than this, each gets a rank of its own.
constexpr size_t kFewCategories = 32;
// With this many samples, one of them hardly moves its category's mean.
constexpr double kManySamples = 32;
constexpr double kTopRank = 255;

// From 0 to 1.
struct Scores {
  std::vector<double> of_class;
  double mean = 0;
};

// It starts with one sample of the overall mean.
struct Mean {
  double sum;
  double count = 1;

  void Add(double score) {
    sum += score;
    ++count;
  }
  double value() const { return sum / count; }
  uint8_t rank() const { return static_cast<uint8_t>(std::lround(kTopRank * value())); }
};

Scores DrawScores(size_t class_count, std::span<const Sample> samples, Random& random) {
  Scores scores;
  const auto steps = static_cast<double>(std::max<size_t>(class_count - 1, 1));
  for (size_t i = 0; i < class_count; ++i)
    scores.of_class.push_back(static_cast<double>(i) / steps);
  random.Shuffle(scores.of_class);
  for (const Sample& sample : samples) scores.mean += scores.of_class[sample.label];
  scores.mean /= static_cast<double>(samples.size());
  return scores;
}

std::vector<uint8_t> DistinctRanks(std::span<const Mean> means, Random& random) {
  std::vector<uint8_t> order(means.size());
  std::iota(order.begin(), order.end(), 0);
  random.Shuffle(order);
  std::ranges::stable_sort(order, {}, [&](uint8_t category) { return means[category].value(); });
  std::vector<uint8_t> ranks(means.size());
  for (size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
  return ranks;
}

void RankColumn(std::span<const Sample> shuffled, const Scores& scores, size_t category_count,
                Random& random, TableColumn& column, RankedColumns& ranked) {
  const auto category_of = [&](const Sample& sample) {
    const float value = column.values[sample.row];
    return value == kMissing ? category_count : static_cast<size_t>(value);
  };
  std::vector<float>& values = ranked.values.back();
  const bool are_few = category_count <= kFewCategories;
  std::vector<Mean> means(category_count + 1, {.sum = scores.mean});
  for (const Sample& sample : shuffled) {
    Mean& mean = means[category_of(sample)];
    // A sample of a rare category is ranked by the samples before it alone. Otherwise its own
    // class would show in its rank, and a column of noise would look like the best of all.
    if (!are_few) values[sample.row] = mean.rank();
    mean.Add(scores.of_class[sample.label]);
  }
  std::vector<uint8_t> ranks;
  if (are_few) {
    ranks = DistinctRanks(means, random);
  } else {
    for (const Mean& mean : means) ranks.push_back(mean.rank());
  }
  for (const Sample& sample : shuffled) {
    const size_t category = category_of(sample);
    if (are_few || means[category].count > kManySamples) values[sample.row] = ranks[category];
  }
  ranked.ranks.AddRow(ranks);
  column = {.values = values.data(),
            .feature = column.feature,
            .inverse_range = static_cast<float>(1 / kTopRank),
            .has_few_values = category_count <= kCutCount};
  std::iota(column.few_values.begin(), column.few_values.end(), 0.0F);
}

}  // namespace

RankedColumns RankCategories(const TrainingTable& table, std::span<const Sample> samples,
                             Random& random) {
  RankedColumns ranked{.columns = {table.columns().begin(), table.columns().end()}};
  if (std::ranges::none_of(ranked.columns, &TableColumn::is_category)) return ranked;
  const Schema& schema = table.schema();
  std::vector<Sample> shuffled(samples.begin(), samples.end());
  random.Shuffle(shuffled);
  for (size_t feature = 0; feature < schema.features.size(); ++feature) {
    if (!schema.features[feature].is_category()) {
      ranked.ranks.EndRow();
      continue;
    }
    ranked.values.emplace_back(table.size());
    RankColumn(shuffled, DrawScores(schema.class_count(), samples, random),
               schema.features[feature].categories.size(), random, ranked.columns[feature], ranked);
  }
  return ranked;
}

}  // namespace lyceum::learning
