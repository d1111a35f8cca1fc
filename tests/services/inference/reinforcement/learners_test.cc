#include <gmock/gmock.h>

#include "services/inference/reinforcement/episodes.h"
#include "tests/services/inference/mdp/fixtures.h"

namespace lyceum::mdp {
namespace {

using test::Must;

Learned LearnBy(std::string_view name, const Model& model, uint64_t episodes,
                const OptionTexts& options = {}, Context::Options limits = {}) {
  Context context(std::move(limits));
  const LearnerEntry& learner = *Must(FindByName(Learners(), "learner", name));
  return Must(Learn(model, learner, Must(OptionValues::Parse(learner.description, options)),
                    episodes, context));
}

TEST(Learners, FindValueIterationsPolicyOnThe4x3World) {
  const Model model = Example("4x3.grid");
  const Policy optimal = SolveBy("value-iteration", model).policy;
  for (const uint64_t seed : {1, 2, 3}) {
    const Learned learned =
        LearnBy("q-learning", model, 300'000, {{"epsilon", "0.3"}}, {.seed = seed});
    EXPECT_EQ(learned.policy, optimal);
    EXPECT_EQ(learned.optimal_states, 11);
    EXPECT_LT(learned.curve.back().value_error.value_or(1), 0.02);
  }
  EXPECT_EQ(LearnBy("model-based", model, 30'000, {{"epsilon", "0.3"}}).policy, optimal);
}

TEST(Learners, SarsaKeepsAwayFromTheCliffAndFallsLess) {
  const Model cliff = Example("cliff.grid");
  const OptionTexts options = {{"start", "model"}, {"rate", "0.1"}, {"decay", "0"}};
  const Learned bold = LearnBy("q-learning", cliff, 5000, options);
  const Learned wary = LearnBy("sarsa", cliff, 5000, options);
  EXPECT_EQ(Letters(cliff, bold.policy).substr(24, 12), "EEEEEEEEEEES");
  EXPECT_EQ(Letters(cliff, wary.policy)[24], 'N');
  EXPECT_GT(wary.curve.back().mean_return, bold.curve.back().mean_return + 5);
}

TEST(Learners, OptimismFindsAPrizeThatGreedMisses) {
  const Model corridor =
      Parsed("discount: 0.95\nstep: 0\nnoise: 0\n1 S . . . . . . . . . . . . 10");
  for (const char* name : {"q-learning", "sarsa", "model-based"}) {
    const Learned greedy = LearnBy(name, corridor, 3000, {{"start", "model"}, {"epsilon", "0"}});
    const Learned hopeful =
        LearnBy(name, corridor, 3000, {{"start", "model"}, {"exploration", "optimistic"}});
    EXPECT_NEAR(greedy.curve.back().mean_return, 0.95, 0.1) << name;
    EXPECT_NEAR(hopeful.values[1], 10 * std::pow(0.95, 13), 0.01) << name;
  }
}

TEST(Learners, LinearFeaturesCarryOverToAStateThatWasNeverSeen) {
  const Model model = Parsed(R"({"discount": 1, "start": {"one": 0.5, "two": 0.5},
      "states": {"one": {"sell": {"reward": 3}, "keep": {}}, "two": {"sell": {"reward": 5}, "keep": {}},
                 "ten": {"sell": {"reward": 21}, "keep": {}}},
      "features": {"one": [1, 1], "two": [1, 2], "ten": [1, 10]}})");
  EXPECT_NEAR(LearnBy("linear", model, 9000, {{"start", "model"}, {"decay", "0"}}).values[2], 21,
              0.01);
  const Model room = Parsed("......+\n.......\n.......\n.......\n.......");
  EXPECT_LT(LearnBy("linear", room, 20'000).curve.back().value_error.value_or(1), 0.1);
  EXPECT_THROW(LearnBy("linear", Example("racing.json"), 1), std::runtime_error);
}

TEST(Learners, AWorkLimitKeepsWhatWasLearned) {
  const Learned learned = LearnBy("sarsa", Example("4x3.grid"), 1000, {}, {.work = 70});
  EXPECT_EQ(learned.curve.back().episodes, 70);
  EXPECT_EQ(learned.policy.size(), 11);
}

TEST(Learners, TiesAreBrokenTowardsTheExit) {
  const Model line = Parsed("step: 0\nnoise: 0\n. . +1");
  for (const char* name : {"q-learning", "sarsa", "model-based"}) {
    const Learned learned = LearnBy(name, line, 2000);
    EXPECT_EQ(Letters(line, learned.policy), "EEe") << name;
    EXPECT_EQ(learned.optimal_states, 3) << name;
  }
  const Model pit = Parsed("step: 0\nnoise: 0\n. -1");
  const Learned wary = LearnBy("model-based", pit, 20);
  EXPECT_NE(Letters(pit, wary.policy)[0], 'E');
  EXPECT_EQ(wary.optimal_states, 2);
}

TEST(Learners, ALoopThatMissesThePrizeIsNotCountedAsOptimal) {
  const Model model = Parsed(R"({"discount": 1, "start": "prize", "states": {
      "far": {"wait": {"to": "far"}, "go": {"to": "prize"}}, "prize": 1}})");
  const Learned learned = LearnBy("q-learning", model, 20, {{"start", "model"}});
  EXPECT_EQ(Letters(model, learned.policy), "we");
  EXPECT_EQ(learned.optimal_states, 1);
}

TEST(Learners, NothingIsLearnedInAModelThatDiverges) {
  const Learned learned = LearnBy("q-learning", Parsed(". # . +"), 20);
  EXPECT_THAT(learned.divergence, testing::HasSubstr("'1,1' no policy ends"));
  EXPECT_TRUE(learned.policy.empty());
}

}  // namespace
}  // namespace lyceum::mdp
