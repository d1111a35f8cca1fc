#include <cmath>

#include "services/inference/exact/exact.h"
#include "services/inference/fitting/expectation.h"
#include "services/inference/fitting/scores.h"
#include "services/inference/fitting/study.h"
#include "tests/support/observations.h"
#include "tests/support/scratch.h"

namespace lyceum::inference {
namespace {

using test::Must;
using test::Near;
using enum Estimator::Kind;

Study StudyOf(const std::string& table, const std::string& arcs, const TableOptions& options = {}) {
  Context context;
  return Must(StudyOfArcs({"t.csv", table}, Must(TypedArcs::Parse({&arcs, 1})), options, context));
}

Fitted FitOf(const Study& study, const FitOptions& options = {}, Context::Options limits = {}) {
  Context context(std::move(limits));
  const FitResult result = Must(Fit(study.network, study.observations, options, context));
  return result.best ? *result.best : throw std::runtime_error("no network");
}

// With a=x, b is u three times and v once; with a=y it is v twice; a=z never occurs.
Study SixRows() {
  return StudyOf("a,b\nx,u\nx,u\nx,u\nx,v\ny,v\ny,v\n", "a -> b",
                 {.states = {{"a", {"x", "y", "z"}}}});
}

// Russell and Norvig's two bags of sweets.
Study Candy() {
  return StudyOf(test::Contents(test::ExamplePath("networks/candy.csv")),
                 "Flavor <- Bag -> Wrapper, Bag -> Hole",
                 {.count_column = "Count",
                  .states = {{"Wrapper", {"red", "green"}}, {"Hole", {"yes", "no"}}},
                  .hidden = {{"Bag", 2}}});
}

TEST(Fit, EstimatesFollowTheCounts) {
  const auto b_given_a = [](Estimator estimator) {
    return FitOf(SixRows(), {estimator}).network.tables[1].values;
  };
  EXPECT_THAT(b_given_a({}), Near({0.75, 0.25, 0, 1, 0.5, 0.5}));
  EXPECT_THAT(b_given_a({kBayesian}), Near({4. / 6, 2. / 6, 0.25, 0.75, 0.5, 0.5}));
  EXPECT_THAT(b_given_a({kBayesian, 3}), Near({0.6, 0.4, 3. / 8, 5. / 8, 0.5, 0.5}));
  EXPECT_THAT(b_given_a({kMap, 3}), Near({5. / 8, 3. / 8, 2. / 6, 4. / 6, 0.5, 0.5}));
  EXPECT_THAT(b_given_a({kMap, 1}), Near({0.75, 0.25, 0, 1, 0.5, 0.5}));
  EXPECT_THAT(b_given_a({kBayesian, 0, 3}), Near({0.7, 0.3, 1. / 6, 5. / 6, 0.5, 0.5}));
  const Fitted fitted = FitOf(SixRows());
  EXPECT_THAT(fitted.network.tables[0].values, Near({4. / 6, 2. / 6, 0}));
  const UnseenRows unseen(fitted.network, fitted.counts);
  EXPECT_EQ(unseen.count, 1);
  EXPECT_EQ(unseen.first, "'b' given a=z");
}

TEST(Fit, RefusesPriorsThatMakeNoSense) {
  for (const Estimator estimator :
       {Estimator{kMaximumLikelihood, 1}, Estimator{kMap, 0.5}, Estimator{kBayesian, 1, 1},
        Estimator{kBayesian, -1}, Estimator{kBayesian, NAN}}) {
    EXPECT_FALSE(estimator.Check().ok());
  }
}

TEST(Scores, AreThoseWorkedByHand) {
  const Study study = SixRows();
  const Scores scores(FitOf(study, {{kBayesian}}), study.observations, 6);
  const double likelihood = std::pow(0.5, 3) * (1. / 6) * std::pow(1. / 3, 2);
  EXPECT_NEAR(scores.log_likelihood, std::log(likelihood), 1e-12);
  EXPECT_NEAR(scores.bic, std::log(likelihood) - 2.5 * std::log(6), 1e-12);
  EXPECT_NEAR(scores.aic, std::log(likelihood) - 5, 1e-12);
  // The chance of each row in turn, given those before it.
  const double b_rows = (1. / 2 * 2 / 3 * 3 / 4 * 1 / 5) * (1. / 2 * 2 / 3);
  EXPECT_NEAR(scores.k2.value_or(0), std::log(1. / 3 * 2 / 4 * 3 / 5 * 4 / 6 / 7 * 2 / 8 * b_rows),
              1e-12);
  EXPECT_NEAR(scores.bdeu.value_or(0),
              std::log(2. / 6 * 3 / 7 * 4 / 8 * 5 / 9 * 2 / 10 * 3 / 11 * b_rows), 1e-12);
}

TEST(Em, TakesTheTextbooksFirstStep) {
  Study study = Candy();
  for (Factor& table : study.network.tables) table.values = {0.6, 0.4, 0.4, 0.6};
  study.network.tables[0].values = {0.6, 0.4};
  const Fitted fitted = FitOf(study, {.iterations = 1, .starts_from_tables = true});
  EXPECT_THAT(fitted.log_likelihoods, Near({-2044, -2021}, 0.5));
  EXPECT_FALSE(fitted.has_converged);
  EXPECT_THAT(fitted.network.tables[0].values, Near({0.6124, 0.3876}, 1e-4));
  EXPECT_THAT(fitted.network.tables[1].values, Near({0.6684, 0.3316, 0.3887, 0.6113}, 1e-4));
  EXPECT_THAT(fitted.network.tables[2].values, Near({0.6483, 0.3517, 0.3817, 0.6183}, 1e-4));
  EXPECT_THAT(fitted.network.tables[3].values, Near({0.6558, 0.3442, 0.3827, 0.6173}, 1e-4));
}

TEST(Em, BreaksTheSymmetryOfAHiddenVariable) {
  // Seven parameters can match the eight frequencies exactly.
  double greatest = 0;
  for (const double count : {273, 93, 104, 90, 79, 100, 94, 167})
    greatest += count * std::log(count / 1000);
  const Study study = Candy();
  for (uint64_t seed = 0; seed < 3; ++seed)
    EXPECT_NEAR(FitOf(study, {}, {.seed = seed}).log_likelihood, greatest, 0.01);
  EXPECT_EQ(FitOf(study).log_likelihoods, FitOf(study).log_likelihoods);
}

TEST(Em, KeepsTheBestSoFarAtALimit) {
  const Fitted fitted = FitOf(Candy(), {}, {.work = 3});
  EXPECT_EQ(fitted.log_likelihoods.size(), 4);
  EXPECT_EQ(fitted.log_likelihood, fitted.log_likelihoods.back());
  EXPECT_FALSE(fitted.has_converged);
}

TEST(Em, UsesRowsWithGaps) {
  // b is u in half of the 8 rows; where a is known too, it is x in 2 of 2 u's and 1 of 2 v's.
  const Study study = StudyOf("a,b\nx,u\nx,u\nx,v\ny,v\n?,u\n,u\nNA,v\n,v\n", "a -> b");
  const Fitted fitted = FitOf(study, {.tolerance = 1e-14});
  EXPECT_THAT(fitted.network.tables[0].values, Near({0.75, 0.25}, 1e-5));
  EXPECT_THAT(fitted.network.tables[1].values, Near({2. / 3, 1. / 3, 0, 1}, 1e-5));
}

TEST(Em, RefusesAStartThatRulesOutARow) {
  Study study = StudyOf("a,b\nx,u\ny,v\n?,v\n", "a -> b");
  study.network.tables[1].values = {1, 0, 1, 0};
  Context context;
  EXPECT_EQ(
      ReasonOf(
          Fit(study.network, study.observations, {.starts_from_tables = true}, context).status()),
      "INVALID_DATA");
}

TEST(Em, NeverLowersTheLikelihood) {
  Random random(1);
  for (int trial = 0; trial < 8; ++trial) {
    Study study{test::RandomNetwork(random, {.variables = 9, .most_states = 4})};
    study.observations = test::Sampled(study.network, 25, trial % 2 == 0 ? 0.2 : 0.6, random);
    std::ranges::fill(study.observations.columns[1], Observations::kGap);
    const std::vector<double> steps = FitOf(study, {.starts = 1, .iterations = 12}).log_likelihoods;
    ASSERT_GT(steps.size(), 2);
    for (size_t i = 1; i < steps.size(); ++i) EXPECT_GE(steps[i], steps[i - 1] - 1e-9);
  }
}

TEST(Expectation, GivesTheLikelihoodOfEnumeration) {
  Random random(2);
  for (int trial = 0; trial < 10; ++trial) {
    const Network network = test::RandomNetwork(random, {.variables = 8, .most_states = 4});
    const Observations rows = test::Sampled(network, 10, 0.6, random);
    Context context;
    double expected = 0;
    for (size_t row = 0; row < rows.size(); ++row) {
      Query query{.kind = Query::Kind::kEvidence};
      for (const auto& column : rows.columns)
        query.evidence.push_back(column[row] == Observations::kGap ? kUnobserved : column[row]);
      expected += AnswerByEnumeration(network, query, context).log_probability;
    }
    std::vector<Factor> counts;
    EXPECT_NEAR(Expectation(network, rows, context).Run(network, counts, context), expected, 1e-9);
  }
}

}  // namespace
}  // namespace lyceum::inference
