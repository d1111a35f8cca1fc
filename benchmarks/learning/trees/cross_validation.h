// Accuracy on small files, by stratified 10-fold cross-validation.
#pragma once

#include "benchmarks/learning/harness.h"

namespace lyceum::learning::benchmark {

// The mean over five shuffles.
inline double CrossValidate(const LearnerEntry& learner, const std::string& settings,
                            const Dataset& data) {
  constexpr uint32_t kFolds = 10;
  constexpr uint64_t kShuffles = 5;
  double right = 0;
  for (uint64_t seed = 1; seed <= kShuffles; ++seed) {
    const std::vector<uint32_t> folds = StratifiedFolds(data, kFolds, seed);
    for (uint32_t fold = 0; fold < kFolds; ++fold) {
      const Split split = SplitAt(folds, fold);
      Context context({.seed = seed});
      const Trained trained = test::Must(
          learner.train(data.Subset(split.kept), OptionsFrom(learner, settings), context));
      Matrix shares(1, data.schema->class_count());
      for (const uint32_t row : split.held_out) {
        trained.predictor->Predict(data, row, shares);
        right += LargestAt(RowOf(shares, 0)) == data.labels[row] ? 1 : 0;
      }
    }
  }
  return right / static_cast<double>(kShuffles * data.size());
}

// As `MeasureFromCommandLine`, and also: --cross-validate LEARNER 'k=v k=v' FILE...
inline int MeasureOrCrossValidate(int argc, char** argv,
                                  const std::vector<LearnerEntry>& learners) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() < 4 || words[0] != "--cross-validate")
    return MeasureFromCommandLine(argc, argv, learners);
  const LearnerEntry& learner = *test::Must(FindByName(learners, "learner", words[1]));
  for (const std::string& path : std::span(words).subspan(3)) {
    const Dataset data = LoadProblem(path, path).train;
    fmt::print("{:.4f}\t{}\n", CrossValidate(learner, words[2], data), path);
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}

}  // namespace lyceum::learning::benchmark
