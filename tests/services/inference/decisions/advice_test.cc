#include "services/inference/decisions/advice.h"

#include <cmath>

#include "tests/support/networks.h"
#include "tests/support/scratch.h"

namespace lyceum::inference {
namespace {

using test::Must;
using test::Near;
using enum NodeKind;
using Ids = std::vector<VariableId>;

VariableId Add(Diagram& diagram, NodeKind kind, const Ids& parents = {},
               std::vector<double> values = {}) {
  diagram.kinds.push_back(kind);
  return test::AddVariable(diagram.network, kind == kUtility ? 1 : 2, parents, std::move(values));
}

Diagram Example(const std::string& name) {
  Context context;
  return Must(ReadDiagram({name, test::Contents(test::ExamplePath("decisions/" + name))}, context));
}

// `given` has pairs of a variable and its state.
absl::StatusOr<Advice> Ask(const Diagram& diagram,
                           const std::vector<std::pair<uint32_t, uint32_t>>& given = {},
                           DecisionQuery query = {}) {
  query.evidence.resize(diagram.network.size(), kUnobserved);
  for (const auto& [variable, state] : given) query.evidence[variable] = state;
  Context context({.memory_bytes = 1 << 26});
  return Advise(diagram, query, context);
}

TEST(Advice, TakesTheUmbrellaOnlyIfRainIsForecast) {
  const Diagram diagram = Example("umbrella.xml");
  const Advice advice = Must(Ask(diagram, {}, {.information = {VariableId(0), VariableId(1)}}));
  EXPECT_NEAR(advice.expected_utility, 49 + 14 + 14, 1e-12);
  const std::vector<Policy::Rule>& rules = advice.policies[0].rules;
  EXPECT_THAT((std::vector{rules[0].action, rules[1].action, rules[2].action}),
              testing::ElementsAre(1, 1, 0));
  EXPECT_NEAR(rules[2].probability, 0.25, 1e-12);
  EXPECT_NEAR(advice.information[0].value, 0.7 * 100 + 0.3 * 70 - 77, 1e-12);
  EXPECT_EQ(advice.information[1].value, 0);
  EXPECT_THAT(Must(Ask(diagram, {{1, 2}})).policies[0].values.values, Near({56, 28}));
}

TEST(Advice, SolvesTheOilWildcatter) {
  const Diagram diagram = Example("oil.xdsl");
  const Advice advice = Must(Ask(diagram, {}, {.information = {VariableId(0)}}));
  EXPECT_THAT(advice.policies[0].values.values, Near({22.5, 20}));
  EXPECT_EQ(std::ranges::count(advice.policies[1].rules, true, &Policy::Rule::is_possible), 4);
  EXPECT_NEAR(advice.information[0].value, 55 - 22.5, 1e-12);
  // After a test that shows a closed structure, with its fee.
  EXPECT_THAT(Must(Ask(diagram, {{1, 0}, {2, 0}})).policies[0].values.values, Near({77.5, -10}));
  EXPECT_EQ(Must(Ask(diagram, {{1, 1}, {2, 0}})).outcome, Outcome::kUnsolvable);
  EXPECT_THAT(MessageOf(Ask(diagram, {{2, 0}}).status()),
              testing::HasSubstr("'Result' depends on the decision 'Test'"));
  EXPECT_EQ(ReasonOf(Ask(diagram, {}, {.order = {VariableId(3), VariableId(1)}}).status()),
            "INVALID_ORDER");
}

TEST(Advice, AsksForAnOrderOnlyWhereEachDecisionKnowsSomethingOfItsOwn) {
  Diagram diagram;
  const VariableId coin = Add(diagram, kChance);
  const VariableId seeing = Add(diagram, kDecision, {coin});
  const VariableId guess = Add(diagram, kDecision);
  Add(diagram, kUtility, {coin, guess}, {1, 0, 0, 1});
  EXPECT_TRUE(Must(Ask(diagram)).is_order_assumed);
  EXPECT_NEAR(Must(Ask(diagram)).expected_utility, 0.5, 1e-12);
  diagram.network.SetTable(guess, Ids{Add(diagram, kChance)});
  EXPECT_EQ(ReasonOf(Ask(diagram).status()), "INVALID_ORDER");
  EXPECT_NEAR(Must(Ask(diagram, {}, {.order = {seeing, guess}})).expected_utility, 1, 1e-12);
}

TEST(Advice, AFileMaySayTwiceWhatADecisionKnows) {
  const std::string text = test::Contents(test::ExamplePath("decisions/umbrella.xml"));
  const auto with_given = [&](const std::string& parent) {
    const std::string again =
        "<DEFINITION><FOR>Umbrella</FOR><GIVEN>" + parent + "</GIVEN></DEFINITION>";
    Context context;
    return ReadDiagram({"u.xml", std::string(text).insert(text.find("</NETWORK>"), again)},
                       context);
  };
  EXPECT_NEAR(Must(Ask(Must(with_given("Forecast")))).expected_utility, 77, 1e-12);
  EXPECT_THAT(MessageOf(with_given("Weather").status()), testing::HasSubstr("has a second table"));
}

TEST(Advice, UnlikelyEvidenceDoesNotUnderflow) {
  auto [network, query] = test::ObservedChildren({1200, {0.1, 0.1001}});
  Diagram diagram{network, std::vector(network.size(), kChance)};
  Add(diagram, kUtility, {VariableId(0), Add(diagram, kDecision)}, {1, 0, 0, 1});
  const double chance = 1 / (1 + std::pow(1.001, 1200));
  EXPECT_THAT(Must(Ask(diagram, {}, {query.evidence})).policies[0].values.values,
              Near({chance, 1 - chance}, 1e-9));
}

TEST(Advice, RefusesAPolicyThatMustRememberTooMuch) {
  Diagram diagram;
  const VariableId hidden = Add(diagram, kChance);
  VariableId last = Add(diagram, kDecision);
  for (int step = 0; step < 30; ++step)
    last = Add(diagram, kDecision, {last, Add(diagram, kChance, {hidden}, {0.6, 0.4, 0.3, 0.7})});
  Add(diagram, kUtility, {hidden, last}, {1, 0, 0, 1});
  const Advice advice = Must(Ask(diagram));
  EXPECT_EQ(advice.outcome, Outcome::kOutOfMemory);
  EXPECT_GT(advice.cells, 1 << 30);
}

// Seven binary variables, of which 2 and 5 are decisions that each observe one, and two utilities.
Diagram RandomDiagram(Random& random) {
  Diagram diagram;
  for (size_t i = 0; i < 9; ++i) {
    const NodeKind kind = i == 2 || i == 5 ? kDecision : i < 7 ? kChance : kUtility;
    Ids parents;
    for (size_t j = 0; j < (kind == kDecision ? 1 : std::min<size_t>(i, 3)); ++j)
      parents.emplace_back(random.Below(std::min<size_t>(i, 7)));
    SortUnique(parents);
    std::vector<double>& values = diagram.network.tables[Add(diagram, kind, parents)].values;
    for (size_t cell = 0; cell < values.size() && kind != kDecision; ++cell) {
      const double chance = cell % 2 == 1 ? 1 - values[cell - 1] : 0.25 * random.Below(5);
      values[cell] = kind == kChance ? chance : 100 * random.Fraction() - 50;
    }
  }
  return diagram;
}

// Tries each pair of policies: a bit for each situation. NaN if the evidence is impossible.
double BestOfAllPolicies(const Network& network, std::optional<uint32_t> state_of_first) {
  std::array<std::array<double, 2>, 8> shares{};  // Of each situation and action of the second.
  double chance_of_evidence = 0;
  for (uint32_t world = 0; world < 128; ++world) {
    std::vector<uint32_t> states(9);
    for (size_t i = 0; i < 7; ++i) states[i] = world >> i & 1;
    double chance = states[0] == state_of_first.value_or(states[0]);
    for (const int i : {0, 1, 3, 4, 6}) chance *= network.tables[i].At(states);
    chance_of_evidence += chance / 4;
    const auto seen_by = [&](int decision) {
      return states[network.tables[decision].variables[0]];
    };
    shares[4 * seen_by(2) + 2 * states[2] + seen_by(5)][states[5]] +=
        chance * (network.tables[7].At(states) + network.tables[8].At(states));
  }
  double best = kLogZero;
  for (uint32_t first = 0; first < 4; ++first) {
    for (uint32_t second = 0; second < 256; ++second) {
      double total = 0;
      for (uint32_t situation = 0; situation < 8; ++situation) {
        if ((first >> situation / 4 & 1) == situation / 2 % 2)
          total += shares[situation][second >> situation & 1];
      }
      best = std::max(best, total);
    }
  }
  return best / chance_of_evidence;
}

TEST(Advice, EqualsTheBestOfAllPoliciesOnRandomDiagrams) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Diagram diagram = RandomDiagram(random);
    const bool has_evidence = trial % 2 == 1;
    const double best =
        BestOfAllPolicies(diagram.network, has_evidence ? std::optional(1U) : std::nullopt);
    const Advice advice = Must(Ask(diagram, {{0, has_evidence ? 1 : kUnobserved}},
                                   {.order = {VariableId(2), VariableId(5)}}));
    ASSERT_EQ(advice.outcome, std::isnan(best) ? Outcome::kUnsolvable : Outcome::kSolved);
    if (std::isnan(best)) continue;
    EXPECT_NEAR(advice.expected_utility, best, 1e-9) << trial;
    const Policy& first = advice.policies[0];
    double total = 0;
    for (size_t row = 0; row < first.rules.size(); ++row)
      total +=
          first.rules[row].probability * first.values.values[2 * row + first.rules[row].action];
    EXPECT_NEAR(total, best, 1e-9) << trial;
  }
}

}  // namespace
}  // namespace lyceum::inference
