#include <gmock/gmock.h>

#include "tests/services/planning/fixtures.h"

namespace lyceum::planning {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Validator, NamesTheStepAndItsFalsePrecondition) {
  const Verdict verdict = Parsed(test::Example("blocks")).Judge("(lift green) (set-on green red)");
  EXPECT_FALSE(verdict.is_valid);
  EXPECT_EQ(verdict.failed_step, 2);
  EXPECT_EQ(verdict.false_condition, "(clear red)");
  EXPECT_THAT(verdict.final_state,
              ElementsAre("(clear blue)", "(holding green)", "(on blue red)", "(on-table red)"));
}

TEST(Validator, TracesOnlyTheAtomsThatAStepReallyChanges) {
  const Parsed parsed(
      Sections("(:predicates (kept) (lost) (new) (absent)) (:action a :effect "
               "(and (not (kept)) (kept) (not (lost)) (not (absent)) (new) (new)))",
               "(:init (kept) (lost)) (:goal (new))"));
  Context context({.trace = true});
  Validate(parsed.task(), {{.action = "a"}}, FinalState::kOmit, context);
  std::vector<std::string> steps;
  for (const TraceStep& step : context.trace().steps) steps.push_back(step.kind + step.subject);
  EXPECT_THAT(steps, ElementsAre("step(a)", "delete(lost)", "add(new)"));
}

TEST(Validator, NamesTheGoalThatIsFalse) {
  const Verdict verdict = Parsed(test::Example("blocks")).Judge("(lift green) (set-on green blue)");
  EXPECT_EQ(verdict.failed_step, 0);
  EXPECT_EQ(verdict.explanation, "after 2 steps, the goal (on red green) is false");
}

TEST(Validator, ExplainsStepsThatAreNotActions) {
  const Parsed blocks(test::Example("blocks"));
  EXPECT_THAT(blocks.Judge("(lfit green)").explanation, HasSubstr("did you mean 'lift'?"));
  EXPECT_THAT(blocks.Judge("(lift gren)").explanation, HasSubstr("did you mean 'green'?"));
  EXPECT_THAT(blocks.Judge("(lift)").explanation, HasSubstr("takes 1 argument"));
}

TEST(Validator, ReadsPlansAsOtherPlannersPrintThem) {
  const Parsed parsed(Sections(
      "(:predicates (p) (q)) (:action a :effect (p)) (:action b :precondition (p) :effect (q))",
      "(:goal (q))"));
  for (const char* plan :
       {"(A)\r\n(B )\r\n; cost = 2", "0: (a)\n1: (b)", "1.001: (b) [1]\n0.001: (a) [1]"}) {
    EXPECT_TRUE(parsed.Judge(plan).is_valid) << plan;
  }
  EXPECT_THROW(parsed.Judge("0: (a) 0: (b)"), std::runtime_error);
}

TEST(Validator, NamesTheCounterexampleOfAUniversalCondition) {
  const Parsed parsed(Sections("(:predicates (p ?x))",
                               "(:objects a b) (:init (p a)) (:goal (forall (?x) (p ?x)))"));
  EXPECT_EQ(parsed.Judge("").false_condition, "(p b)");
}

}  // namespace
}  // namespace lyceum::planning
