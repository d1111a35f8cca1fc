#include "services/learning/data/dataset.h"

#include <gmock/gmock.h>

namespace lyceum::learning {
namespace {

// Classes of 60, 30 and 1 rows.
Dataset Unbalanced() {
  Dataset data{.schema = std::make_shared<Schema>(Schema{
                   .label = {.kind = Column::Kind::kCategory, .categories = {"a", "b", "c"}}}),
               .values = Matrix(91, 0)};
  for (uint32_t row = 0; row < 90; ++row) data.labels.push_back(row % 3 == 0 ? 1 : 0);
  data.labels.push_back(2);
  return data;
}

std::vector<int> ClassSizes(const Dataset& data, const std::vector<uint32_t>& rows) {
  std::vector<int> sizes(3);
  for (const uint32_t label : data.Subset(rows).labels) ++sizes[label];
  return sizes;
}

TEST(DatasetTest, EachFoldHasItsShareOfEachClass) {
  const Dataset data = Unbalanced();
  const std::vector<uint32_t> folds = StratifiedFolds(data, 10, 1);
  for (uint32_t fold = 0; fold < 10; ++fold) {
    EXPECT_THAT(ClassSizes(data, SplitAt(folds, fold).held_out),
                testing::ElementsAre(6, 3, testing::Le(1)));
  }
  EXPECT_EQ(folds, StratifiedFolds(data, 10, 1));
  EXPECT_NE(folds, StratifiedFolds(data, 10, 2));
}

TEST(DatasetTest, HoldingOutKeepsARowOfEachClass) {
  const Dataset data = Unbalanced();
  EXPECT_THAT(ClassSizes(data, HoldOut(data, 0.2, 1).held_out), testing::ElementsAre(12, 6, 0));
  EXPECT_THAT(ClassSizes(data, HoldOut(data, 0.999, 1).kept), testing::ElementsAre(1, 1, 1));
}

TEST(ArchiveTest, RefusesASizeBeyondItsEndAndANumberThatIsNotFinite) {
  ArchiveWriter writer;
  writer.PutArray(std::vector<float>{1.5F, 2});
  EXPECT_THAT(ArchiveReader(writer.bytes()).GetArray<float>(), testing::ElementsAre(1.5F, 2));
  ArchiveReader cut_short(std::string_view(writer.bytes()).substr(0, 15));
  EXPECT_THAT(cut_short.GetArray<float>(), testing::IsEmpty());
  EXPECT_FALSE(cut_short.ok());
  writer.Put(std::nanf(""));
  ArchiveReader not_finite(writer.bytes());
  not_finite.GetArray<float>();
  EXPECT_TRUE(not_finite.ok());
  not_finite.Get<float>();
  EXPECT_FALSE(not_finite.ok());
}

}  // namespace
}  // namespace lyceum::learning
