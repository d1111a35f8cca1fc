#include <gmock/gmock.h>

#include <numbers>

#include "services/core/simd.h"
#include "services/inference/sequences/baum_welch.h"
#include "services/inference/sequences/sampling.h"
#include "tests/services/inference/sequences/fixtures.h"

namespace lyceum::sequences {
namespace {

using enum Posterior;

// Up to `zeros` of its probabilities are zero, and the rest span `decades`.
Model RandomHmm(size_t states, bool is_gaussian, double zeros, double decades, Random& random) {
  const auto distributions = [&](size_t rows, size_t columns) {
    Matrix table(rows, columns);
    for (size_t row = 0; row < rows; ++row) {
      for (double& p : RowOf(table, row))
        p = random.Fraction() < zeros ? 0 : std::pow(10, -decades * random.Fraction());
      table(row, random.Below(columns)) = 1;
      table.row(row) /= table.row(row).sum();
    }
    return table;
  };
  const Matrix start = distributions(1, states);
  Model model{Names::Numbered(states),
              {start.data(), start.data() + states},
              distributions(states, states)};
  if (is_gaussian) {
    model.means = distributions(states, 2) * 3;
    model.variances = distributions(states, 2).array() + 0.5;
  } else {
    model.symbols = Names::Numbered(3);
    model.emissions = distributions(states, 3);
  }
  return model;
}

long double Emission(const Model& model, const Observations& seen, size_t step, size_t state) {
  if (model.dimensions() == 0) return model.emissions(state, seen.symbols[step]);
  long double density = 1;
  for (size_t d = 0; d < model.dimensions(); ++d) {
    const long double away = seen.At(step)[d] - model.means(state, d);
    const long double variance = model.variances(state, d);
    density *= std::exp(-away * away / variance / 2) / std::sqrt(2 * std::numbers::pi * variance);
  }
  return density;
}

long double Joint(const Model& model, const Observations& seen, std::span<const uint32_t> path) {
  long double joint = 1;
  for (size_t t = 0; t < path.size(); ++t) {
    joint *= t == 0 ? model.start[path[0]] : model.transitions(path[t - 1], path[t]);
    joint *= Emission(model, seen, t, path[t]);
  }
  return joint;
}

// Sums over every path, in long doubles, whose range no product here leaves.
struct Enumeration {
  Enumeration(const Model& model, const Observations& seen)
      : visits(seen.steps() * model.size()), moves(model.size() * model.size()) {
    std::vector<uint32_t> path(seen.steps());
    for (size_t carry = 0; carry < path.size();) {
      const long double joint = Joint(model, seen, path);
      total += joint;
      best = std::max(best, joint);
      for (size_t t = 0; t < path.size(); ++t) {
        visits[t * model.size() + path[t]] += joint;
        if (t > 0) moves[path[t - 1] * model.size() + path[t]] += joint;
      }
      for (carry = 0; carry < path.size() && ++path[carry] == model.size(); ++carry)
        path[carry] = 0;
    }
  }

  long double total = 0;
  long double best = 0;
  std::vector<long double> visits;
  std::vector<long double> moves;
};

void ExpectAgreement(const Model& model, const Observations& seen) {
  Context context;
  const Enumeration all(model, seen);
  const Inference smoothed = Infer(model, seen, kSmoothed, context);
  const Inference decoded = Decode(model, seen, context);
  ASSERT_EQ(smoothed.impossible_step.has_value(), all.total == 0);
  ASSERT_EQ(decoded.impossible_step, smoothed.impossible_step);
  if (all.total == 0) return;
  EXPECT_NEAR(smoothed.log_likelihoods[0], std::log(all.total), 1e-10);
  EXPECT_NEAR(decoded.log_likelihoods[0], std::log(all.best), 1e-10);
  EXPECT_NEAR(Joint(model, seen, decoded.path) / all.best, 1, 1e-10);
  for (size_t i = 0; i < all.visits.size(); ++i)
    EXPECT_NEAR(smoothed.probabilities.data()[i], all.visits[i] / all.total, 1e-11);
  EXPECT_TRUE(Infer(model, seen, kFiltered, context)
                  .probabilities.bottomRows(1)
                  .isApprox(smoothed.probabilities.bottomRows(1)));
  Model next = model;
  Reestimate(next, seen, context);
  for (size_t from = 0; from < model.size(); ++from) {
    long double leaving = 0;
    for (size_t to = 0; to < model.size(); ++to) leaving += all.moves[from * model.size() + to];
    if (leaving / all.total < 1e-100) continue;
    EXPECT_NEAR(next.transitions(from, 0), all.moves[from * model.size()] / leaving, 1e-10);
  }
}

class AtEveryWidth : public testing::TestWithParam<SimdWidth> {
 protected:
  void SetUp() override { LimitSimd(GetParam()); }
  void TearDown() override { LimitSimd(WidestSimd()); }

