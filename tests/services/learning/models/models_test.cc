#include <gmock/gmock.h>

#include <numeric>

#include "services/learning/models/cross_validation.h"
#include "services/learning/models/explanation.h"
#include "services/learning/models/model_file.h"
#include "services/learning/models/training.h"
#include "tests/services/learning/models/fitting.h"

namespace lyceum::learning {
namespace {

using test::Must;
using testing::HasSubstr;

// The labels are noise if `class_of` ignores the point.
Dataset Points(int count, int dimensions, const std::function<bool(std::span<double>)>& class_of) {
  std::string text;
  for (int i = 0; i < dimensions; ++i) text += fmt::format("x{},", i);
  text += "class\n";
  Random random(7);
  std::vector<double> point(dimensions);
  for (int row = 0; row < count; ++row) {
    for (double& value : point) {
      value = static_cast<double>(random.Below(2001)) / 1000 - 1;
      text += fmt::format("{:.3f},", value);
    }
    text += class_of(point) ? "yes\n" : "no\n";
  }
  return test::DatasetFrom(text);
}

TEST(ReportTest, HasTheFiguresOfATwoByTwoTableWorkedByHand) {
  // Actual a: 20 taken for a and 5 for b. Actual b: 10 taken for a and 15 for b.
  Dataset data;
  Report report({"a", "b"}, "rows");
  for (int row = 0; row < 50; ++row) {
    data.labels.push_back(row < 25 ? 0 : 1);
    const float for_a = row < 20 || row >= 40 ? 0.75F : 0.25F;
    report.Add(data, row, std::array{for_a, 1 - for_a});
  }
  EXPECT_DOUBLE_EQ(report.Accuracy(), 0.7);
  EXPECT_NEAR(report.Kappa(), 0.4, 1e-12);
  EXPECT_NEAR(report.LogLoss(), -0.7 * std::log(0.75) - 0.3 * std::log(0.25), 1e-12);
  const Report::ClassFigures a = report.ByClass()[0];
  EXPECT_DOUBLE_EQ(a.precision, 20.0 / 30);
  EXPECT_DOUBLE_EQ(a.recall, 0.8);
  EXPECT_DOUBLE_EQ(a.f1, 40.0 / 55);
  EXPECT_EQ(report.confusion().at({1, 0}), 10);
}

TEST(ReportTest, AClassThatTheModelLacksIsWrongAndKeepsTheLossFinite) {
  Report report({"a", "b", "new"}, "rows");
  report.Add({.labels = {2}}, 0, std::array{0.5F, 0.5F});
  EXPECT_EQ(report.Accuracy(), 0);
  EXPECT_NEAR(report.LogLoss(), 34.5388, 1e-4);
}

TEST(ReportTest, HasTheFiguresOfARegressionWorkedByHand) {
  const Dataset data{.targets = {1, 2, 6}};
  Report report({}, "rows");
  for (size_t row = 0; row < 3; ++row) report.Add(data, row, std::array{row + 2.0F});
  EXPECT_DOUBLE_EQ(report.RootMeanSquaredError(), std::sqrt(2));
  EXPECT_DOUBLE_EQ(report.MeanAbsoluteError(), 4.0 / 3);
  EXPECT_DOUBLE_EQ(report.RSquared(), 1 - 6.0 / 14);
}

TEST(TrainingTest, AReportOnNoiseIsNearChanceThoughTheModelKnowsItsRows) {
  Random coin(3);
  const Reading noise{.data = Points(400, 4, [&](auto) { return coin.Below(2) == 0; }),
                      .classes = {"no", "yes"}};
  for (const char* learner : {"forest", "knn", "auto"}) {
    const Method method =
        Must(Method::Choose(learner, learner[0] == 'k' ? OptionTexts{{"k", "1"}} : OptionTexts()));
    Context context;
    const Fitted fitted = Must(method.Fit(noise.data, context));
    const Report report = Must(ReportOn(fitted, method, noise, {}, context));
    EXPECT_EQ(report.rows(), 400);
    EXPECT_NEAR(report.Accuracy(), 0.5, 0.1) << learner;
    if (learner[0] == 'a') continue;
    EXPECT_GT(Must(Evaluate(fitted.model, noise, "", context)).Accuracy(), 0.99);
  }
}

TEST(TrainingTest, AfterALimitTheReportSaysThatItIsOnTrainingRows) {
  const Reading rows{.data = test::DatasetFrom(test::kPlayTennis), .classes = {"No", "Yes"}};
  const Method method = Must(Method::Choose("network"));
  Context context({.work = 2});
  const Fitted fitted = Must(method.Fit(rows.data, context));
  EXPECT_THAT(Must(ReportOn(fitted, method, rows, {}, context)).Gist(),
              HasSubstr("14 training rows"));
}

TEST(CrossValidationTest, LeavingOneOutMissesOnlyTheRowWhoseNeighbourDiffers) {
  const Dataset data = test::DatasetFrom("x,class\n1,a\n2,a\n5,b\n10,b\n11,b\n");
  const Method method = Must(Method::Choose("knn", {{"k", "1"}}));
  CrossValidation validation(method, data, 5, 0);
  Context context;
  while (validation.has_folds_left()) ASSERT_TRUE(validation.RunFold(context).ok());
  using enum Trial::Mark;
  EXPECT_THAT(validation.trial().marks,
              testing::ElementsAre(kRight, kRight, kWrong, kRight, kRight));
  EXPECT_THAT(validation.fold_scores(), testing::UnorderedElementsAre(1, 1, 1, 1, 0));
}

TEST(AutomaticTest, KeepsTheForestUnlessAnotherIsClearlyBetter) {
  const auto chosen_for = [](const Dataset& data) {
    return test::Fit("auto", data).model.learner->description.name;
  };
  const auto is_in_box = [](std::span<double> x) { return std::abs(x[0]) < 0.7 && x[1] > -0.4; };
  const auto is_above_plane = [](std::span<double> x) {
    return std::reduce(x.begin(), x.end()) > 0;
  };
  EXPECT_EQ(chosen_for(Points(400, 8, is_in_box)), "forest");
  EXPECT_NE(chosen_for(Points(400, 8, is_above_plane)), "forest");
  EXPECT_EQ(chosen_for(test::DatasetFrom("ham\tsee you soon\nspam\twin a prize\n")), "text");
}

TEST(ModelFileTest, SaysWhatIsWrongWithAFile) {
  const std::string whole =
      SaveModel(test::Fit("tree", test::DatasetFrom(test::kPlayTennis)).model);
  const auto refusal = [](const std::string& bytes) {
    return MessageOf(LoadModel({"m", bytes}).status());
  };
  for (size_t size = 0; size < whole.size(); ++size) ASSERT_NE(refusal(whole.substr(0, size)), "");
  EXPECT_THAT(refusal(test::kPlayTennis), HasSubstr("it is not a model"));
  EXPECT_THAT(refusal(whole + "x"), HasSubstr(fmt::format("should have {} bytes", whole.size())));
  EXPECT_THAT(refusal(std::string(whole).replace(16, 1, "\x02")), HasSubstr("has format 2"));
  EXPECT_THAT(refusal(std::string(whole).replace(100, 2, "!!")), HasSubstr("checksum"));
}

TEST(ExplanationTest, ThePathStopsAtTheDeepestConfidentLevel) {
  const std::vector<std::string> classes = {"comp/sys/mac", "comp/sys/pc", "comp/os", "misc"};
  const std::array probabilities = {0.25F, 0.25F, 0.125F, 0.375F};
  const auto last = [&](double confidence) {
    const auto path = ConfidentPath(Hierarchy(classes), probabilities, confidence);
    return path.empty() ? "" : fmt::format("{} {}", path.back().path, path.back().probability);
  };
  EXPECT_EQ(last(0.3), "misc 0.375");
  EXPECT_EQ(last(0.5), "comp/sys 0.5");
  EXPECT_EQ(last(0.6), "comp 0.625");
  EXPECT_EQ(last(0.7), "");
}

}  // namespace
}  // namespace lyceum::learning
