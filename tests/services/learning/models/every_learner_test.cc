// What holds for each learner of the registry.
#include <gmock/gmock.h>
#include <zlib.h>

#include "services/learning/models/model_file.h"
#include "services/learning/models/registry.h"
#include "services/learning/models/training.h"
#include "tests/services/learning/models/fitting.h"

namespace lyceum::learning {
namespace {

using test::Must;
using test::Predictions;

class EveryLearnerTest : public testing::TestWithParam<size_t> {
 protected:
  const LearnerEntry& learner_ = Learners()[GetParam()];
  const std::string name_{learner_.description.name};
  const Dataset data_ = test::MixedDataFor(learner_);

  void ExpectToKnowTheTable(const Model& model) const {
    Context context;
    const Reading rows =
        Must(ReadTestData({"test", test::MixedTable(60)}, nullptr, model.schema, context));
    const Report report = Must(Evaluate(model, rows, "rows", context));
    EXPECT_GE(learner_.is_regression ? report.RSquared() : report.Accuracy(), 0.9);
  }
};

TEST_P(EveryLearnerTest, LearnsFromMixedColumnsWithGaps) {
  ExpectToKnowTheTable(test::Fit(name_, data_).model);
}

TEST_P(EveryLearnerTest, GivesTheSameFileAgainAndTheSamePredictionsFromIt) {
  const Model model = test::Fit(name_, data_).model;
  const std::string bytes = SaveModel(model);
  EXPECT_TRUE(bytes == SaveModel(test::Fit(name_, data_).model));
  const Model loaded = Must(LoadModel({"model", bytes}));
  EXPECT_EQ(Predictions(loaded, data_), Predictions(model, data_));
  EXPECT_TRUE(bytes == SaveModel(loaded));
}

// Users have files like these, so they are never made anew. Each is from `MixedTable(40)`.
TEST_P(EveryLearnerTest, OpensItsModelOfFormatOne) {
  const std::string bytes = test::Contents(
      fmt::format("{}/tests/services/learning/models/format1/{}.model", LYCEUM_SOURCE_DIR, name_));
  const Model model = Must(LoadModel({"model", bytes}));
  ExpectToKnowTheTable(model);
  EXPECT_TRUE(SaveModel(model) == bytes);
}

TEST_P(EveryLearnerTest, ARowsPredictionDoesNotDependOnTheOthers) {
  const Model model = test::Fit(name_, data_).model;
  std::vector<float> one_by_one;
  for (uint32_t row = 0; row < data_.size(); ++row)
    std::ranges::copy(Predictions(model, data_.Subset({&row, 1})), std::back_inserter(one_by_one));
  EXPECT_EQ(one_by_one, Predictions(model, data_));
}

TEST_P(EveryLearnerTest, PredictsForUnknownMissingAndExtremeValues) {
  const Model model = test::Fit(name_, data_).model;
  const Dataset odd = test::RowsFrom(
      "size,colour,day,remark,weight,kind\n?,?,?,?,?,?\n1e30,blue,9999-01-01,new words,-1e30,x\n",
      data_);
  EXPECT_EQ(Predictions(model, odd).size(), 2 * data_.schema->output_count());
}

TEST_P(EveryLearnerTest, CopesWithDegenerateTables) {
  for (const char* text :
       {"x,y\n1,0\n2,1\n", "x,y\n5,0\n5,1\n5,0\n", "x,z,y\n1e30,1e-30,0\n-1e30,0,1\n",
        "x,z,y\n1,a,0\n?,a,1\n?,?,1\n", "0\tof the\n1\t. , !\n"}) {
    const Dataset data =
        test::DatasetFrom(text, text[0] == 'x' ? "y" : "label", learner_.is_regression);
    for (const Dataset& part : {data, data.Subset(std::array{0U})}) {
      const Model model = Must(LoadModel({"model", SaveModel(test::Fit(name_, part).model)}));
      EXPECT_EQ(Predictions(model, data).size(), data.size() * data.schema->output_count()) << text;
    }
  }
}

TEST_P(EveryLearnerTest, WhenStoppedItHasAUsableModelOrNone) {
  for (const uint64_t work : {0, 1, 3}) {
    Context context({.work = work});
    const Fitted fitted = Must(Must(Method::Choose(name_)).Fit(data_, context));
    if (fitted.model.predictor == nullptr) {
      EXPECT_TRUE(context.stopped());
    } else {
      EXPECT_EQ(Predictions(Must(LoadModel({"model", SaveModel(fitted.model)})), data_),
                Predictions(fitted.model, data_));
    }
  }
}

// The checksum is put right, so that each loader's own checks are tested.
TEST_P(EveryLearnerTest, AChangedFileIsRefusedOrStillSafeToUse) {
  constexpr size_t kChecksumOffset = 20;
  constexpr size_t kBodyOffset = 32;
  const Dataset data =
      test::DatasetFrom("x,c,y\n1,a,0\n2,b,1\n3,b,1\n?,a,0\n", "y", learner_.is_regression);
  const OptionTexts small = name_ == "network" ? OptionTexts{{"layers", "2"}} : OptionTexts();
  Random random(GetParam());
  int refusals = 0;
  for (const Dataset& each : {data, data_}) {
    const std::string whole = SaveModel(test::Fit(name_, each, small).model);
    for (int round = 0; round < 300; ++round) {
      std::string bytes = whole;
      bytes[kBodyOffset + random.Below(bytes.size() - kBodyOffset)] ^= 1 << random.Below(8);
      const uint32_t checksum = crc32_z(0, reinterpret_cast<const Bytef*>(&bytes[kBodyOffset]),
                                        bytes.size() - kBodyOffset);
      std::memcpy(&bytes[kChecksumOffset], &checksum, sizeof checksum);
      const absl::StatusOr<Model> model = LoadModel({"model", bytes});
      refusals += model.ok() ? 0 : 1;
      if (!model.ok()) continue;
      Context context;
      const auto rows = ReadTestData({"test", each.has_words() ? test::MixedTable(5) : "1,a,0\n"},
                                     nullptr, model->schema, context);
      if (rows.ok()) Evaluate(*model, *rows, "rows", context).IgnoreError();
      model->predictor->Text(*model->schema);
    }
  }
  EXPECT_THAT(refusals, testing::AllOf(testing::Gt(30), testing::Lt(600)));
}

INSTANTIATE_TEST_SUITE_P(, EveryLearnerTest, testing::Range<size_t>(0, Learners().size()),
                         [](const testing::TestParamInfo<size_t>& each) {
                           return std::string(Learners()[each.param].description.name);
                         });

}  // namespace
}  // namespace lyceum::learning
