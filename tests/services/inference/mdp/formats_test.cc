#include <gmock/gmock.h>

#include "tests/services/inference/mdp/fixtures.h"

namespace lyceum::mdp {
namespace {

using testing::ElementsAre;

std::string WithHead(const char* rest) {
  return std::string("discount: 0.5\nstates: a b\nactions: x y\n").append(rest);
}

TEST(Cassandra, LaterEntriesOverrideEarlierOnes) {
  const Model model = Parsed(WithHead(R"(
      T: y : b : b 1   T: * identity   T: y : * uniform
      T: * : b : a 0.25   T: * : 1 : 1 0.75
      R: x : a : a 9   R: * : * : * 1   R: y : * : b 5   R: x : b 4 8)"));
  EXPECT_THAT(model.targets, ElementsAre(0, 0, 1, 0, 1, 0, 1));
  EXPECT_THAT(model.probabilities, ElementsAre(1, 0.5, 0.5, 0.25, 0.75, 0.25, 0.75));
  EXPECT_THAT(model.rewards, ElementsAre(1, 3, 7, 4));
}

TEST(Cassandra, APomdpsCostsAreAveragedOverItsObservations) {
  const Model model = Parsed(WithHead(R"(values: cost   observations: 2   start exclude: a
      T: * : * reset   O: * : * 0.25 0.75   R: x : * : * : 1 4   R: y : a : b 8 0)"));
  EXPECT_THAT(model.targets, testing::Each(1));
  EXPECT_THAT(model.rewards, ElementsAre(-3, -2, -3, 0));
  EXPECT_THAT(model.notes, ElementsAre(testing::HasSubstr("POMDP")));
}

TEST(Cassandra, AHugeModelStopsAtTheMemoryLimit) {
  Context context({.memory_bytes = 1 << 20});
  EXPECT_TRUE(ReadModel({"m", "states: 9000 actions: 1 T: * uniform"}, 0.5, context).ok());
  EXPECT_EQ(context.stop_reason(), Outcome::kOutOfMemory);
}

TEST(Formats, AGridMayBePackedAndJsonMayPayByOutcome) {
  const Model packed = Parsed("...+\r\n.#.-\r\nS...");
  EXPECT_EQ(packed.targets, Example("4x3.grid").targets);
  EXPECT_EQ(packed.rewards, Example("4x3.grid").rewards);
  EXPECT_THAT(Parsed(R"({"discount": 1, "states": {"a": {"bet": {"reward": -1,
                         "to": {"b": ["1/4", 8], "a": 0.75}}}, "b": 3}})")
                  .rewards,
              ElementsAre(1, 3));
}

TEST(Formats, MistakesAreNamed) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {WithHead("T: x identity"), "T: y : a: the probabilities add up to 0,"},
           {WithHead("T: z identity"), "m:4:4: error: unknown action 'z'"},
           {WithHead("T: x : 2 uniform"), "there is no state 2"},
           {WithHead("T: x 1 0 0"), "expected a number, found the end"},
           {WithHead("T: * : * 1 0 0"), "found '0'"},
           {"states: 1 actions: 1 T: * identity", "the discount is missing"},
           {"discount: 2\n. +", "from 0 to 1"},
           {". .\n. . .", "m:2: the row has 3 cells"},
           {". G", "'G' is no cell"},
           {"", "no grid"},
           {"0 0 1\n0 # 0", "no open cell"},
           {"step: -1\nStep: -2\n. +", "m:2: 'Step' is set twice"},
           {R"({"states": {"a": {"go": {"to": "b"}}}})", "'a': 'go': unknown state 'b'"}}) {
    EXPECT_THAT(MessageOf(TryReading(text).status()), testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace lyceum::mdp
