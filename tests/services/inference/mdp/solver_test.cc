#include <gmock/gmock.h>

#include "services/core/random.h"
#include "services/inference/mdp/checker.h"
#include "tests/services/inference/mdp/fixtures.h"

namespace lyceum::mdp {
namespace {

using testing::HasSubstr;

auto Near(const std::vector<double>& numbers, double tolerance = 1e-8) {
  return testing::Pointwise(testing::DoubleNear(tolerance), numbers);
}

Model Undiscounted(const char* states) {
  return Parsed(std::string(R"({"discount": 1, "states": )").append(states).append("}"));
}

// Without a discount nothing pays, so that the optimum is the limit of finite horizons.
Model RandomModel(uint32_t states, double discount, double endings, Random& random) {
  Model model{.discount = discount};
  for (uint32_t state = 0; state < states; ++state) {
    for (uint32_t action = 0, count = 1 + random.Below(3); action < count; ++action) {
      const auto any = [&] { return static_cast<uint32_t>(random.Below(states)); };
      std::vector<Branch> branches = {{any(), 0.75}, {any(), 0.25}};
      if (random.Fraction() < 0.3) branches = {{any(), 1}};
      if (random.Fraction() < endings) branches.clear();
      model.AddChoice(action, (discount < 1 ? 1.0 : 0.0) - random.Below(3), branches);
    }
    model.EndState();
    model.state_names.push_back(std::to_string(state));
  }
  return model;
}

std::vector<double> FiniteHorizon(const Model& model, int steps) {
  std::vector<double> values(model.size());
  for (int step = 0; step < steps; ++step) {
    std::vector<double> earlier(model.size(), -1e9);
    for (const uint32_t state : model.States()) {
      for (const uint32_t choice : model.Choices(state))
        earlier[state] = std::max(earlier[state], model.Backup(choice, values.data()));
    }
    values = earlier;
  }
  return values;
}

using EverySolver = testing::TestWithParam<const char*>;
INSTANTIATE_TEST_SUITE_P(Mdp, EverySolver,
                         testing::Values("auto", "value-iteration", "policy-iteration",
                                         "modified-policy-iteration"));

TEST_P(EverySolver, FindsTheTextbooksUtilities) {
  const Model model = Example("4x3.grid");
  const Solution solution = SolveBy(GetParam(), model);
  EXPECT_EQ(Letters(model, solution.policy), "EEEeNNeNWWW");
  EXPECT_THAT(solution.values,
              Near({0.812, 0.868, 0.918, 1, 0.762, 0.660, -1, 0.705, 0.655, 0.611, 0.388}, 5e-4));
  EXPECT_LE(solution.error_bound, 1e-8);
  EXPECT_THAT(SolveBy(GetParam(), Example("racing.json")).values, Near({3.5, 2.5, 0}));
}

TEST_P(EverySolver, MatchesALongFiniteHorizonWithinItsBound) {
  Random random(1);
  for (int trial = 0; trial < 90; ++trial) {
    const bool is_large = trial >= 88;
    const Model model =
        RandomModel(is_large ? 210 : 1 + trial % 7, trial % 2 == 0 && !is_large ? 1 : 0.9,
                    trial % 3 * 0.15, random);
    const Solution solution = SolveBy(GetParam(), model);
    const std::vector<double> expected = FiniteHorizon(model, model.discount < 1 ? 300 : 1000);
    if (solution.outcome == Outcome::kUnsolvable) {
      EXPECT_LT(std::ranges::min(expected), -100) << trial;
    } else {
      EXPECT_THAT(solution.values, Near(expected, solution.error_bound + 1e-11)) << trial;
      EXPECT_LE(solution.error_bound, 1e-8);
    }
  }
}

TEST_P(EverySolver, DetectsDivergence) {
  for (const char* step : {"step: 0.01\n", "step: 1e-9\n"})
    EXPECT_THAT(SolveBy(GetParam(), Parsed(std::string(step) + "...+")).explanation,
                HasSubstr("gains"));
  EXPECT_THAT(SolveBy(GetParam(), Parsed(".#.+")).explanation, HasSubstr("'1,1' no policy ends"));
  EXPECT_EQ(
      SolveBy(GetParam(), Undiscounted(R"({"a": {"loop": {"reward": 1, "to": "a"}, "quit": {}}})"))
          .outcome,
      Outcome::kUnsolvable);
}

TEST_P(EverySolver, AFreeLoopIsTakenOnlyIfNothingIsBetter) {
  const Model model =
      Undiscounted(R"({"a": {"wait": {"to": "a"}, "grab": {"reward": 5, "to": "pit"}},
                                       "b": {"wait": {"to": "b"}, "go": {"to": "prize"}},
                                       "pit": -7, "prize": 2})");
  const Solution solution = SolveBy(GetParam(), model);
  EXPECT_THAT(solution.values, Near({0, 2, -7, 2}));
  EXPECT_EQ(Letters(model, solution.policy), "wgee");
}

TEST_P(EverySolver, WhereWalkingIsFreeThePitIsAlwaysAvoided) {
  std::string grid = "step: 0\n";
  for (int row = 0; row < 25; ++row)
    grid.append(24, '.').append(row == 0 ? "+\n" : row == 1 ? "-\n" : ".\n");
  std::vector<double> expected(25 * 25, 1);
  expected[49] = -1;
  EXPECT_THAT(SolveBy(GetParam(), Parsed(grid)).values, Near(expected, 1e-7));
}

TEST(Solver, OneBackwardPassSolvesAnAcyclicModel) {
  const Model dice =
      Undiscounted(R"({"in": {"stay": {"reward": 4, "to": {"in": "2/3", "out": "1/3"}},
                                             "quit": {"reward": 10, "to": "out"}}, "out": {}})");
  EXPECT_THAT(SolveBy("backward", dice).values, Near({12, 0}));
  EXPECT_THROW(SolveBy("backward", Example("racing.json")), std::runtime_error);
}

TEST(Solver, ADiscountNearOneTakesFewIterations) {
  Model model = Example("racing.json");
  model.discount = 0.999999;
  const Solution solution = SolveBy("auto", model);
  EXPECT_NEAR(solution.values[0], 1.5 / (1 - model.discount) + 0.5, solution.error_bound);
  EXPECT_LT(solution.iterations, 200);
}

TEST(Checker, RefusesWrongValuesAndWrongPolicies) {
  const Model model = Example("racing.json");
  EXPECT_TRUE(CheckedResidual(model, std::vector{3.5, 2.5, 0.0}, {1, 2, 4}, 1e-9).ok());
  EXPECT_FALSE(CheckedResidual(model, std::vector{3.6, 2.5, 0.0}, {1, 2, 4}, 1e-9).ok());
  EXPECT_FALSE(CheckedResidual(model, std::vector{3.5, 2.5, 0.0}, {0, 2, 4}, 1e-9).ok());
  const Model idle = Undiscounted(R"({"a": {"wait": {"to": "a"}, "win": {"reward": 1}}})");
  EXPECT_FALSE(CheckedResidual(idle, std::vector{1.0}, {0}, 1e-9).ok());
}

}  // namespace
}  // namespace lyceum::mdp
