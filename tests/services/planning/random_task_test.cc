#include "tests/services/planning/random_task.h"

#include <gmock/gmock.h>

#include "services/planning/registry.h"
#include "tests/services/planning/fixtures.h"

namespace lyceum::planning {
namespace {

constexpr uint32_t kTasks = 1500;

std::vector<MethodNames> AllMethods() {
  // These send the default planner straight to its mutexes, and to its scouts.
  std::vector<MethodNames> methods = {{.options = {{"patience", "0"}}},
                                      {.options = {{"head-start", "0"}}}};
  for (const PlannerEntry& planner : Planners()) {
    const std::string name(planner.description.name);
    methods.push_back({.planner = name});
    for (const HeuristicEntry& heuristic : Heuristics()) {
      if (planner.takes_heuristic && (heuristic.is_admissible || !planner.is_optimal))
        methods.push_back({name, std::string(heuristic.description.name)});
    }
  }
  return methods;
}

void ExpectAgreement(const Solution& solution, std::optional<double> cheapest) {
  EXPECT_EQ(solution.outcome == Outcome::kUnsolvable, !cheapest);
  EXPECT_EQ(solution.verdict.is_valid, cheapest.has_value());
  EXPECT_GE(solution.verdict.cost, cheapest.value_or(0));
  if (solution.outcome == Outcome::kSolvedOptimally) {
    EXPECT_EQ(solution.verdict.cost, cheapest);
  }
}

TEST(RandomTasks, EveryPlannerAgreesWithExhaustiveSearch) {
  uint32_t solvable = 0;
  for (uint32_t seed = 0; seed < kTasks && !HasFailure(); ++seed) {
    const RandomTask model(seed);
    SCOPED_TRACE(model.Text().domain + "\n" + model.Text().problem);
    const Parsed parsed(model.Text());
    const std::optional<double> cheapest = model.CheapestCost();
    solvable += cheapest ? 1 : 0;
    for (const MethodNames& method : AllMethods()) {
      SCOPED_TRACE(method.planner + " " + method.heuristic);
      ExpectAgreement(parsed.Solved(method), cheapest);
    }
  }
  EXPECT_GT(solvable, kTasks / 5);
  EXPECT_LT(solvable, kTasks * 4 / 5);
}

TEST(RandomTasks, TheValidatorAgreesOnRandomWalks) {
  for (uint32_t seed = 0; seed < kTasks && !HasFailure(); ++seed) {
    const RandomTask model(seed);
    const Parsed parsed(model.Text());
    const std::vector<RandomTask::Step> steps = model.AllSteps();
    std::mt19937 random(seed);
    RandomTask::Result walk{model.initial(), 0};
    std::string plan;
    for (size_t tries = 0, length = 0; tries < 12; ++tries) {
      const RandomTask::Step& step = steps[random() % steps.size()];
      const Verdict verdict = parsed.Judge(plan + RandomTask::Spell(step));
      const auto next = model.Apply(walk.state, step);
      ASSERT_EQ(verdict.failed_step, next ? 0 : length + 1) << seed;
      if (!next) continue;
      walk = {next->state, walk.cost + next->cost};
      plan += RandomTask::Spell(step);
      ++length;
      ASSERT_EQ(verdict.is_valid, model.IsGoal(walk.state)) << seed;
      ASSERT_EQ(verdict.cost, walk.cost) << seed;
    }
  }
}

}  // namespace
}  // namespace lyceum::planning