  Context context_;
  Random random_{1};
};
INSTANTIATE_TEST_SUITE_P(Hmm, AtEveryWidth,
                         testing::Values(SimdWidth::kBaseline, SimdWidth::kAvx2,
                                         SimdWidth::kAvx512));

TEST_P(AtEveryWidth, AgreesWithASumOverAllPaths) {
  for (int trial = 0; trial < 180; ++trial) {
    const size_t states = 1 + trial % 10;
    const Model model =
        RandomHmm(states, trial % 7 == 0, trial % 3 * 0.35, trial < 90 ? 1 : 300, random_);
    Observations seen = Draw(model, 1,
                             states < 4   ? 5
                             : states < 7 ? 3
                                          : 2,
                             random_, context_)
                            .observations;
    for (uint32_t& symbol : seen.symbols) symbol = random_.Below(3);
    SCOPED_TRACE(trial);
    ExpectAgreement(model, seen);
  }
}

TEST_P(AtEveryWidth, ScalingAgreesWithLogarithmsAcrossBlocks) {
  for (const size_t states : {2, 3, 8, 9, 25, 70}) {
    const Model model = RandomHmm(states, states % 2 == 1, 0, 2, random_);
    const Observations seen =
        Draw(model, 1, 2 * kBlockSteps + states % 3, random_, context_).observations;
    Matrix rows(seen.steps(), states);
    Matrix counts = Matrix::Zero(states, states);
    LogPasses logarithmic(model, seen, context_);
    const double expected = logarithmic.Forward(seen.sequences[0], rows.data()).logarithm;
    logarithmic.Backward(seen.sequences[0], rows.data(), &counts);
    Matrix scaled_rows = rows;
    Matrix scaled_counts = Matrix::Zero(states, states);
    ScaledPasses scaled(model, seen, context_);
    EXPECT_NEAR(scaled.Forward(seen.sequences[0], scaled_rows.data()).value_or(0), expected, 1e-10);
    scaled.Backward(seen.sequences[0], scaled_rows.data(), true);
    scaled.AddTransitionCounts(scaled_counts);
    EXPECT_TRUE(scaled_rows.isApprox(rows, 1e-11) && scaled_counts.isApprox(counts, 1e-11));
    const Inference decoded = Decode(model, seen, context_);
    EXPECT_NEAR(decoded.log_likelihoods[0], std::log(Joint(model, seen, decoded.path)), 1e-9);
  }
}

TEST_P(AtEveryWidth, AStateThatFadesFarBelowTheSmallestDoubleCanComeBack) {
  const Model coins = ModelFrom(R"({"transitions": [[1, 0], [0, 1]], "symbols": ["H", "T"],
                                    "emissions": [[0.9, 0.1], [0.1, 0.9]]})");
  const Observations seen = Seen(coins, Repeated("H", 1000) + Repeated("T", 1001));
  EXPECT_NEAR(Infer(coins, seen, kSmoothed, context_).probabilities(500, 1), 0.9, 1e-9);
  const Inference filtered = Infer(coins, seen, kFiltered, context_);
  EXPECT_NEAR(filtered.probabilities(2000, 1), 0.9, 1e-9);
  EXPECT_NEAR(filtered.log_likelihoods[0], 1000 * std::log(0.09) + std::log(0.5), 1e-8);
  EXPECT_THAT(Decode(coins, seen, context_).path, testing::Each(1));
}

TEST_P(AtEveryWidth, AFarOutlierGoesToTheNearerMeanThatCanBeReached) {
  Model model = ModelFrom(
      R"({"transitions": [[0.8, 0.2], [0.2, 0.8]], "means": [0, 1], "variances": [1, 1]})");
  const Observations seen = Seen(model, "1e30 0.5 -1e30 0.5");
  const Matrix smoothed = Infer(model, seen, kSmoothed, context_).probabilities;
  EXPECT_TRUE(smoothed.col(1).isApprox(Eigen::Vector4d(1, 0.5, 0, 0.2)));
  model.start = {1, 0};
  EXPECT_NEAR(Infer(model, seen, kFiltered, context_).probabilities(1, 0), 0.8, 1e-12);
  EXPECT_THAT(Decode(model, seen, context_).path, testing::Each(0));
  EXPECT_TRUE(BaumWelch(model, seen, {}, context_).model.variances.allFinite());
}

TEST(Hmm, TheUmbrellaWorldHasTheTextbooksNumbers) {
  Context context;
  const Model model = Example("umbrella.json");
  const Observations seen = Seen(model, "umbrella umbrella");
  EXPECT_NEAR(Infer(model, seen, kFiltered, context).probabilities(0, 0), 0.818, 5e-4);
  EXPECT_NEAR(Infer(model, seen, kSmoothed, context).probabilities(0, 0), 0.883, 5e-4);
}

TEST(BaumWelch, NeverLowersTheLikelihood) {
  Context context;
  Random random(2);
  for (int trial = 0; trial < 12; ++trial) {
    const Model truth = RandomHmm(3, trial % 2 == 0, 0.4, 1, random);
    const Observations seen = Draw(truth, 1 + trial % 3, 70, random, context).observations;
    const Model guess = GuessModel(2 + trial % 4, truth.symbols, seen, random, context);
    const std::vector<double> history = BaumWelch(guess, seen, {60, -1}, context).log_likelihoods;
    ASSERT_EQ(history.size(), 61);
    for (size_t i = 1; i < history.size(); ++i) EXPECT_GE(history[i], history[i - 1] - 1e-8);
  }
}

TEST(BaumWelch, FindsTheModelBehindASample) {
  Context context;
  Random random(3);
  const Observations seen = Draw(Example("fever.json"), 10, 1000, random, context).observations;
  const Model found = BaumWelch(GuessModel(2, {}, seen, random, context), seen, {}, context).model;
  const int ill = found.means(1) > found.means(0) ? 1 : 0;
  EXPECT_NEAR(found.means(ill), 38.5, 0.08);
  EXPECT_NEAR(found.variances(ill), 0.5, 0.08);
  EXPECT_NEAR(found.transitions(ill, ill), 0.75, 0.04);
}

TEST(BaumWelch, AStateThatIsNeverVisitedKeepsItsRows) {
  Context context;
  const Model model = ModelFrom(R"({"start": [1, 0], "transitions": [[1, 0], [0.4, 0.6]],
                                    "emissions": [[0.5, 0.5], [0.2, 0.8]]})");
  const Model next = BaumWelch(model, Seen(model, "0 0 0 1"), {}, context).model;
  EXPECT_EQ(next.transitions, model.transitions);
  EXPECT_TRUE(next.emissions.isApprox(Matrix{{0.75, 0.25}, {0.2, 0.8}}));
}

