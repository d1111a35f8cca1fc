#include "services/games/tree/tree.h"

#include <fmt/core.h>

#include "tests/services/games/conformance.h"

namespace lyceum::games {
namespace {

using testing::HasSubstr;

// Appends a random tree's text, and returns its expectiminimax value.
double WriteRandomTree(Random& random, int depth, bool is_root, std::string& text) {
  if (depth == 0 || (!is_root && random.Below(8) == 0)) {
    const double value = static_cast<double>(random.Below(21)) - 10;
    text += fmt::format("{} ", value);
    return value;
  }
  const size_t kind = random.Below(is_root ? 2 : 3);
  text += std::array{"max(", "min(", "chance("}[kind];
  const size_t count = 2 + random.Below(2);
  std::vector<double> values;
  double mean = 0;
  for (size_t i = 1; i <= count; ++i) {
    const size_t total = count * (count + 1) / 2;
    if (kind == 2) text += fmt::format("{}/{}:", i, total);
    mean += values.emplace_back(WriteRandomTree(random, depth - 1, false, text)) *
            static_cast<double>(i) / static_cast<double>(total);
  }
  text += ")";
  return std::array{std::ranges::max(values), std::ranges::min(values), mean}[kind];
}

struct Subject {
  using Rules = Tree;
  static constexpr int kDepth = 1;
  static GameEntry Entry() { return TreeEntry(); }
  static std::vector<Start> Starts() {
    std::vector<Start> starts(10);
    for (Random random(5); Start & start : starts) WriteRandomTree(random, 4, true, start.position);
    return starts;
  }
};

std::string Explained(const std::string& tree, const std::string& algorithm) {
  std::string text;
  for (const NodeReport& node : Searched(*Open(TreeEntry(), {tree}), {algorithm}).tree) {
    const char* const relation =
        std::array{"", "=", ">=", "<=", ""}[static_cast<size_t>(node.kind)];
    text += node.kind == NodeReport::Kind::kPruned
                ? node.move + ":cut "
                : fmt::format("{}{}{} ", node.move, relation, node.value);
  }
  return text;
}

// After a is worth 5, the 4 under b shows that b is no better.
TEST(Tree, ShowsEachValueAndWhatAlphaBetaPrunes) {
  const std::string tree = "max(a=min(5 9) b=min(4 11 2))";
  EXPECT_EQ(Explained(tree, "alphabeta"), "=5 a=5 1=5 2=9 b<=4 1=4 2:cut 3:cut ");
  EXPECT_EQ(Explained(tree, "minimax"), "=5 a=5 1=5 2=9 b=2 1=4 2=11 3=2 ");
  EXPECT_EQ(Explained("max(min(5 9) min(4 12))", "expectimax"), "=8 1=7 1=5 2=9 2=8 1=4 2=12 ");
}

// No leaf is above 10, so after the 0 the gamble is worth at most 5.
TEST(Tree, Star1PrunesAtChanceNodes) {
  EXPECT_EQ(Explained("max(6 chance(0 10))", "star1"), "=6 1=6 2<=5 1=0 2:cut ");
}

TEST(Tree, AlternativesHaveTheirOwnValuesAndAnAverageIsNotExact) {
  const Analysis sampled = Searched(*Open(TreeEntry(), {"max(9 -5 min(3 4))"}),
                                    {"mcts", "", {.nodes = 2000, .moves_wanted = 3}});
  std::vector<double> values(sampled.best.size());
  std::ranges::transform(sampled.best, values.begin(), &Variation<std::string>::value);
  EXPECT_THAT(values, testing::ElementsAre(9, 3, -5));
  EXPECT_FALSE(Searched(*Open(TreeEntry(), {"max(min(1 3))"}), {"expectimax"}).is_exact);
}

TEST(Tree, EveryWayOfWritingItMeansTheSame) {
  for (const char* text :
       {"((3, 4), CHANCE(1/4: (8), 3/4: 0))", "MAX(min(3 4) # left\r\n chance(.25:min(8) .75:0))",
        R"([[3, 4], {"chance": [{"p": 0.25, "min": [8]}, {"value": 0, "p": 0.75}]}])"}) {
    EXPECT_EQ(Open(TreeEntry(), {text})->Text(std::nullopt),
              "max(min(3 4) chance(0.25:min(8) 0.75:0))")
        << text;
  }
}

TEST(Tree, RefusesWhatIsNotATree) {
  const auto refusal = [](const std::string& text) {
    return MessageOf(TryOpen(TreeEntry(), {text}).status());
  };
  EXPECT_THAT(refusal("max(1\n mn(2))"),
              HasSubstr("2:2: error: expected a number, max, min, chance or '(', found 'mn'"));
  EXPECT_THAT(refusal("max(chance(0.5:1 0.4:2))"), HasSubstr("add up to 0.9"));
  EXPECT_THAT(refusal("max(a=1 a=2)"), HasSubstr("called 'a'"));
  EXPECT_THAT(refusal("[1, []]"), HasSubstr("needs a child"));
  EXPECT_THAT(refusal("[1, 2"), HasSubstr("not JSON"));
  EXPECT_THAT(refusal(std::string(100'000, '(')), HasSubstr("at most 500 deep"));
  EXPECT_THAT(refusal(std::string(100'000, '[') + std::string(100'000, ']')),
              HasSubstr("at most 500 deep"));
}

TEST(Tree, EverySearchFindsTheValueOfRandomTrees) {
  Random random(7);
  for (int round = 0; round < 400; ++round) {
    std::string text;
    const double value = WriteRandomTree(random, 5, true, text);
    const PositionPtr position = Open(TreeEntry(), {text});
    for (const char* algorithm : {"minimax", "alphabeta", "star1", "star2"}) {
      ASSERT_NEAR(Searched(*position, {algorithm}).best.front().value, value, 1e-9)
          << algorithm << " " << text;
    }
    const Analysis sampled = Searched(*position, {"mcts", "", {.nodes = 3000}});
    ASSERT_NEAR(sampled.is_exact ? sampled.best.front().value : value, value, 1e-9) << text;
  }
}

}  // namespace

INSTANTIATE_TYPED_TEST_SUITE_P(Tree, Conformance, Subject);

}  // namespace lyceum::games
