#include "services/inference/exact/exact.h"

#include <cmath>

#include "services/core/simd.h"
#include "services/inference/exact/propagation.h"
#include "tests/support/networks.h"

namespace lyceum::inference {
namespace {

using test::AddVariable;
using test::Near;
using testing::HasSubstr;
using enum Query::Kind;

// By enumeration first.
std::vector<Answer> AllAnswers(const Network& network, const Query& query) {
  Context context;
  const CompiledNetwork compiled(network);
  return {AnswerByEnumeration(network, query, context),
          AnswerByJunctionTree(compiled, query, context),
          AnswerByElimination(compiled, query, Ordering::kMinFill, context),
          AnswerByElimination(compiled, query, Ordering::kDeclared, context)};
}

// Returns whether the evidence is possible.
bool ExpectAgreement(const Network& network, const Query& query) {
  const std::vector<Answer> answers = AllAnswers(network, query);
  for (const Answer& answer : answers) {
    EXPECT_EQ(answer.outcome, answers[0].outcome);
    EXPECT_NEAR(answer.log_probability, answers[0].log_probability, 1e-10);
    EXPECT_EQ(answer.posteriors.size(), answers[0].posteriors.size());
    for (size_t i = 0; i < answer.posteriors.size(); ++i) {
      EXPECT_THAT(answer.posteriors[i].values, Near(answers[0].posteriors.at(i).values, 1e-11));
    }
    if (query.kind == kExplanation && answer.outcome == Outcome::kSolved) {
      EXPECT_TRUE(CheckExplanation(network, query, answer).ok());
    }
  }
  return answers[0].outcome == Outcome::kSolved;
}

TEST(Exact, TheTreeAndEliminationEqualEnumerationOnRandomNetworks) {
  Random random(1);
  int possible = 0;
  for (int trial = 0; trial < 600 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    Network network = test::RandomNetwork(random, {.zeros = 0.4, .is_markov = trial % 3 == 0});
    // Tables that span hundreds of powers of ten make the run fall back on logarithms.
    for (Factor& table : network.tables) {
      for (double& value : table.values)
        value *= trial % 9 == 0 && random.Below(2) == 0 ? 1e-200 : 1;
    }
    Query query = test::RandomQuery(random, network);
    query.kind = static_cast<Query::Kind>(trial % 4);
    possible += ExpectAgreement(network, query);
  }
  EXPECT_THAT(possible, testing::AllOf(testing::Gt(300), testing::Lt(570)));
}

TEST(Exact, CliquesOfManyBlocksGiveTheSameAtEveryVectorWidth) {
  Random random(2);
  for (const SimdWidth width : {SimdWidth::kBaseline, SimdWidth::kAvx2, SimdWidth::kAvx512}) {
    LimitSimd(width);
    for (const Query::Kind kind : {kMarginals, kExplanation}) {
      const Network network = test::RandomNetwork(
          random, {.variables = 10, .most_states = 5, .most_parents = 5, .is_markov = true});
      Query query = test::RandomQuery(random, network);
      query.kind = kind;
      query.evidence.assign(network.size(), kUnobserved);
      EXPECT_TRUE(ExpectAgreement(network, query));
    }
  }
}

TEST(Exact, VeryUnlikelyEvidenceDoesNotUnderflow) {
  auto [network, query] = test::ObservedChildren({1200, {0.1, 0.1001}});
  for (const Answer& answer : AllAnswers(network, query)) {
    EXPECT_NEAR(answer.posteriors.at(0).values[0], 1 / (1 + std::pow(1.001, 1200)), 1e-10);
  }
  query.kind = kEvidence;
  for (const Answer& answer : AllAnswers(network, query)) {
    EXPECT_NEAR(answer.log_probability,
                1200 * std::log(0.1) + std::log((1 + std::pow(1.001, 1200)) / 2), 1e-9);
  }
}

TEST(Exact, EvidenceThatCancelsOutSurvivesPartialProductsThatUnderflow) {
  std::vector<std::pair<double, double>> likelihoods(500, {0.9, 0.1});
  likelihoods.resize(1001, {0.1, 0.9});
  const auto [network, query] = test::ObservedChildren(likelihoods);
  for (const Answer& answer : AllAnswers(network, query)) {
    EXPECT_THAT(answer.posteriors.at(0).values, Near({0.1, 0.9}, 1e-9));
  }
}

TEST(Exact, ImpossibleEvidenceIsFoundEvenIfItIsSeparatedFromTheTarget) {
  // Three bits that must all differ, which no one table rules out.
  Network network;
  const VariableId target = AddVariable(network, 2);
  const std::vector<VariableId> bits = {AddVariable(network, 2), AddVariable(network, 2),
                                        AddVariable(network, 2)};
  Query query{.evidence = Evidence(4, kUnobserved), .targets = {target}};
  for (size_t i = 0; i < 3; ++i) {
    AddVariable(network, 2, {bits[i], bits[(i + 1) % 3]}, {1, 0, 0, 1, 0, 1, 1, 0});
    query.evidence.push_back(1);
  }
  for (const Answer& answer : AllAnswers(network, query))
    EXPECT_EQ(answer.outcome, Outcome::kUnsolvable);
}

// Each pair of roots has a child, which is 1 if they differ.
Network AllPairs(size_t roots) {
  Network network;
  for (size_t i = 0; i < roots; ++i) AddVariable(network, 2, {}, {0.25, 0.75});
  for (const VariableId a : IdsBelow<VariableId>(roots)) {
    for (const VariableId b : IdsBelow<VariableId>(a))
      AddVariable(network, 2, {a, b}, {1, 0, 0, 1, 0, 1, 1, 0});
  }
  return network;
}

TEST(Exact, LeavesThatAreNotObservedAreAnsweredApartWhereOneTreeIsTooLarge) {
  const CompiledNetwork compiled(AllPairs(30));
  Query query{.evidence = Evidence(compiled.network().size(), kUnobserved)};
  for (const VariableId variable : compiled.network().ids()) query.targets.push_back(variable);
  std::ranges::reverse(query.targets);
  Context context({.memory_bytes = 1 << 24});
  const Answer answer = AnswerByJunctionTree(compiled, query, context);
  ASSERT_EQ(answer.outcome, Outcome::kSolved);
  EXPECT_THAT(answer.posteriors.front().values, Near({0.625, 0.375}));
  EXPECT_THAT(answer.posteriors.back().values, Near({0.25, 0.75}));
}

TEST(Exact, AQueryThatCannotFitIsRefusedWithItsSizeAndTheAlternative) {
  for (const size_t roots : {28, 60}) {
    const CompiledNetwork compiled(AllPairs(roots));
    Query query{.evidence = Evidence(roots, kUnobserved), .targets = {VariableId(0)}};
    query.evidence.resize(compiled.network().size(), 0);
    Context context({.memory_bytes = 1 << 30});
    const Answer answer = AnswerByJunctionTree(compiled, query, context);
    EXPECT_EQ(answer.outcome, roots == 28 ? Outcome::kOutOfMemory : Outcome::kGaveUp);
    EXPECT_THAT(answer.remark, HasSubstr(roots == 28 ? "5.37e+08 cells" : "over 1e+15 cells"));
    EXPECT_THAT(answer.remark, HasSubstr("likelihood-weighting"));
  }
}

TEST(Exact, TheCheckRefusesAnExplanationThatIsNotTheBest) {
  const auto [network, query] = test::ObservedChildren({{0.2, 0.6}});
  const auto passes = [&](std::vector<uint32_t> states, double probability) {
    return CheckExplanation(
               network, query,
               {.log_probability = std::log(probability), .explanation = std::move(states)})
        .ok();
  };
  EXPECT_TRUE(passes({1, 0}, 0.3));
  EXPECT_FALSE(passes({1, 0}, 0.31));
  EXPECT_FALSE(passes({0, 0}, 0.1));
  EXPECT_FALSE(passes({0, 1}, 0.4));
}

TEST(Propagation, OneTreeGivesEachFamilysPosteriorUnderAnyEvidence) {
  Random random(3);
  const Network network = test::RandomNetwork(random, {.zeros = 0});
  Context context;
  const JunctionTree tree(network, WholeShape(network), context);
  Propagation propagation(tree, {.families = true});
  Domains domains(network);
  for (int trial = 0; trial < 20; ++trial) {
    Query query = test::RandomQuery(random, network);
    query.kind = kJoint;
    domains.Observe(query.evidence);
    propagation.Run(network, domains, context);
    std::vector<Factor> counts = network.tables;
    for (Factor& count : counts) std::ranges::fill(count.values, 0);
    propagation.AddFamilies(network, domains, 1, counts);
    for (const Factor& count : counts) {
      query.targets = count.variables;
      EXPECT_THAT(count.values,
                  Near(AnswerByEnumeration(network, query, context).posteriors.at(0).values));
    }
  }
}

}  // namespace
}  // namespace lyceum::inference
