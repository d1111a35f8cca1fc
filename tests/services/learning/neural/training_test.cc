#include "services/learning/neural/training.h"

#include <bit>
#include <numeric>

#include "services/learning/neural/learners.h"
#include "services/learning/neural/replicas.h"
#include "tests/support/learners.h"

namespace lyceum::learning {
namespace {

using testing::Contains;
using testing::Key;

// Whether a point is inside a circle that holds about half of them. Some labels are drawn by lot.
Dataset Disc(size_t rows, uint64_t seed, double noise = 0) {
  Random random(seed);
  return Generated(rows, {0, 0}, 2, [&](std::span<float> point) {
    for (float& x : point) x = static_cast<float>(2 * random.Fraction() - 1);
    if (random.Fraction() < noise) return random.Below(2);
    return static_cast<size_t>(std::hypot(point[0], point[1]) < 0.8);
  });
}

absl::StatusOr<Trained> TrainIn(Context& context, const Dataset& data, const OptionTexts& options) {
  return TryTraining(NetworkLearner(), data, options, context);
}

double AccuracyOn(const Dataset& data, const Predictor& predictor) {
  return AccuracyOf(SharesOf(predictor, data), data.labels);
}

class OptimiserTest : public testing::TestWithParam<OptionTexts> {};
INSTANTIATE_TEST_SUITE_P(
    Each, OptimiserTest,
    testing::Values(OptionTexts{{"epochs", "30"}, {"rate", "0.05"}},
                    OptionTexts{{"epochs", "30"}, {"rate", "0.05"}, {"schedule", "cosine"}},
                    OptionTexts{{"epochs", "15"}, {"optimiser", "sgd"}},
                    OptionTexts{{"epochs", "15"},
                                {"optimiser", "sgd"},
                                {"momentum", "0.58"},
                                {"schedule", "constant"},
                                {"repeat-mistakes", "1"}},
                    OptionTexts{{"epochs", "100"}, {"optimiser", "gd"}}));

TEST_P(OptimiserTest, LearnsACurvedBoundary) {
  OptionTexts options = GetParam();
  options["layers"] = "12";
  EXPECT_GT(AccuracyOn(Disc(200, 2), *Fit(NetworkLearner(), Disc(100, 1), options)), 0.87);
}

TEST(TrainingTest, OneSigmoidOutputLearnsParity) {
  for (const size_t bits : {2, 3, 4}) {
    unsigned number = 0;
    const Dataset data =
        Generated(1U << bits, std::vector<size_t>(bits), 2, [&](std::span<float> values) {
          for (size_t bit = 0; bit < bits; ++bit) values[bit] = (number >> bit) & 1U;
          return std::popcount(number++) % 2;
        });
    const auto predictor = Fit(NetworkLearner(), data,
                               {{"layers", "16"},
                                {"activation", "tanh"},
                                {"loss", "squared"},
                                {"epochs", "300"},
                                {"rate", "0.1"},
                                {"noise", "0"},
                                {"decay", "0"}});
    EXPECT_THAT(predictor->Summary(), testing::HasSubstr("-16-1, tanh units, sigmoid output"));
    EXPECT_EQ(AccuracyOn(data, *predictor), 1) << bits << " bits";
  }
}

TEST(TrainingTest, SchedulesHaveTheirShapes) {
  EXPECT_DOUBLE_EQ(RateShare(Schedule::kOneCycle, 0.1), 0.5);
  EXPECT_DOUBLE_EQ(RateShare(Schedule::kOneCycle, 0.6), 0.5);
  EXPECT_DOUBLE_EQ(RateShare(Schedule::kCosine, 1.0 / 3), 0.75);
  EXPECT_DOUBLE_EQ(RateShare(Schedule::kConstant, 0.9), 1);
}

// Examples whose one input is 1. It counts how often each is read.
struct Tally {
  Examples ToExamples() {
    const auto write = [this](std::span<const uint32_t> chosen, Rows inputs) {
      for (size_t i = 0; i < chosen.size(); ++i) {
        ++reads[chosen[i]];
        inputs[i][0] = 1;
      }
    };
    return {write, labels};
  }

