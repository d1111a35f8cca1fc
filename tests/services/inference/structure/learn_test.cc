#include "services/inference/structure/learn.h"

#include "services/inference/networks/graph.h"
#include "tests/support/observations.h"
#include "tests/support/scratch.h"

namespace lyceum::inference {
namespace {

using test::AddVariable;
using test::Must;
using testing::UnorderedElementsAre;

double ScoreOf(const Network& network, const Observations& rows, Criterion criterion) {
  Context context;
  const Scores scores(FitByCounting(network, rows, {}, context), rows, criterion.sample_size);
  return criterion.kind == Criterion::Kind::kBic ? scores.bic : scores.bdeu.value_or(0);
}

// Over every acyclic graph: each pair has no arc, or one of the two.
double BestOfAll(Network network, const Observations& rows, Criterion criterion) {
  double best = kLogZero;
  Context context;
  for (int graph = 0; graph < 729; ++graph) {
    std::vector<Arc> arcs;
    int code = graph;
    for (const VariableId a : network.ids()) {
      for (const VariableId b : IdsBelow<VariableId>(a)) {
        if (code % 3 != 0) arcs.push_back(code % 3 == 1 ? Arc{a, b} : Arc{b, a});
        code /= 3;
      }
    }
    if (SetArcs(arcs, network, context).ok())
      best = std::max(best, ScoreOf(network, rows, criterion));
  }
  return best;
}

// 0 -> 2 <- 1 and 2 -> 3, which no other graph is equivalent to.
Network Collider() {
  Network network;
  const VariableId a = AddVariable(network, 2);
  const VariableId b = AddVariable(network, 2);
  const VariableId c =
      AddVariable(network, 2, {a, b}, {0.95, 0.05, 0.4, 0.6, 0.4, 0.6, 0.05, 0.95});
  AddVariable(network, 3, {c}, {0.8, 0.1, 0.1, 0.1, 0.2, 0.7});
  return network;
}

std::vector<std::string> ArcsLearned(const SearchOptions& options, double gaps = 0) {
  Random random(1);
  Context context;
  const Network network =
      Must(LearnNetwork(Collider(), test::Sampled(Collider(), 1500, gaps, random), options, {},
                        context))
          .fitted.network;
  std::vector<std::string> arcs;
  for (const Arc arc : ArcsOf(network)) arcs.push_back(SpellArc(network, arc));
  return arcs;
}

Arc From(int parent, int child) { return {VariableId(parent), VariableId(child)}; }

class Criteria : public testing::TestWithParam<Criterion> {};

TEST_P(Criteria, FindTheBestOfAllGraphsOnFourVariables) {
  Random random(3);
  for (int trial = 0; trial < 3; ++trial) {
    Network network = test::RandomNetwork(random, {.variables = 4, .zeros = 0.4});
    const Observations rows = test::Sampled(network, 150, 0, random);
    Context context;
    const double found = Must(SearchForArcs(rows, {GetParam()}, network, context));
    EXPECT_NEAR(found, ScoreOf(network, rows, GetParam()), 1e-4);
    EXPECT_NEAR(found, BestOfAll(network, rows, GetParam()), 1e-4);
  }
}

TEST_P(Criteria, ScoreAWideTableAsCountingDoesAndReachTheTrueGraph) {
  Random random(4);
  const Network truth =
      test::RandomNetwork(random, {.variables = 60, .most_states = 6, .most_parents = 1});
  const Observations rows = test::Sampled(truth, 600, 0, random);
  Network network = truth;
  Context context;
  const double found = Must(SearchForArcs(rows, {GetParam(), {}, 0.1}, network, context));
  EXPECT_NEAR(found, ScoreOf(network, rows, GetParam()), 1e-3);
  EXPECT_GE(found + 1e-3, ScoreOf(truth, rows, GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Search, Criteria,
                         testing::Values(Criterion(), Criterion{Criterion::Kind::kBdeu, 2}));

TEST(Search, FindsAColliderWithOrWithoutGaps) {
  EXPECT_THAT(ArcsLearned({}), UnorderedElementsAre("0 -> 2", "1 -> 2", "2 -> 3"));
  EXPECT_THAT(ArcsLearned({}, 0.15), UnorderedElementsAre("0 -> 2", "1 -> 2", "2 -> 3"));
}

TEST(Search, KeepsToTheRules) {
  EXPECT_THAT(ArcsLearned({.rules = {.max_parents = 0}}), testing::IsEmpty());
  EXPECT_THAT(ArcsLearned({.rules = {.max_parents = 1, .required = {From(3, 2)}}}),
              UnorderedElementsAre("3 -> 2", "2 -> 0", "2 -> 1"));
  EXPECT_THAT(
      ArcsLearned({.rules = {.required = {From(0, 1)}, .forbidden = {From(2, 0), From(2, 1)}}}),
      UnorderedElementsAre("0 -> 1", "0 -> 2", "1 -> 2", "2 -> 3"));
  EXPECT_THAT(
      ArcsLearned({.rules = {.forbidden = {From(2, 3)}}}),
      testing::AllOf(testing::Contains("3 -> 2"), testing::Not(testing::Contains("2 -> 3"))));
}

TEST(Search, KeepsToRandomRules) {
  Random random(6);
  for (int trial = 0; trial < 20; ++trial) {
    Network network = test::RandomNetwork(random, {.variables = 9, .zeros = 0.4});
    const Observations rows = test::Sampled(network, 300, 0, random);
    ArcRules rules{.max_parents = 2};
    // Against the true arcs, which the search would otherwise prefer.
    for (int child = 0; child < 8; ++child) {
      const Arc arc = From(child + 1 + random.Below(8 - child), child);
      (random.Below(2) == 0 ? rules.required : rules.forbidden).push_back(arc);
    }
    Context context;
    const double found = Must(SearchForArcs(rows, {{}, rules, 0.2}, network, context));
    EXPECT_NEAR(found, ScoreOf(network, rows, {}), 1e-3);
    EXPECT_EQ(TopologicalOrder(network).size(), network.size());
    for (const Arc arc : rules.required)
      EXPECT_TRUE(Contains(network.Parents(arc.child), arc.parent));
    for (const Arc arc : rules.forbidden)
      EXPECT_FALSE(Contains(network.Parents(arc.child), arc.parent));
    for (const VariableId child : network.ids()) EXPECT_LE(network.Parents(child).size(), 2);
  }
}

TEST(Search, RefusesRulesThatContradictEachOther) {
  EXPECT_ANY_THROW(ArcsLearned({.rules = {.required = {From(0, 1), From(1, 0)}}}));
  EXPECT_ANY_THROW(ArcsLearned({.rules = {.required = {From(0, 1)}, .forbidden = {From(0, 1)}}}));
  EXPECT_ANY_THROW(ArcsLearned({.rules = {.max_parents = 0, .required = {From(0, 1)}}}));
}

TEST(Search, GivesTheBestSoFarAtALimit) {
  for (const double gaps : {0.0, 0.1}) {
    Random random(5);
    Context context({.work = 1});
    const Learned learned = Must(
        LearnNetwork(Collider(), test::Sampled(Collider(), 500, gaps, random), {}, {}, context));
    EXPECT_TRUE(context.stopped());
    EXPECT_GE(ArcsOf(learned.fitted.network).size(), 3);
  }
}

}  // namespace
}  // namespace lyceum::inference
