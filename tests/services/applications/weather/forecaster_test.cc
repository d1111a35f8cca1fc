#include "services/applications/weather/forecaster.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "services/core/file_frame.h"
#include "services/core/random.h"
#include "tests/support/scratch.h"

namespace lyceum::weather {
namespace {

using test::Must;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

// East has the condition that West had six hours before. From hour `turn` on, all is different.
// Some rows are missing.
std::string Log(Hour first, Hour end, Hour turn = 1'000'000) {
  constexpr std::array kConditions = {"clear", "clear", "fog", "rain"};
  std::string text = "time,station,condition,temperature,wind_direction,wind_speed\n";
  for (Hour hour = first; hour < end; ++hour) {
    const uint64_t shift = hour < turn ? 0 : 77'777;
    for (const auto& [station, lag] : {std::pair("West", 0), std::pair("East", 6)}) {
      Random random(shift + 100 * hour + lag);
      if (hour % 50 == 7 + lag) continue;
      text += fmt::format("{},{},{},{},{},{}\n", Spell(hour), station,
                          kConditions[Random(shift + hour - lag).Below(4)],
                          shift + random.Below(30), random.Below(360), random.Below(10));
    }
  }
  return text;
}

class ForecasterTest : public testing::Test {
 protected:
  Readings Read(const std::string& text, const Readings& known = {}) {
    return Must(ReadReadings({"file", text}, known, notes_, context_));
  }
  // By way of its file.
  Forecaster Trained(const std::string& text, Settings settings = {}) {
    settings.station = "east";
    return Must(Load({"model", Save(Must(Train(Read(text), settings, context_)))}));
  }
  Forecaster Updated(const Forecaster& old, const std::string& text) {
    return Must(Load({"model", Save(Must(Update(old, Read(text, old.recent), context_)))}));
  }
  std::vector<float> Chances(const Forecaster& model, const std::string& text,
                             std::optional<Hour> at = {}) {
    return Must(Predict(model, Read(text, model.recent), at, context_)).probabilities;
  }
  Scores Scored(const Forecaster& model, const std::string& text) {
    return Must(Score(model, Read(text, model.recent), context_)).value_or(Scores());
  }