TEST(ParticleFilter, ApproachesTheExactFilter) {
  Context context;
  Random random(4);
  for (const char* name : {"casino.json", "fever.json"}) {
    const Model model = Example(name);
    const Observations seen = Draw(model, 2, 30, random, context).observations;
    const Inference exact = Infer(model, seen, kFiltered, context);
    const Inference estimate = FilterParticles(model, seen, 20'000, random, context);
    EXPECT_LT((estimate.probabilities - exact.probabilities).cwiseAbs().maxCoeff(), 0.03);
    EXPECT_NEAR(estimate.log_likelihoods[1], exact.log_likelihoods[1], 0.15);
  }
}

TEST(BaumWelch, AStopBeforeItsFirstIterationKeepsTheGuess) {
  const Model casino = Example("casino.json");
  const Observations seen = Seen(casino, Repeated("1 6 6 ", 20));
  Random random(1);
  Context context({.work = 0});
  const Model guess = GuessModel(2, casino.symbols, seen, random, context);
  EXPECT_FALSE(context.SpendWork());
  const Training training = BaumWelch(guess, seen, {}, context);
  ASSERT_EQ(training.model.size(), 2);
  EXPECT_EQ(training.model.transitions, guess.transitions);
}

}  // namespace
}  // namespace lyceum::sequences
