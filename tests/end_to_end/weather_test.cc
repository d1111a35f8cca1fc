#include "tests/support/both_ways.h"

namespace lyceum::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class WeatherTest : public BothWays {
 protected:
  // After training the model `m` on the example's spring.
  Finished Here(const std::string& script) {
    return Both("set -e; cd " + scratch_.path().native() + "; E=" + ExamplePath("weather") +
                "; lyceum weather train $E/spring.csv --station valley --out m >/dev/null; " +
                script);
  }
};

TEST_F(WeatherTest, AForecastGivesEachConditionAProbability) {
  const Finished forecast = Here(
      "lyceum weather forecast m $E/june.csv --at '2024-06-03 18:30' | awk '{ sum += $2 } END { "
      "printf \"%d %.2f\", NR, sum }'");
  EXPECT_EQ(forecast.out, "4 1.00");
  EXPECT_EQ(forecast.err, "Valley at 2024-06-04 00:00, as forecast at 2024-06-03 18:00\n");
}

TEST_F(WeatherTest, ScoresAreOnLaterHoursBesideTheSimpleRules) {
  // June's 240 hours and the last of May, without the six whose outcome is not in the file.
  EXPECT_THAT(Here("lyceum weather score m $E/june.csv").out,
              AllOf(HasSubstr("235 later hours, from 2024-05-31 23:00 to 2024-06-10 17:00"),
                    HasSubstr("\nsame as now "), HasSubstr("\nalways ")));
}

TEST_F(WeatherTest, ShuffledAndRepeatedRowsChangeNothing) {
  EXPECT_EQ(Here("(head -1 $E/spring.csv; tail -qn+2 $E/spring.csv $E/spring.csv | sort -t, -k4) |"
                 "lyceum weather train - --station Valley --out n >/dev/null; lyceum weather score "
                 "n $E/june.csv")
                .out,
            Here("lyceum weather score m $E/june.csv").out);
}

TEST_F(WeatherTest, AnUpdateIsInPlace) {
  const Finished finished = Here(
      "for i in 1 2; do lyceum weather update m $E/june.csv | grep 'new hour'; done; lyceum "
      "weather forecast m");
  EXPECT_THAT(finished.out,
              AllOf(HasSubstr("learnt 240 new hours"), HasSubstr("learnt 0 new hours")));
  EXPECT_THAT(finished.err, HasSubstr("as forecast at 2024-06-10 23:00"));
}

TEST_F(WeatherTest, AModelIsDescribed) {
  EXPECT_THAT(Here("lyceum model describe m").out,
              AllOf(HasSubstr("weather at Valley, 6 hours ahead"), HasSubstr("learner   linear")));
}

TEST_F(WeatherTest, AModelFileCanBeUploaded) {
  const std::string file =
      LYCEUM_SOURCE_DIR "/tests/services/applications/weather/format1/bayes.model";
  EXPECT_THAT(
      RunProgram({"bash", "-ec", "lyceum model upload " + file + " w; lyceum weather forecast w"},
                 server_.ClientVariables())
          .err,
      HasSubstr("Valley at 2024-06-01 05:00"));
}

TEST_F(WeatherTest, MistakesAreNamed) {
  for (const auto& [script, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"train $E/spring.csv --station Vally", "did you mean 'Valley'"},
           {"train $E/spring.csv", "say which station"},
           {"train $E/june.csv --station Valley --test $E/spring.csv",
            "has learnt until 2024-06-10 23:00"},
           {"train $E/june.csv --station Valley --learner regression", "choose a classifier"},
           {"forecast m --at '2024-05-20 12:00'", "cannot forecast from before"},
           {"forecast m --at '2024-07-20 12:00'", "has no reading"},
           {"update m <(head -2 $E/june.csv | sed s/2024/2042/)", ":2: '2042-06-01"},
           {"forecast m --at soon", "is not a time"}}) {
    const Finished finished = Here("lyceum weather " + script);
    EXPECT_EQ(finished.status, 2) << script;
    EXPECT_THAT(finished.err, HasSubstr(complaint));
  }
}

TEST_F(WeatherTest, TheExamplesOfTheHelpWork) {
  for (const std::string command : {"", "train", "forecast", "update", "score"})
    EXPECT_EQ(
        Here("lyceum weather " + command + " --help | sed '1,/^Example:/d' | bash -e >/dev/null")
            .status,
        0)
        << command;
}

}  // namespace
}  // namespace lyceum::test
