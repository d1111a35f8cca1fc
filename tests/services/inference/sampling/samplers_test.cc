#include "services/inference/sampling/samplers.h"

#include <cmath>

#include "tests/support/networks.h"

namespace lyceum::inference {
namespace {

using test::AddVariable;
using testing::HasSubstr;

// The reference: the product of all the tables and the evidence, summed onto one variable.
Factor JointWithEvidence(const Network& network, const Evidence& evidence, VariableId target) {
  Factor joint{.values = {1}};
  for (const Factor& table : network.tables) joint = Product(joint, table);
  for (const VariableId variable : network.ids()) {
    Factor indicator = network.FactorOver({variable});
    for (uint32_t state = 0; state < network.StateCount(variable); ++state) {
      indicator.values.push_back(evidence[variable] == kUnobserved || evidence[variable] == state);
    }
    joint = Product(joint, indicator);
    if (variable != target) joint = SumOut(joint, variable);
  }
  return joint;
}

// Honest errors are neither too small nor too large: the misses, in errors, have a spread near 1.
TEST(Samplers, MissTheExactAnswerByAboutTheirStandardError) {
  for (const auto sampler : {AnswerByRejection, AnswerByWeighting, AnswerByGibbs}) {
    Random random(1);
    std::vector<double> squares;
    for (uint64_t trial = 0; trial < 80; ++trial) {
      const Network network =
          test::RandomNetwork(random, {.is_markov = sampler == AnswerByGibbs && trial % 4 == 0});
      const Query query = test::RandomQuery(random, network);
      Context context;
      const Answer answer =
          sampler(network, query, {.samples = 4000, .seed = trial, .burn_in = 30}, context);
      for (size_t i = 0; i < answer.posteriors.size(); ++i) {
        const Factor joint = JointWithEvidence(network, query.evidence, query.targets[i]);
        const double exact = joint.values[0] / SumOut(joint, query.targets[i]).values[0];
        const double miss = answer.posteriors[i].values[0] - exact;
        EXPECT_LE(std::abs(miss), 5 * answer.errors[i][0] + 1e-12) << trial;
        if (exact > 0.01 && exact < 0.99)
          squares.push_back(std::pow(miss / answer.errors[i][0], 2));
      }
    }
    ASSERT_GT(squares.size(), 80);
    EXPECT_NEAR(std::accumulate(squares.begin(), squares.end(), 0.0) / squares.size(), 1, 0.45);
  }
}

TEST(Samplers, GibbsIsNotTrappedByADeterministicTableAndOwnsUpToSlowMixing) {
  for (const double slip : {0.0, 1e-3}) {
    Network network;
    const VariableId cause = AddVariable(network, 2, {}, {0.3, 0.7});
    const VariableId copy = AddVariable(network, 2, {cause}, {1 - slip, slip, slip, 1 - slip});
    AddVariable(network, 2, {copy}, {0.8, 0.2, 0.1, 0.9});
    Context context;
    const Answer answer = AnswerByGibbs(
        network, {.evidence = {kUnobserved, kUnobserved, 0}, .targets = {cause}}, {}, context);
    EXPECT_NEAR(answer.posteriors.at(0).values[0], 0.24 / 0.31, 4 * answer.errors[0][0]);
    EXPECT_EQ(answer.effective_samples < 1000, slip > 0);
  }
}

TEST(Samplers, GibbsGivesUpWhenItsChainsNeverMeet) {
  Network network;
  const VariableId cause = AddVariable(network, 2, {}, {0.01, 0.99});
  const VariableId copy = AddVariable(network, 2, {cause}, {1, 1e-20, 1e-20, 1});
  Context context;
  const Answer answer = AnswerByGibbs(
      network, {.evidence = {kUnobserved, kUnobserved}, .targets = {copy}}, {}, context);
  EXPECT_EQ(answer.outcome, Outcome::kGaveUp);
  EXPECT_THAT(answer.remark, HasSubstr("the chains disagree"));
}

TEST(Samplers, WeightingOwnsUpToARareCauseThatItHasNotDrawn) {
  auto [network, query] = test::ObservedChildren({1, {0.999, 0.001}});
  network.tables[0].values = {0.001, 0.999};  // So the two causes are equally likely.
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Context context;
    const Answer answer =
        AnswerByWeighting(network, query, {.samples = 200, .seed = seed}, context);
    EXPECT_NEAR(answer.posteriors.at(0).values[0], 0.5, 2 * answer.errors[0][0]);
    EXPECT_THAT(answer.remark, HasSubstr("rough"));
  }
}

TEST(Samplers, UnlikelyEvidenceIsNeverCalledImpossible) {
  auto [network, query] = test::ObservedChildren({1200, {0.1, 0.1001}});
  Context context;
  const Answer rejected = AnswerByRejection(network, query, {.samples = 1000}, context);
  EXPECT_EQ(rejected.outcome, Outcome::kGaveUp);
  EXPECT_THAT(rejected.remark, HasSubstr("none of 1000 samples"));
  for (const auto sampler : {AnswerByWeighting, AnswerByGibbs}) {
    const Answer answer = sampler(network, query, {.samples = 2000, .burn_in = 1}, context);
    EXPECT_NEAR(answer.posteriors.at(0).values[0], 0.2315818992, 4 * answer.errors[0][0]);
  }
  query.kind = Query::Kind::kEvidence;
  const Answer weighted = AnswerByWeighting(network, query, {.samples = 2000}, context);
  EXPECT_NEAR(weighted.log_probability, 1200 * std::log(0.1) + std::log(0.5 / 0.2315818992),
              4 * weighted.log_probability_error);
}

TEST(Samplers, EvidenceThatTheZerosRuleOutIsImpossible) {
  const auto [network, query] = test::ObservedChildren({{0, 1}, {1, 0}});
  Context context;
  EXPECT_EQ(AnswerByGibbs(network, query, {}, context).outcome, Outcome::kUnsolvable);
}

TEST(Samplers, RowsAreCsvThatASpreadsheetKeepsAsText) {
  Network network;
  network.Add({"a,b", {"=1+1"}});
  network.Add({"c", {"-1"}});
  Context context;
  EXPECT_EQ(SampleRows(network, 2, 1, context), "\"a,b\",c\n'=1+1,-1\n'=1+1,-1\n");
}

}  // namespace
}  // namespace lyceum::inference
