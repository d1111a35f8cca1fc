#include "services/inference/fitting/study.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace lyceum::inference {
namespace {

using test::Must;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Observations::State kGap = Observations::kGap;

absl::StatusOr<Study> WithNetwork(const std::string& table, const TableOptions& options = {}) {
  Network network;
  network.Add({"Sales_Region", {"EU", "NA"}});
  network.Add({"Plan", {"None", "Null", "true"}});
  Context context;
  return StudyOfNetwork({"t.csv", table}, network, options, context);
}

// The arcs, or what is wrong with them.
std::string ArcsIn(const std::string& text) {
  const absl::StatusOr<TypedArcs> typed = TypedArcs::Parse({&text, 1});
  if (!typed.ok()) return MessageOf(typed.status());
  Context context;
  const absl::StatusOr<Study> study =
      StudyOfArcs({"t.csv", "a,b,Wet Grass\nx,y,z\n"}, *typed, {}, context);
  if (!study.ok()) return MessageOf(study.status());
  std::string arcs;
  for (const Arc arc : ArcsOf(study->network)) arcs += SpellArc(study->network, arc) + ";";
  return arcs;
}

TEST(Study, AStateNamedLikeAMissingMarkStaysAState) {
  const Study study = Must(WithNetwork("Sales_Region,Plan\nNA,None\nna,NULL\n?,NA\nEU,\n"));
  EXPECT_THAT(study.observations.columns,
              ElementsAre(ElementsAre(1, 1, 0), ElementsAre(0, 1, kGap)));
  EXPECT_THAT(study.observations.lines, ElementsAre(2, 3, 5));
}

TEST(Study, ReadsATableAsASpreadsheetSavesIt) {
  const Study study = Must(WithNetwork(
      "\xEF\xBB\xBFOrders\r\n\r\nid;PLAN;sales region\r\n1; TRUE ;eu\r\n;;\r\n2;-;NA\r\n",
      {.missing_words = {"-"}}));
  EXPECT_THAT(study.observations.columns, ElementsAre(ElementsAre(0, 1), ElementsAre(2, kGap)));
  EXPECT_THAT(study.notes, testing::Contains("left out 1 column: id"));
}

TEST(Study, NamesWhatDoesNotMatchTheNetwork) {
  EXPECT_THAT(MessageOf(WithNetwork("Sales_Region,Plan\nEU,None\nUS,None\n").status()),
              HasSubstr("t.csv:3: 'US' in column 'Sales_Region' is not one of its states"));
  const std::string misspelt = "Sales_Region,Plans\nEU,None\nNA,None\n";
  EXPECT_THAT(MessageOf(WithNetwork(misspelt).status()), HasSubstr("did you mean 'Plans'?"));
  EXPECT_EQ(Must(WithNetwork(misspelt, {.hidden = {{"plan", 0}}})).observations.GapCount(), 2);
  EXPECT_FALSE(WithNetwork(misspelt, {.hidden = {{"plan", 2}}}).ok());
  EXPECT_THAT(
      MessageOf(WithNetwork("Sales_Region,Plan,n\nEU,None,1.5\n", {.count_column = "n"}).status()),
      HasSubstr("is not a count"));
}

TEST(Study, RefusesIdentifiersAndMeasurements) {
  std::string table = "id,height,age,grade\n";
  for (int i = 0; i < 200; ++i)
    table += fmt::format("p{},1.{},{},{}\n", i, 50 + i % 40, i % 60, i % 10);
  TableOptions options;
  Context context;
  for (const std::string column : {"id", "height", "age"}) {
    EXPECT_THAT(MessageOf(StudyOfColumns({"t.csv", table}, options, context).status()),
                testing::AllOf(HasSubstr("column '" + column), HasSubstr("measurements")));
    options.ignored.push_back(column);
  }
  const Study study = Must(StudyOfColumns({"t.csv", table}, options, context));
  ASSERT_EQ(study.network.size(), 1);
  EXPECT_EQ(study.network.variables[0].states.size(), 10);
}

TEST(TypedArcs, MayBeChainedAndPointEitherWay) {
  for (const char* text :
       {"a->b->wet_grass", "A -> B, Wet Grass <- b; a -> b", "a → b\nb-->wet grass,"})
    EXPECT_EQ(ArcsIn(text), "a -> b;b -> Wet Grass;") << text;
  EXPECT_EQ(ArcsIn("a; b"), "");
}

TEST(TypedArcs, AreRefusedIfWrongOrAmbiguous) {
  EXPECT_THAT(ArcsIn("a, b -> Wet Grass"), HasSubstr("'a' has no arrow"));
  EXPECT_THAT(ArcsIn("a ->"), HasSubstr("lacks a variable"));
  EXPECT_THAT(ArcsIn("a <-> b"), HasSubstr("has both"));
  EXPECT_THAT(ArcsIn("a -> b -> wet grass -> a"), HasSubstr("Wet Grass -> a closes a cycle"));
  EXPECT_THAT(ArcsIn("a -> a"), HasSubstr("closes a cycle"));
  EXPECT_THAT(ArcsIn("a -> b -> Wet Gras"), HasSubstr("did you mean 'Wet Grass'?"));
}

TEST(Study, CountsAreNotMisreadAndTotalsAreNoRow) {
  const auto study = [](const char* table) {
    Context context;
    const std::string arcs = "A";
    return StudyOfArcs({"t.csv", table}, Must(TypedArcs::Parse({&arcs, 1})), {.count_column = "n"},
                       context);
  };
  EXPECT_THAT(MessageOf(study("A;n\nx;1.000\ny;500\n").status()), HasSubstr("thousands"));
  EXPECT_EQ(Must(study("A,n\nx,\"1,000\"\ny,500\n")).observations.size(), 1500);
  EXPECT_EQ(Must(study("A,n\nx,3\ny,1\nTotal,4\n")).observations.size(), 4);
}

}  // namespace
}  // namespace lyceum::inference
