#include <gmock/gmock.h>

#include <numeric>

#include "tests/services/planning/dial_task.h"

namespace lyceum::planning {
namespace {

Solution PartiallyOrdered(const Parsed& parsed) {
  return parsed.Solved({.planner = "partial-order"});
}
PartialOrder OrderOf(const Solution& solution) {
  return solution.partial_order.value_or(PartialOrder());
}

TEST(PartialOrder, InterleavesTheGoalsOfSussmansAnomaly) {
  EXPECT_EQ(StepsOf(PartiallyOrdered(Parsed(test::Example("blocks")))),
            "(lift-off blue red)(set-down blue)(lift green)(set-on green blue)(lift red)"
            "(set-on red green)");
}

TEST(PartialOrder, OrdersTheGatecrashersStepsByTheirThreats) {
  const Solution solution = PartiallyOrdered(Parsed(test::Example("gatecrasher")));
  EXPECT_EQ(StepsOf(solution), "(move-box)(put-ladder-on-box)(climb-box)(climb-ladder)");
  EXPECT_EQ(OrderOf(solution).linearisations, 1);
  EXPECT_EQ(std::ranges::count(OrderOf(solution).links, "", &PartialOrder::Link::fact), 2);
}

TEST(PartialOrder, LetsTheCatLureItsOwnerAway) {
  EXPECT_EQ(
      StepsOf(PartiallyOrdered(Parsed(test::Example("cat")))),
      "(walk lounge kitchen)(meow-at-bowl kitchen lounge)(walk kitchen lounge)(scratch lounge)");
}

// Russell and Norvig count six.
TEST(PartialOrder, LeavesSocksAndShoesInSixOrders) {
  const Parsed parsed(
      Sections("(:predicates (sock ?f) (shoe ?f)) (:action sock :parameters (?f) :effect (sock ?f))"
               "(:action shoe :parameters (?f) :precondition (sock ?f) :effect (shoe ?f))",
               "(:objects left right) (:goal (and (shoe left) (shoe right)))"));
  EXPECT_EQ(OrderOf(PartiallyOrdered(parsed)).linearisations, 6);
}

TEST(PartialOrder, EveryOrderThatKeepsToItsLinksIsAPlan) {
  for (uint32_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
    const Parsed parsed(DialTask(seed).Text());
    const Solution solution = parsed.Solved({.planner = "partial-order"}, {.work = 2000});
    if (!solution.partial_order || solution.plan.size() > 5) continue;
    std::vector<uint32_t> steps(solution.plan.size() + 2);
    std::iota(steps.begin(), steps.end(), 0);
    int count = 0;
    do {
      if (std::ranges::any_of(solution.partial_order->links, [&](const PartialOrder::Link& link) {
            return std::ranges::find(steps, link.from) > std::ranges::find(steps, link.to);
          }))
        continue;
      std::string plan;
      for (size_t i = 1; i + 1 < steps.size(); ++i) plan += solution.plan[steps[i] - 1].ToString();
      EXPECT_TRUE(parsed.Judge(plan).is_valid) << seed;
      ++count;
    } while (std::next_permutation(steps.begin() + 1, steps.end() - 1));
    EXPECT_EQ(count, solution.partial_order->linearisations) << seed;
  }
}

// Either goal's action undoes the other goal, unless a step that gains nothing comes first.
TEST(NoisyClimbing, LeavesALocalMaximumOnlyByItsNoise) {
  const Parsed parsed(
      Sections("(:predicates (p) (q) (r)) (:action a :effect (and (p) (not (q)) (not (r))))"
               "(:action b :effect (and (q) (not (p)) (not (r)))) (:action c :effect (and (r) (not "
               "(p)) (not (q))))"
               "(:action d :precondition (r) :effect (and (p) (q)))",
               "(:goal (and (p) (q)))"));
  MethodNames names{.planner = "noisy-climbing", .options = {{"starts", "3"}, {"noise", "0"}}};
  EXPECT_EQ(parsed.Solved(names).outcome, Outcome::kGaveUp);
  names.options["noise"] = "0.2";
  EXPECT_EQ(StepsOf(parsed.Solved(names)), "(c)(d)");
}

}  // namespace
}  // namespace lyceum::planning
