// What the tests of the learners share.
#pragma once

#include <gmock/gmock.h>

#include <thread>

#include "services/core/random.h"
#include "services/learning/data/learner.h"
#include "tests/support/datasets.h"

namespace lyceum::learning {

inline absl::StatusOr<Trained> TryTraining(const LearnerEntry& learner, const Dataset& data,
                                           const OptionTexts& options, Context& context) {
  return learner.train(data, test::Must(OptionValues::Parse(learner.description, options)),
                       context);
}

inline std::unique_ptr<Predictor> Fit(const LearnerEntry& learner, const Dataset& data,
                                      const OptionTexts& options = {}) {
  Context context;
  return test::Must(TryTraining(learner, data, options, context)).predictor;
}

inline Progress FirstProgress(const LearnerEntry& learner, const Dataset& data,
                              const OptionTexts& options) {
  std::vector<Progress> reports;
  Context context({.on_progress = [&](const Progress& now) { reports.push_back(now); }});
  std::this_thread::sleep_for(std::chrono::milliseconds(101));  // Until a report is due.
  test::Must(TryTraining(learner, data, options, context));
  return reports.at(0);
}

inline Matrix SharesOf(const Predictor& predictor, const Dataset& data) {
  Matrix shares(data.size(), data.schema->class_count());
  predictor.Predict(data, 0, shares);
  return shares;
}

inline Matrix SharesOneByOne(const Predictor& predictor, const Dataset& data) {
  Matrix shares(data.size(), data.schema->class_count());
  for (Eigen::Index row = 0; row < shares.rows(); ++row)
    predictor.Predict(data, row, shares.middleRows(row, 1));
  return shares;
}

inline double AccuracyOf(const Matrix& shares, std::span<const uint32_t> labels) {
  double right = 0;
  for (size_t row = 0; row < labels.size(); ++row)
    right += LargestAt(RowOf(shares, row)) == labels[row] ? 1 : 0;
  return right / static_cast<double>(labels.size());
}

inline std::string BytesOf(const Predictor& predictor) {
  ArchiveWriter writer;
  predictor.Save(writer);
  return writer.bytes();
}

// Null if the bytes are refused.
inline std::unique_ptr<Predictor> FromBytes(const LearnerEntry& learner, const std::string& bytes,
                                            const Schema& schema) {
  ArchiveReader reader(bytes);
  std::unique_ptr<Predictor> predictor = learner.load(reader, schema);
  return reader.ok() && reader.at_end() ? std::move(predictor) : nullptr;
}

// With any one byte changed, a saved predictor is refused or still gives probabilities.
inline void ExpectDamageIsHarmless(const LearnerEntry& learner, const Predictor& predictor,
                                   const Dataset& data) {
  const std::string bytes = BytesOf(predictor);
  Random random(8);
  for (int round = 0; round < 1000; ++round) {
    std::string damaged = bytes;
    damaged[random.Below(bytes.size())] = static_cast<char>(random.Below(round % 2 == 0 ? 8 : 256));
    const auto loaded = FromBytes(learner, damaged, *data.schema);
    if (loaded == nullptr) continue;
    EXPECT_NEAR(SharesOf(*loaded, data).sum(), data.size(), 1e-3);
    loaded->Text(*data.schema);
  }
}

// Features x0, x1, ... with that many categories each, or 0 for a number. `fill(values)` sets the
// values of a row and returns its class.
template <typename Fill>
Dataset Generated(size_t rows, const std::vector<size_t>& features, size_t classes, Fill fill) {
  const auto column = [](const std::string& name, size_t categories) {
    Column made{name, categories > 0 ? Column::Kind::kCategory : Column::Kind::kNumber};
    for (size_t i = 0; i < categories; ++i) made.categories.push_back("c" + std::to_string(i));
    return made;
  };
  auto schema = std::make_shared<Schema>();
  for (const size_t categories : features)
    schema->features.push_back(column("x" + std::to_string(schema->features.size()), categories));
  schema->label = column("class", classes);
  Dataset data{.schema = schema, .values = Matrix(rows, features.size())};
  for (size_t row = 0; row < rows; ++row) data.labels.push_back(fill(RowOf(data.values, row)));
  return data;
}

// Two numbers and two categories, a tenth of them missing, in three classes that depend on them.
inline Dataset MixedTable(size_t rows, uint64_t seed) {
  Random random(seed);
  return Generated(rows, {0, 0, 4, 40}, 3, [&](std::span<float> values) {
    const size_t label = random.Below(3);
    values[0] = static_cast<float>(static_cast<double>(label) + 2 * random.Fraction());
    values[1] = static_cast<float>(random.Below(5));
    values[2] = static_cast<float>(label + random.Below(2));
    values[3] = static_cast<float>(10 * label + random.Below(20));
    for (float& value : values) value = random.Below(10) == 0 ? NAN : value;
    return label;
  });
}

}  // namespace lyceum::learning
