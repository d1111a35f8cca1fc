#include <gmock/gmock.h>

#include "tests/services/inference/sequences/fixtures.h"

namespace lyceum::sequences {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(ModelFile, WhatIsWrittenReadsBack) {
  for (const char* name : {"weather.json", "casino.json", "fever.json"}) {
    const Model model = Example(name);
    const Model again = ModelFrom(WriteModel(model));
    EXPECT_EQ(again.states.all(), model.states.all());
    EXPECT_EQ(again.symbols.all(), model.symbols.all());
    EXPECT_EQ(again.start, model.start);
    EXPECT_TRUE(again.transitions.isApprox(model.transitions) && again.means == model.means);
  }
}

TEST(ModelFile, MistakesAreNamed) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {R"({"transitions": {"a": {"a": 0.9}}})",
            "transitions: 'a': the probabilities add up to 0.9"},
           {R"({"transitions": [[2, -1], [0, 1]]})", "-1 is negative"},
           {R"({"transitions": {"rain": "rian"}})", "did you mean 'rain'?"},
           {R"({"transition": []})", "did you mean 'transitions'?"},
           {R"({"transitions": {"a": "a", "a": "a"}})", "'a' appears twice"},
           {R"({"states": ["a", "b"], "transitions": {"a": "b"}})", "'b' has no row"},
           {R"({"transitions": [[1]], "means": [0], "variances": [0]})", "at least"},
           {R"({"transitions": [[1]], "means": [[]], "variances": [[]]})", "expected 1 number"},
           {R"({"version": 2})", "only version 1"},
           {"{\n,", "line 2"},
           {std::string(100'000, '['), "nested more than 500 deep"}}) {
    EXPECT_THAT(MessageOf(TryModel(text).status()), HasSubstr(message));
  }
}

TEST(ObservationFile, SymbolsMayBeSavedInManyWays) {
  const Model model = Example("umbrella.json");
  for (const char* text :
       {"umbrella none none", "umbrella,none, none,\r\n", "\xEF\xBB\xBFUmbrella\rNONE\rnone",
        "Days, one a line\n\nseen\n\"umbrella\"\n\nnone\nnone\n,,\n",
        "# a comment\numbrella;none;none", "umbrella\tnone\tnone"}) {
    const Observations seen = Seen(model, text);
    EXPECT_THAT(seen.symbols, ElementsAre(0, 1, 1)) << text;
    EXPECT_EQ(seen.sequences.size(), 1) << text;
  }
  EXPECT_EQ(Seen(model, "none none\nnone").sequences.at(1).first, 2);
  EXPECT_EQ(Seen(model, "none\n\nnone\nnone").sequences.at(1).first, 1);
  EXPECT_THAT(Seen(Example("casino.json"), "316").symbols, ElementsAre(2, 0, 5));
}

TEST(ObservationFile, NumbersMayHaveEitherDecimalMark) {
  const Model model = Example("fever.json");
  for (const char* text : {"36.5 37", "36,5;37", "t\n36.5\n37\n", "36.5,37", "36,5 37,0"})
    EXPECT_THAT(Seen(model, text).numbers, ElementsAre(36.5, 37)) << text;
  for (const char* text :
       {"Ward 3\nday,t\n1,36.5\n2,37", "day;T\n1;36,5\n2;37", "day t\n1 36.5\n2 37",
        "day,t\n1,\"36,5\"\n2,\"37,0\"", "at,n,t\n1 9:00,1,36.5\n2 9:00,1,37"}) {
    EXPECT_THAT(
        test::Must(TryReading(Alphabet::Of(model), text, {.columns = {"t"}})).observations.numbers,
        ElementsAre(36.5, 37))
        << text;
  }
}

TEST(ObservationFile, NothingIsDroppedOrGuessedSilently) {
  const auto error = [](const Alphabet& alphabet, const char* text) {
    return MessageOf(TryReading(alphabet, text).status());
  };
  const Alphabet words = Alphabet::Of(Example("umbrella.json"));
  const Alphabet numbers = Alphabet::Of(Example("fever.json"));
  EXPECT_THAT(error(words, "umbrela\nnone"),
              HasSubstr("seen:1: unknown symbol 'umbrela'; did you"));
  EXPECT_THAT(error(words, "none,,none"), HasSubstr("a value is missing"));
  EXPECT_THAT(error(words, "none\n#N/A\nnone"), HasSubstr("seen:2: unknown symbol"));
  EXPECT_FALSE(TryReading(numbers, "t\n36,5\n37,1", {.columns = {"t"}}).ok());
  EXPECT_THAT(error({}, "HTTHHTHT"), HasSubstr("put blanks"));
  EXPECT_THAT(error(words, " \n"), HasSubstr("no observations"));
  EXPECT_THAT(error(numbers, "NaN\n37"), HasSubstr("seen:1: 'NaN' is not a number"));
  EXPECT_THAT(error(numbers, "36,5\n37,1"), HasSubstr("may be decimal marks"));
  EXPECT_THAT(error(numbers, "day,t\n1,36.5\n2,37.5"), HasSubstr("--column"));
  EXPECT_THAT(error({}, "weather\nsun\nrain\nsun"), HasSubstr("--header"));
}

std::string Refusal(const Alphabet& alphabet, const char* text, const Layout& layout = {}) {
  return MessageOf(TryReading(alphabet, text, layout).status());
}

TEST(ObservationFile, NamesWithBlanksAreNeverCut) {
  const char* const text = "light rain\nsun\nlight rain\nsun\n";
  EXPECT_THAT(Refusal({}, text), HasSubstr("one name or several"));
  EXPECT_THAT(test::Must(TryReading({}, text, {.columns = {"1"}})).symbols.all(),
              ElementsAre("light rain", "sun"));
  EXPECT_EQ(test::Must(TryReading({}, text, {.split = Layout::Split::kLines})).symbols.size(), 3);
  EXPECT_THAT(Refusal({}, "1 sun\n2 light rain", {.columns = {"2"}}), HasSubstr("quotes"));
  EXPECT_EQ(test::Must(TryReading({}, "sun sun rain\nrain sun")).observations.sequences.size(), 2);
}

TEST(ObservationFile, PastedListsAreReadAsTheirItems) {
  for (const char* text : {"[a, b, b]", "['a', 'b', 'b']\n", "[\n \"a\",\n \"b\",\n \"b\"\n]",
                           "[a b\n b]", "[[a,b,b]]", "a -> b -> b"}) {
    const ObservationFile file = test::Must(TryReading({}, text));
    EXPECT_THAT(file.symbols.all(), ElementsAre("a", "b")) << text;
    EXPECT_THAT(file.observations.symbols, ElementsAre(0, 1, 1)) << text;
    EXPECT_EQ(file.observations.sequences.size(), 1) << text;
  }
  EXPECT_EQ(test::Must(TryReading({}, "[[0, 1], [1]]")).observations.sequences.at(1).first, 2);
  for (const char* text : {"x = [0, 1]", "c(0, 1)", "a->b->a"})
    EXPECT_THAT(Refusal({}, text), HasSubstr("piece of a list")) << text;
}

TEST(ObservationFile, GapsUnitsAndTotalsAreNoObservations) {
  const Alphabet numbers = Alphabet::Of(Example("fever.json"));
  for (const char* text : {"a\nNA\na", "a ? a", "[0, null]"})
    EXPECT_THAT(Refusal({}, text), HasSubstr("missing value")) << text;
  EXPECT_TRUE(TryReading({}, "EU \"NA\" EU").ok());
  EXPECT_THAT(Refusal(numbers, "36.6C\n37.1"), HasSubstr("seen:1: '36.6C' is not a number"));
  EXPECT_THAT(Refusal(numbers, "d;t\n1;500\n2;1.000", {.columns = {"t"}}), HasSubstr("thousands"));
  EXPECT_THAT(test::Must(TryReading(numbers, "d,t\n1,36\n2,37\nTotal,73", {.columns = {"t"}}))
                  .observations.numbers,
              ElementsAre(36, 37));
  EXPECT_THAT(Seen(Example("casino.json"), "1.0\n6.000e+00").symbols, ElementsAre(0, 5));
}

}  // namespace
}  // namespace lyceum::sequences
