#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "tests/services/learning/input/spelling.h"

namespace lyceum::learning {
namespace {

using test::Refusal;
using test::Spelt;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kClean =
    "length,colour,kind\n1.5,red,apple\n1250.25,green,pear\n,red,apple\n-4,,pear\n";
constexpr const char* kExpected =
    "colour length | kind\nred 1.5 | apple\ngreen 1250.25 | pear\nred ? | apple\n? -4 | pear\n";

std::string Changed(
    std::string text,
    std::initializer_list<std::pair<absl::string_view, absl::string_view>> changes) {
  absl::StrReplaceAll(changes, &text);
  return text;
}

// Forty different numbers, each with the suffix, in two classes.
std::string Counting(const std::string& header, const std::string& suffix) {
  std::string text = header + ",kind\n";
  for (int i = 1; i <= 40; ++i)
    text += fmt::format("{}{},{}\n", i * 7 % 41 * 3, suffix, i % 2 == 0 ? "a" : "b");
  return text;
}

TEST(DelimitedTest, AFileAsPeopleSaveItReadsLikeTheCleanOne) {
  const std::string clean = kClean;
  for (const std::string& text : {
           clean,
           "\xEF\xBB\xBF" + clean,
           Changed(clean, {{"\n", "\r\n"}}),
           Changed(clean, {{"\n", "\r"}}),
           Changed(clean, {{"\n", "\n\n,,\n"}}),
           Changed(clean, {{",", "\t"}}),
           Changed(clean, {{",", " , "}}),
           Changed(clean, {{"\n", ",\n"}}),
           Changed(clean, {{",", ";"}, {".", ","}}),
           Changed(clean, {{",", ";"}, {"1250.", "1 250,"}, {".", ","}}),
           Changed(clean, {{",", ";"}, {"1250.", "1.250,"}, {".", ","}}),
           Changed(clean, {{"1250.25", "\"1,250.25\""}, {"red", "\"red\""}}),
           Changed(clean, {{"\n,", "\nNA,"}, {",,", ",?,"}, {"-", "\u2212"}}),
           Changed(clean, {{"\n,red", "\nn/a,red"}}),
           "Fruit of 2020\n\n" + clean,
           "Fruit of 2020,,\n" + clean,
           clean + "Total,,pear\n",
           clean + "7,red,\n",
       }) {
    EXPECT_EQ(Spelt(test::DatasetFrom(text)), kExpected) << text;
  }
}

TEST(DelimitedTest, LaterRowsMayNameAndOrderTheirColumnsOtherwise) {
  const Dataset training = test::DatasetFrom(kClean);
  for (const char* text : {"length,colour\n2.5,green\n", " COLOUR ;other;Length\nGreen;x;2,5\n",
                           "2.5,green\n", "2.5,green,pear\n"}) {
    EXPECT_EQ(Spelt(test::RowsFrom(text, training)), "colour length | kind\ngreen 2.5\n") << text;
  }
  EXPECT_EQ(Spelt(test::RowsFrom("length,colour\n?,blue\n", training)),
            "colour length | kind\n? ?\n");
  EXPECT_THAT([&] { test::RowsFrom("length,color\n1,red\n", training); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("'colour'")));
}

TEST(DelimitedTest, QuotedCellsKeepSeparatorsQuotesAndLineBreaks) {
  const Dataset data =
      test::DatasetFrom("what,label\n\"a, \"\"b\"\"\",x\n\"c\nd\",y\n\"a, \"\"b\"\"\",y\n");
  EXPECT_THAT(data.schema->features[0].categories, ElementsAre("a, \"b\"", "c d"));
}

TEST(DelimitedTest, AMistakeIsRefusedWithItsLineAndCause) {
  EXPECT_THAT(Refusal(Changed(kClean, {{"green,", ""}})),
              HasSubstr("data:3: this row has 2 cells, but the header has 3"));
  EXPECT_THAT(Refusal(Changed(kClean, {{"green", "\"green"}})), HasSubstr("data:3: a quote"));
  EXPECT_THAT(Refusal(Changed(kClean, {{"-4", "four"}})),
              HasSubstr("data:5: 'four' in column 'length' is not a number"));
  EXPECT_THAT(Refusal(Changed(kClean, {{"colour", "length"}})), HasSubstr("two columns"));
  EXPECT_THAT(Refusal(Changed(kClean, {{"green", "gr\xFCn"}})), HasSubstr("is not UTF-8"));
  EXPECT_THAT(Refusal(Changed(kClean, {{"pear", "apple"}}), {.label = "kind"}),
              HasSubstr("nothing to learn"));
  EXPECT_THAT(Refusal(kClean, {.label = "kynd"}), HasSubstr("did you mean 'kind'"));
  EXPECT_THAT(Refusal(""), HasSubstr("empty"));
}

TEST(DelimitedTest, WhatCanBeReadInTwoWaysIsRefused) {
  EXPECT_THAT(Refusal("n\tm\tkind\n1,250\t1\ta\n2,500\t1\tb\n3\t2\ta\n"),
              HasSubstr("decimal mark"));
  EXPECT_THAT(Refusal("n;kind\n45.000;a\n72.500;b\n72.500;a\n"), HasSubstr("decimal mark"));
  EXPECT_THAT(Refusal("n,kind\n45.000,a\n950,b\n950,a\n"), HasSubstr("decimal mark"));
  EXPECT_THAT(Refusal(Counting("w", " g") + "2.5 kg,a\n"), HasSubstr("data:42: '2.5 kg'"));
  EXPECT_THAT(Refusal(Counting("p", "%") + "0.38,a\n"), HasSubstr("another unit"));
  EXPECT_THAT(Refusal("a\tsch\xF6n ist es\nb\tso ist es\n"), HasSubstr("is not UTF-8"));
  EXPECT_THAT(Refusal("day,kind\n01/02/2020,a\n03/04/2020,b\n03/04/2020,a\n"),
              HasSubstr("day or the month first"));
}

TEST(DelimitedTest, AFirstRowThatRecursIsLeftOutOnlyIfItIsClearlyAHeader) {
  const std::string lights = "red,stop\ngreen,go\namber,wait\n";
  EXPECT_THAT(Refusal(lights + lights + lights), HasSubstr("data:4: this row repeats line 1"));
  std::string late = lights;
  for (int i = 0; i < 100; ++i) late += "green,go\n";
  EXPECT_THAT(Refusal(late + lights), HasSubstr("data:104: this row repeats line 1"));
  const Reading joined = test::Read(std::string(kClean) + kClean);
  EXPECT_EQ(joined.data.size(), 8);
  EXPECT_THAT(joined.notes, Contains("left out: 1 repeat of the header"));
}

TEST(DelimitedTest, AFirstRowOfKnownCategoriesIsClassified) {
  const Dataset training = test::DatasetFrom("red,big,stop\ngreen,big,go\nred,small,stop\n");
  EXPECT_EQ(test::RowsFrom("Red,big\ngreen,small\n", training).size(), 2);
}

TEST(DelimitedTest, RowsToClassifyInAnotherEncodingAreRefused) {
  const Dataset training = test::DatasetFrom(Changed(kClean, {{"green", "grün"}}));
  EXPECT_THAT([&] { test::RowsFrom("length,colour\n2,gr\xFCn\n", training); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("is not UTF-8")));
}

TEST(DelimitedTest, DatesAreTheSameInEachSpelling) {
  for (const char* days :
       {"2020-02-01,a\n2020-04-13,b\n", "01/02/2020,a\n13/04/2020,b\n", "2/1/2020,a\n4/13/2020,b\n",
        "1.2.2020,a\n13.4.2020,b\n", "2/1/20,a\n4/13/20,b\n", "1 Feb 2020,a\n13 Apr 2020,b\n"}) {
    EXPECT_EQ(Spelt(test::DatasetFrom(std::string("day,kind\n") + days)),
              "day | kind\n2020-02-01 | a\n2020-04-13 | b\n");
  }
}

TEST(DelimitedTest, ReadsMonthsTimesOfDayAndDebtsInBrackets) {
  EXPECT_EQ(Spelt(test::DatasetFrom("t,kind\n10:00:49,a\n10:01,b\n")),
            "t | kind\n1970-01-01 10:00:49 | a\n1970-01-01 10:01 | b\n");
  EXPECT_EQ(
      Spelt(test::DatasetFrom("m,owed,t,kind\n2006-04,(7.5),6:00,a\n2006-05,2,18:00,b\n")),
      "m owed t | kind\n2006-04-01 -7.5 1970-01-01 06:00 | a\n2006-05-01 2 1970-01-01 18:00 | b\n");
}

TEST(DelimitedTest, AFileOfOneColumnMayHaveDecimalCommasAndQuotes) {
  const Dataset training = test::DatasetFrom("x,kind\n1,a\n2,b\n");
  EXPECT_EQ(Spelt(test::RowsFrom("x\n1,25\n2,5\n3\n", training)), "x | kind\n1.25\n2.5\n3\n");
  EXPECT_EQ(Spelt(test::RowsFrom("x\n10\n\"\"\n\"90\"\n", training)), "x | kind\n10\n?\n90\n");
  EXPECT_THAT([&] { test::RowsFrom("1,25\n2,5\n", training); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("may need a header")));
}

TEST(DelimitedTest, AStrayWordMayBeDeclaredMissingOrACategory) {
  const std::string text = Changed(kClean, {{"-4", "unknown"}});
  EXPECT_THAT(Spelt(test::Read(text, {.missing_words = {"unknown"}}).data),
              HasSubstr("? ? | pear"));
  const Reading reading =
      test::Read(text, {.columns = {{"length", CellColumn::Declared::kCategory}}});
  EXPECT_THAT(reading.data.schema->features[1].categories, Contains("unknown"));
}

TEST(DelimitedTest, NumbersWithAUnitAreNumbersAndAnotherUnitIsRefused) {
  const Dataset data = test::DatasetFrom(Counting("width", ".5 mm"));
  EXPECT_EQ(Spelt(data), Spelt(test::DatasetFrom(Counting("width", ".5"))));
  EXPECT_EQ(Spelt(test::RowsFrom("width\n3mm\n4\n", data)), "width | kind\n3\n4\n");
  EXPECT_THROW(test::RowsFrom("width\n3 cm\n", data), std::runtime_error);
}

TEST(DelimitedTest, IdentifiersAreLeftOutWithANote) {
  std::string text = "row,CustomerId,code,size,kind\n";
  for (int i = 1; i <= 40; ++i)
    text += fmt::format("{},{},K{}x,{},{}\n", i, i * 977, i * 31, i % 7, i % 2 == 0 ? "a" : "b");
  const Reading reading = test::Read(text);
  EXPECT_THAT(Spelt(reading.data), testing::StartsWith("size | kind\n"));
  for (const char* name : {"'row' is left out", "'CustomerId' is left out", "'code' is left out"})
    EXPECT_THAT(reading.notes, Contains(HasSubstr(name)));
}

TEST(DelimitedTest, LargeNumbersThatLieCloseTogetherStayApart) {
  EXPECT_EQ(Spelt(test::DatasetFrom("time,kind\n1700000001,a\n1700000003,b\n")),
            "time | kind\n1700000001 | a\n1700000003 | b\n");
}

TEST(DelimitedTest, LetterCaseTellsClassesApartOnlyWhereItLooksMeant) {
  const auto read = [](const std::string& first, const std::string& second) {
    return test::Read(fmt::format("x,label\n1,{0}\n2,{0}\n3,{1}\n3,other\n", first, second));
  };
  EXPECT_THAT(read("hid", "hId").classes, ElementsAre("hId", "hid", "other"));
  EXPECT_THAT(read("a", "A").classes, ElementsAre("A", "a", "other"));
  EXPECT_THAT(read("male", "MALE").classes, ElementsAre("male", "other"));
  EXPECT_THAT(read("male", "Male").notes, Contains(HasSubstr("'male' and 'Male' count as one")));
}

TEST(DelimitedTest, AClassWithOneRowIsPointedOut) {
  EXPECT_THAT(test::Read(Counting("width", "") + "5,bb\n").notes,
              Contains("the class 'bb' has only one row"));
}

TEST(DelimitedTest, LabelledLinesAreDocumentsWhateverQuotesAndTabsTheyHave) {
  const Dataset data = test::DatasetFrom(
      "ham\t\"see you at noon\nspam\twin a prize\tnow\nham\tnoon it is, see you\"\n");
  EXPECT_THAT(data.schema->label.categories, ElementsAre("ham", "spam"));
  EXPECT_THAT(data.labels, ElementsAre(0, 1, 0));
  EXPECT_TRUE(data.schema->features.empty());
  EXPECT_EQ(test::RowsFrom("see, you\nwin; now\n", data).size(), 2);
}

}  // namespace
}  // namespace lyceum::learning
