// Loads a data set, and measures a learner on it.
#pragma once

#include <fmt/core.h>

#include <ctime>
#include <string>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "services/learning/data/learner.h"
#include "services/learning/input/reading.h"
#include "tests/support/process.h"

namespace lyceum::learning::benchmark {

// Of all threads.
inline double CpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

inline SourceText ReadUnpacked(const std::string& path) {
  return {path, path.ends_with(".gz")
                    ? test::RunProgram({"gzip", "-dc", std::filesystem::absolute(path)}).out
                    : test::Contents(path)};
}

struct Problem {
  Dataset train;
  Dataset test;
};

// The labels of IDX images are in the file that has "labels-idx1" for their "images-idx3".
inline Problem LoadProblem(const std::string& train_path, const std::string& test_path,
                           const std::string& label = "") {
  const auto labels_of = [](const std::string& path) -> std::unique_ptr<SourceText> {
    const std::string other = absl::StrReplaceAll(path, {{"images-idx3", "labels-idx1"}});
    return other == path ? nullptr : std::make_unique<SourceText>(ReadUnpacked(other));
  };
  Context context;
  Problem problem;
  problem.train = test::Must(ReadTrainingData(ReadUnpacked(train_path),
                                              {label, labels_of(train_path).get()}, context))
                      .data;
  problem.test = test::Must(ReadTestData(ReadUnpacked(test_path), labels_of(test_path).get(),
                                         problem.train.schema, context))
                     .data;
  return problem;
}

// `settings` is like "layers=64,64 epochs=5".
inline OptionValues OptionsFrom(const LearnerEntry& learner, const std::string& settings) {
  OptionTexts texts;
  for (const absl::string_view setting : absl::StrSplit(settings, ' ', absl::SkipEmpty()))
    texts.insert(std::pair<std::string, std::string>(absl::StrSplit(setting, '=')));
  return test::Must(OptionValues::Parse(learner.description, texts));
}

// Rows a CPU second, in blocks of `block` rows, over about a tenth of a second or one pass.
inline double PredictionRate(const Predictor& predictor, const Dataset& data, size_t block,
                             Matrix& predictions) {
  predictions.resize(data.size(), data.schema->output_count());
  const double start = CpuSeconds();
  size_t rows = 0;
  for (; rows == 0 || CpuSeconds() - start < 0.1; rows += data.size()) {
    for (size_t row = 0; row < data.size(); row += block)
      predictor.Predict(data, row, predictions.middleRows(row, std::min(block, data.size() - row)));
  }
  return static_cast<double>(rows) / (CpuSeconds() - start);
}

// Prints one line of JSON. Reading the files is not timed.
inline void Measure(const LearnerEntry& learner, const std::string& settings,
                    const Problem& problem, uint64_t seed, uint32_t threads = 1) {
  Context context({.seed = seed, .threads = threads});
  const double cpu_start = CpuSeconds();
  const Clock::time_point start = Clock::now();
  const Trained trained =
      test::Must(learner.train(problem.train, OptionsFrom(learner, settings), context));
  const double cpu_seconds = CpuSeconds() - cpu_start;
  const double wall_seconds = SecondsSince(start);
  Matrix predictions;
  const double single_rate = PredictionRate(*trained.predictor, problem.test, 1, predictions);
  const double batch_rate = PredictionRate(*trained.predictor, problem.test, 512, predictions);
  double right = 0;
  for (size_t row = 0; row < problem.test.size(); ++row)
    right += LargestAt(RowOf(predictions, row)) == problem.test.labels[row] ? 1 : 0;
  ArchiveWriter saved;
  trained.predictor->Save(saved);
  fmt::print(
      "{{\"accuracy\": {:.4f}, \"cpu_seconds\": {:.4f}, \"wall_seconds\": {:.4f}, \"batch_rate\": "
      "{:.0f}, \"single_rate\": {:.0f}, \"model_bytes\": {}}}\n",
      right / static_cast<double>(problem.test.size()), cpu_seconds, wall_seconds, batch_rate,
      single_rate, saved.bytes().size());
}

// The `main` of a program that measures any of these learners.
inline int MeasureFromCommandLine(int argc, char** argv,
                                  const std::vector<LearnerEntry>& learners) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() < 7) {
    fmt::print(stderr, "usage: {} TRAIN TEST LABEL LEARNER THREADS SEEDS 'k=v k=v'...\n", argv[0]);
    return 2;
  }
  const Problem problem = LoadProblem(words[0], words[1], words[2]);
  const LearnerEntry& learner = *test::Must(FindByName(learners, "learner", words[3]));
  for (const std::string& settings : std::span(words).subspan(6)) {
    for (const absl::string_view seed : absl::StrSplit(words[5], ','))
      Measure(learner, settings, problem, std::stoul(std::string(seed)), std::stoul(words[4]));
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}

}  // namespace lyceum::learning::benchmark
