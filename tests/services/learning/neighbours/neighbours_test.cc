#include "services/core/simd.h"
#include "services/learning/neighbours/learners.h"
#include "services/learning/neighbours/point_set.h"
#include "tests/support/learners.h"

namespace lyceum::learning {
namespace {

// Whole numbers far from zero: every distance is exact, many are equal, and dot products would
// fail.
std::vector<float> Coordinates(size_t count, Random& random) {
  std::vector<float> coordinates(count);
  for (float& coordinate : coordinates)
    coordinate = static_cast<float>(1'000'000 + random.Below(6));
  return coordinates;
}

TEST(PointSetTest, AgreesWithSortingAllDistancesAtEveryWidth) {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    LimitSimd(static_cast<SimdWidth>(round % 3));
    const size_t size = 1 + random.Below(150);
    const size_t width = random.Below(20);
    const size_t query_count = 1 + random.Below(15);
    const size_t k = 1 + random.Below(std::min<size_t>(size, 12));
    const std::vector<float> points = Coordinates(size * width, random);
    const std::vector<float> queries = Coordinates(query_count * width, random);
    PointSet set(size, width);
    for (size_t i = 0; i < size; ++i) set.Set(i, std::span(points).subspan(i * width, width));
    std::vector<Neighbour> expected;
    for (size_t query = 0; query < query_count; ++query) {
      std::vector<Neighbour> all;
      for (uint32_t point = 0; point < size; ++point) {
        float sum = 0;
        for (size_t i = 0; i < width; ++i)
          sum += std::pow(points[point * width + i] - queries[query * width + i], 2.0F);
        all.push_back({sum, point});
      }
      std::ranges::sort(all);
      expected.insert(expected.end(), all.begin(), all.begin() + static_cast<ptrdiff_t>(k));
    }
    EXPECT_EQ(set.Nearest(queries.data(), query_count, k), expected);
  }
}

float ShareOfA(const std::string& rows, const OptionTexts& options) {
  const Dataset data = test::DatasetFrom("x,y\n0,a\n3,b\n5,b\n20,a\n", "y");
  return SharesOf(*Fit(NeighboursLearner(), data, options), test::RowsFrom(rows, data))(0, 0);
}

TEST(NeighboursTest, VotesEquallyOrByDistance) {
  EXPECT_FLOAT_EQ(ShareOfA("x\n1\n", {{"k", "3"}, {"weights", "equal"}}), 1.0F / 3);
  EXPECT_FLOAT_EQ(ShareOfA("x\n1\n", {{"k", "3"}}), 1 / (1 + 0.5F + 0.25F));
  EXPECT_FLOAT_EQ(ShareOfA("x\n1\n", {{"k", "99"}, {"weights", "equal"}}), 0.5F);
}

TEST(NeighboursTest, ARowAtNoDistanceOutvotesAllOthers) { EXPECT_EQ(ShareOfA("x\n3\n", {}), 0); }

TEST(NeighboursTest, ScalingKeepsAWideColumnFromDrowningANarrowOne) {
  const Dataset data = test::DatasetFrom("p,q,y\n0,100,a\n1,200,b\n0,900,a\n", "y");
  const Dataset row = test::RowsFrom("p,q\n0,190\n", data);
  EXPECT_EQ(SharesOf(*Fit(NeighboursLearner(), data, {{"k", "1"}}), row)(0, 0), 1);
  EXPECT_EQ(SharesOf(*Fit(NeighboursLearner(), data, {{"k", "1"}, {"scaling", "none"}}), row)(0, 0),
            0);
}

TEST(NeighboursTest, PredictsTheSameAloneInABatchAndAfterReloading) {
  const Dataset data = MixedTable(200, 1);
  const Dataset unseen = MixedTable(110, 2);
  const auto predictor = Fit(NeighboursLearner(), data);
  const auto reloaded = FromBytes(NeighboursLearner(), BytesOf(*predictor), *data.schema);
  EXPECT_TRUE(SharesOneByOne(*reloaded, unseen) == SharesOf(*predictor, unseen));
}

}  // namespace
}  // namespace lyceum::learning