  std::vector<uint32_t> labels;
  std::vector<int> reads = std::vector<int>(labels.size());
};

TEST(TrainingTest, EarlyStoppingKeepsTheBestEpoch) {
  // The validation example contradicts the other, so the first epoch is the best.
  Tally tally{{0, 1}};
  const auto train = [&](Network& network, size_t epochs, std::span<const uint32_t> validation) {
    Context context;
    return Train(network, tally.ToExamples(), std::array{0U}, validation,
                 {.epochs = epochs, .rate = 0.1F, .schedule = Schedule::kConstant, .patience = 3},
                 context);
  };
  Network stopped({{1, 2}}, 1);
  Network after_one = stopped;
  EXPECT_EQ(train(stopped, 100, std::array{1U}).epochs, 4);
  train(after_one, 1, {});
  EXPECT_TRUE(std::ranges::equal(stopped.parameters(), after_one.parameters()));
}

TEST(TrainingTest, TheExtraPassTakesTheMisclassifiedExamplesAlone) {
  Tally tally{{0, 1, 0, 1, 0}};
  Network network({{1, 2}});
  network.parameters()[0] = 1;  // It says class 0.
  Context context;
  Train(network, tally.ToExamples(), std::array{0U, 1U, 2U, 3U, 4U}, {},
        {.step = {.batch = 2}, .repeats_mistakes = true}, context);
  EXPECT_THAT(tally.reads, testing::ElementsAre(1, 2, 1, 2, 1));
}

TEST(TrainingTest, TwoThreadsTakeTheSameStepsOfPlainDescentAsOneAndRepeatThemselves) {
  const NetworkShape shape{{1, 180, 180, 2}, Activation::kTanh};
  const StepSettings step{.batch = 64, .optimiser = Optimiser::kSgd};
  if (Replicas::CountFor(shape, step, 2) < 2) GTEST_SKIP() << "it needs two processors";
  std::vector<uint32_t> rows(64);
  std::iota(rows.begin(), rows.end(), 0);
  const auto weights_with = [&](uint32_t threads) {
    Tally tally{std::vector<uint32_t>(64)};
    std::fill_n(tally.labels.begin(), 20, 1);
    Network network(shape, 1);
    Context context({.threads = threads});
    Train(network, tally.ToExamples(), rows, {}, {.step = step, .epochs = 2, .rate = 0.1F},
          context);
    EXPECT_THAT(tally.reads, testing::Each(2));
    return std::vector(network.parameters().begin(), network.parameters().end());
  };
  const std::vector<float> shared = weights_with(2);
  EXPECT_THAT(shared, testing::Pointwise(testing::FloatNear(1e-5), weights_with(1)));
  EXPECT_EQ(shared, weights_with(2));
}

TEST(TrainingTest, TheSeedDecidesTheModel) {
  const auto bytes_with = [](uint64_t seed) {
    Context context({.seed = seed});
    return BytesOf(
        *test::Must(TrainIn(context, Disc(60, 1), {{"layers", "8"}, {"epochs", "3"}})).predictor);
  };
  EXPECT_EQ(bytes_with(1), bytes_with(1));
  EXPECT_NE(bytes_with(1), bytes_with(2));
}

TEST(TrainingTest, TrialsCutTrainingShortOnLabelsThatAreNoise) {
  Context context;
  test::Must(TrainIn(context, Disc(48, 1, 1), {{"layers", "16"}, {"rate", "0.1"}}));
  // Five folds of 25 epochs and five of 100 come first.
  EXPECT_EQ(std::numeric_limits<uint64_t>::max() - context.work_left(), 5 * 125 + 25);
}

TEST(TrainingTest, ProgressHasLossAndAccuracyAndCancellingKeepsTheModelSoFar) {
  std::atomic<bool> is_cancelled = false;
  std::map<std::string, double> figures;
  const auto listen = [&](const Progress& progress) {
    figures = {progress.figures.begin(), progress.figures.end()};
    is_cancelled = figures["epoch"] >= 20;
  };
  Context context({.cancelled = &is_cancelled, .on_progress = listen});
  const Trained trained = test::Must(TrainIn(context, Disc(100, 1),
                                             {{"layers", "12"},
                                              {"epochs", "10000000"},
                                              {"schedule", "constant"},
                                              {"rate", "0.05"},
                                              {"validation", "0.2"},
                                              {"patience", "10000000"}}));
  EXPECT_EQ(context.stop_reason(), Outcome::kCancelled);
  for (const char* name : {"loss", "accuracy", "validation loss", "validation accuracy"})
    EXPECT_THAT(figures, Contains(Key(name)));
  EXPECT_GT(AccuracyOn(Disc(200, 2), *trained.predictor), 0.85);
}

TEST(TrainingTest, ABudgetThatEndsDuringTheTrialsStillGivesAModel) {
  Context context({.work = 20});
  const Trained trained = test::Must(TrainIn(context, Disc(100, 1), {{"layers", "16"}}));
  EXPECT_TRUE(context.stopped());
  EXPECT_GT(AccuracyOn(Disc(200, 2), *trained.predictor), 0.75);
}

TEST(TrainingTest, WithNoTimeOrTooLittleMemoryThereIsNoModel) {
  Context late({.deadline = Clock::now()});
  EXPECT_EQ(test::Must(TrainIn(late, Disc(20, 1), {})).predictor, nullptr);
  Context small({.memory_bytes = 1 << 30});
  EXPECT_EQ(test::Must(TrainIn(small, Disc(20, 1), {{"layers", "16384,16384"}})).predictor,
            nullptr);
  EXPECT_EQ(small.stop_reason(), Outcome::kOutOfMemory);
}

TEST(TrainingTest, DivergenceIsAnError) {
  for (const auto& [optimiser, rate] :
       {std::pair{"sgd", "100"}, {"gd", "1000000"}, {"adamw", "1000"}}) {
    Context context;
    const auto trained =
        TrainIn(context, Disc(60, 1),
                {{"layers", "8,8"}, {"epochs", "5"}, {"optimiser", optimiser}, {"rate", rate}});
    EXPECT_EQ(ReasonOf(trained.status()), "DIVERGED") << optimiser;
  }
}

TEST(TrainingTest, AShareOfOneIsRefused) {
  for (const char* option : {"momentum", "smoothing", "validation"}) {
    Context context;
    EXPECT_EQ(ReasonOf(TrainIn(context, Disc(9, 1), {{option, "1"}}).status()), "INVALID_OPTION");
  }
}

}  // namespace
}  // namespace lyceum::learning