  std::vector<std::string> notes_;
  Context context_;
};

TEST_F(ForecasterTest, LearnersFindTheStationUpwind) {
  for (const char* const learner : {"bayes", "linear", "tree", "forest"}) {
    const Scores scores = Scored(Trained(Log(0, 2000), {.learner = learner}), Log(2000, 2600));
    EXPECT_GT(scores.accuracy, 0.9) << learner;
    EXPECT_NEAR(scores.same_as_now, 0.375, 0.06);  // Of two independent draws.
    EXPECT_EQ(scores.commonest, "clear");
    EXPECT_NEAR(scores.commonest_accuracy, 0.5, 0.06);
    EXPECT_NEAR(scores.commonest_log_loss, 1.5 * std::log(2), 0.06);
  }
}

TEST_F(ForecasterTest, NothingPredictsWhatHasNotBeenSeenYet) {
  // At 12 hours, West has not had the condition yet either.
  for (const char* const learner : {"bayes", "linear", "forest"}) {
    const Settings settings{.station = "East", .hours_ahead = 12, .learner = learner};
    const Scores scores =
        Must(ScoreOnLastFifth(Read(Log(0, 2000)), settings, context_)).value_or(Scores());
    EXPECT_GT(scores.first, 1590);
    EXPECT_LT(scores.accuracy, 0.58) << learner;
  }
}

TEST_F(ForecasterTest, LaterReadingsDoNotChangeAForecast) {
  for (const char* const learner : {"bayes", "linear"}) {
    for (const uint32_t ahead : {1, 12, 24, 30}) {
      const Forecaster model = Trained(Log(0, 400), {.hours_ahead = ahead, .learner = learner});
      for (const Hour at : {400, 407, 413, 450})
        EXPECT_EQ(Chances(model, Log(400, 500), at), Chances(model, Log(400, 500, at + 1), at))
            << learner << ahead << " " << at;
    }
  }
}

TEST_F(ForecasterTest, AModelSaysNothingOfHoursThatItHasLearnt) {
  const Forecaster model = Trained(Log(0, 400));
  EXPECT_EQ(ReasonOf(Predict(model, model.recent, 398, context_).status()), "SEEN_THE_FUTURE");
  EXPECT_EQ(Scored(model, Log(0, 400)).hours, 0);
  EXPECT_EQ(Scored(model, Log(0, 500)).first, 399);
}

TEST_F(ForecasterTest, WhatAModelRemembersStandsInForOldReadings) {
  for (const char* const learner : {"bayes", "linear"}) {
    const Forecaster model = Trained(Log(0, 900), {.learner = learner});
    EXPECT_EQ(Chances(model, Log(900, 901)), Chances(model, Log(0, 901))) << learner;
  }
}

TEST_F(ForecasterTest, UpdatesCountEachHourOnce) {
  const Forecaster start = Trained(Log(0, 400), {.learner = "bayes"});
  Forecaster stepwise = Updated(start, Log(300, 401));
  for (Hour hour = 401; hour < 430; ++hour) stepwise = Updated(stepwise, Log(hour - 1, hour + 1));
  EXPECT_TRUE(Save(stepwise) == Save(Updated(start, Log(400, 430))));
  EXPECT_TRUE(Save(stepwise) == Save(Updated(stepwise, Log(0, 430))));
  EXPECT_EQ(stepwise.condition_hours, Trained(Log(0, 430)).condition_hours);
}

TEST_F(ForecasterTest, AnUpdateGivesWhatTrainingOnAllGivesIfThereAreNoBuckets) {
  const auto log = [](Hour first, Hour end) {
    std::string text = "time,station,condition\n";
    for (Hour hour = first; hour < end; ++hour)
      text +=
          fmt::format("{},East,{}\n", Spell(hour), "abz"[Random(hour).Below(hour < 100 ? 2 : 3)]);
    return text;
  };
  for (const char* const learner : {"", "bayes", "tree"}) {
    const Settings pure{.learner = learner, .is_untempered = true};
    const std::vector<float> chances =
        Chances(Updated(Trained(log(0, 100), pure), log(100, 600)), log(600, 601));
    EXPECT_EQ(chances.size(), 3);
    EXPECT_THAT(chances,
                Pointwise(FloatNear(1e-6), Chances(Trained(log(0, 600), pure), log(600, 601))))
        << learner;
  }
}

// Rare showers, and many measures that all say the same about them.
TEST_F(ForecasterTest, TheDefaultBeatsAConstantForecastOfRareRain) {
  std::string text = "time,precipitation,a,b,c,d,e,f\n";
  Random random(1);
  double damp = 0;
  for (Hour hour = 0; hour < 4000; ++hour) {
    damp = 0.95 * damp + (random.Below(201) - 100.0) / 200;
    text += fmt::format("{},{}", Spell(hour), damp > 0.8 && random.Below(3) == 0 ? 1 : 0);
    for (int i = 0; i < 6; ++i) text += fmt::format(",{:.2f}", damp + random.Below(10) / 100.0);
    text += "\n";
  }
  const Scores scores = Must(ScoreOnLastFifth(Read(text), {}, context_)).value_or(Scores());
  EXPECT_LT(scores.log_loss, scores.commonest_log_loss);
  EXPECT_GT(scores.accuracy, scores.commonest_accuracy - 0.005);
  EXPECT_GT(scores.accuracy, scores.same_as_now);
}

TEST_F(ForecasterTest, AModelWithoutItsOldReadingsIsNotUpdated) {
  Forecaster model = Trained(Log(0, 400));
  model.recent = model.recent.Between(100, 400);
  EXPECT_EQ(ReasonOf(Update(model, model.recent, context_).status()), "CANNOT_UPDATE");
}

TEST_F(ForecasterTest, AHugeMLeavesEachConditionItsShare) {
  const Forecaster model = Trained(
      Log(0, 3000), {.learner = "bayes", .options = {{"m", "100000000"}}, .is_untempered = true});
  EXPECT_THAT(Chances(model, Log(3000, 3001)), Pointwise(FloatNear(0.03), {0.5, 0.25, 0.25}));
}

TEST_F(ForecasterTest, WindIsBinnedByDirectionAndSpeedTogether) {
  std::string text = "time,condition,wind_direction,wind_speed\n";
  Hour hour = 0;
  for (const char* const wind : {"90,1", "270,2", "350,5", "10,6", "0,8", "225,9"})
    text += fmt::format("{},fog,{}\n", Spell(hour++), wind);
  const Readings readings = Read(text);
  const auto rows =
      Features({}, 5, readings).RowsAt(readings.stations[0].hours, readings, 1, context_);
  const auto wind =
      std::ranges::find(rows.schema->features, "the station wind", &learning::Column::name);
  ASSERT_NE(wind, rows.schema->features.end());
  std::vector<std::string> bins;
  for (const float value : rows.values.col(wind - rows.schema->features.begin()))
    bins.push_back(wind->Spell(value));
  EXPECT_THAT(bins, testing::ElementsAre("light", "light", "moderate N", "moderate N", "strong N",
                                         "strong SW"));
}

TEST_F(ForecasterTest, AModelWithAnyByteChangedIsRefusedOrWorks) {
  const FileFrame frame{.magic = "LYCEUM WEATHER\r\n", .format = 1};
  const SourceText file{"model", Save(Trained(Log(0, 20), {.learner = "bayes"}))};
  const std::string body(Must(frame.BodyOf(file)));
  size_t refused = 0;
  for (size_t i = 0; i < body.find("LYCEUM MODEL"); ++i) {
    std::string changed = body;
    changed[i] = static_cast<char>(changed[i] ^ (1 << Random(i).Below(8)));
    const absl::StatusOr<Forecaster> model = Load({"model", frame.Around(changed)});
    refused += model.ok() ? 0 : 1;
    if (!model.ok()) continue;
    EXPECT_TRUE(Predict(*model, model->recent, {}, context_).ok()) << i;
  }
  EXPECT_GT(refused, 100);
}

TEST_F(ForecasterTest, ModelsOfFormat1StillForecast) {
  const std::string folder = LYCEUM_SOURCE_DIR "/tests/services/applications/weather/format1/";
  const std::string june = test::Contents(test::ExamplePath("weather/june.csv"));
  // As the release that wrote them scored them.
  for (const auto& [name, log_loss] :
       {std::pair("bayes.model", 0.4148), std::pair("linear.model", 0.5280)})
    EXPECT_NEAR(Scored(Must(Load({name, test::Contents(folder + name)})), june).log_loss, log_loss,
                1e-3);
  EXPECT_THAT(MessageOf(Load({"file", june}).status()), HasSubstr("not a weather model"));
}

}  // namespace
}  // namespace lyceum::weather
