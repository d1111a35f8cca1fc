#include <gmock/gmock.h>

#include "services/core/random.h"
#include "services/learning/input/named_rows.h"
#include "tests/services/learning/input/spelling.h"

namespace lyceum::learning {
namespace {

using test::Refusal;
using test::Spelt;
using testing::HasSubstr;
using std::string_literals::operator""s;

constexpr const char* kArff = R"(% A comment
@RELATION 'the weather'
@attribute 'wind speed' NUMERIC
@Attribute day date "yyyy-MM-dd"
@attribute sky {clear, 'partly cloudy'}
@attribute play {yes,no}

@data
1.5, 2020-02-01, 'partly cloudy', no % Another
?,"2020-04-13",?,yes
{1 2020-04-14, 3 no}
)";

TEST(ArffTest, ReadsDenseAndSparseRowsWhereAnOmittedValueIsZeroOrTheFirst) {
  EXPECT_EQ(Spelt(test::DatasetFrom(kArff)),
            "day sky wind speed | play\n"
            "2020-02-01 partly cloudy 1.5 | no\n"
            "2020-04-13 ? ? | yes\n"
            "2020-04-14 clear 0 | no\n");
}

TEST(ArffTest, RefusesRowsThatBreakTheirDeclarations) {
  EXPECT_THAT(Refusal(kArff + "1,2020-01-01,foggy,no\n"s), HasSubstr("data:12:"));
  EXPECT_THAT(Refusal(kArff + "fast,2020-01-01,clear,no\n"s), HasSubstr("data:12:"));
  EXPECT_THAT(Refusal(kArff + "1,2020-01-01\n"s), HasSubstr("data:12:"));
  EXPECT_THAT(Refusal(kArff + "{4 no}\n"s), HasSubstr("data:12:"));
}

const SourceText idx_labels{"labels", "\0\0\x08\x01\0\0\0\x02\x07\x03"s};
const std::string idx_images = "\0\0\x08\x03\0\0\0\x02\0\0\0\x01\0\0\0\x02\x01\x02\xFF\x04"s;

TEST(IdxTest, ReadsImagesWithTheLabelsOfASecondFile) {
  EXPECT_EQ(Spelt(test::Read(idx_images, {.labels = &idx_labels}).data),
            "p0 p1 | label\n1 2 | 7\n255 4 | 3\n");
  EXPECT_THAT(Refusal(idx_images), HasSubstr("--labels"));
  EXPECT_THAT(Refusal(idx_images + "x", {.labels = &idx_labels}), HasSubstr("promises 4 bytes"));
  EXPECT_THAT(Refusal("\0\0\x08\x02\xFF\xFF\xFF\xFF\0\0\0\x02"s, {.labels = &idx_labels}),
              HasSubstr("more than"));
}

TEST(NamedRowsTest, AColumnLeftOutIsMissingAndAnUnknownOneIsRefused) {
  const auto schema = test::DatasetFrom(test::kPlayTennis).schema;
  Context context;
  const auto table_of = [&](const NamedRow& row) {
    return TableOfNamedRows(std::span(&row, 1), *schema, context);
  };
  const Reading rows =
      test::Must(ReadRows(test::Must(table_of({{"wind", " strong"}, {"Outlook", "Rain"}})), schema,
                          Purpose::kPredict, context));
  EXPECT_THAT(Spelt(rows.data), testing::EndsWith("\n? Rain ? Strong\n"));
  EXPECT_THAT(MessageOf(table_of({{"Wnd", "Weak"}}).status()), HasSubstr("did you mean 'Wind'"));
  EXPECT_THAT(MessageOf(table_of({{"wind", "Weak"}, {"WIND", "Weak"}}).status()),
              HasSubstr("twice"));
}

TEST(DamagedInputTest, IsRefusedOrReadIntoAWellFormedDataset) {
  const std::string bytes = ",;\t\n\"'{}%@?-.0e \xFF\0"s;
  Random random(1);
  for (const std::string& whole :
       {std::string(kArff), std::string(test::kPlayTennis), idx_images}) {
    for (int round = 0; round < 400; ++round) {
      std::string text = whole;
      for (int i = 0; i < 3; ++i)
        text[random.Below(text.size())] = bytes[random.Below(bytes.size())];
      const auto reading =
          test::TryToRead(text, {.labels = whole == idx_images ? &idx_labels : nullptr});
      if (!reading.ok()) {
        ASSERT_TRUE(absl::IsInvalidArgument(reading.status())) << text;
        continue;
      }
      const Dataset& data = reading->data;
      ASSERT_EQ(data.labels.size(), data.size()) << text;
      ASSERT_EQ(data.values.cols(), data.schema->features.size()) << text;
      ASSERT_LT(std::ranges::max(data.labels), data.schema->class_count()) << text;
    }
  }
}

}  // namespace
}  // namespace lyceum::learning
