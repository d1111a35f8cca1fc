#include "services/applications/weather/readings.h"

#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace lyceum::weather {
namespace {

using test::Must;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

constexpr Hour kNewYear = 50 * 365 * 24 + 12 * 24;  // 2020, after twelve leap days.

absl::StatusOr<Readings> Read(const std::string& text, Readings known = {}, Use use = Use::kOnce) {
  std::vector<std::string> notes;
  Context context;
  return ReadReadings({"file", text}, std::move(known), notes, context, use);
}

std::string Bytes(const std::string& text) {
  learning::ArchiveWriter writer;
  Must(Read(text)).Save(writer);
  return writer.bytes();
}

constexpr const char* kClean =
    "time,station,condition,temperature,wind_direction,wind_speed\n"
    "2020-01-01 00:00,Bay,fog,1.5,90,3\n2020-01-01 00:00,Hill,clear,-2,0,0\n"
    "2020-01-13 14:00,Bay,rain,4,225,7\n";

TEST(Readings, AreSortedByStationAndHour) {
  const Readings readings = Must(Read(kClean));
  EXPECT_THAT(readings.conditions, ElementsAre("clear", "fog", "rain"));
  const Station& bay = readings.stations.at(0);
  EXPECT_THAT(bay.hours, ElementsAre(kNewYear, kNewYear + 12 * 24 + 14));
  EXPECT_THAT(learning::RowOf(bay.values, 1), ElementsAre(2, 225, 7, 4));
  EXPECT_EQ(Spell(bay.hours[1]), "2020-01-13 14:00");
}

TEST(Readings, AreTheSameHoweverTheFileIsSpelt) {
  for (const char* const text :
       {"Our readings\r\n\r\nStation;Wind Speed;Date;Time;Condition;Temperature;Wind direction\r\n"
        "Bay;7;13.1.2020;14:00;rain;4;SW\r\nHill;0;1.1.2020;0:00;clear;-2;N\r\nBay;3;1.1.2020;0:00;"
        "fog;1,5;East\r\n",
        "date,hour,year,city,weather,temperature,wind_direction,wind_speed\n"
        "1/13/2020,14,2020,Bay,rain,4,225,7\n1/1/2020,0,2020,Bay,fog,1.5,90,3\n1/1/"
        "2020,0,2020,Hill,clear,-2,0,0\n1/1/2020,0,2020,hill,clear,-2,0,0\n",
        "time,station,condition,temperature,wind_direction,wind_speed\n2020-01-01T01:00:00+01:00,"
        "Bay,fog,1.5,90,3\n"
        "2020-01-01T00:00:00Z,Hill,clear,-2,0,0\n2020-01-13T14:00:00Z,Bay,rain,4,225,7\n"})
    EXPECT_EQ(Bytes(text), Bytes(kClean)) << text;
}

TEST(Readings, HaveTimesAsSpreadsheetsWriteThem) {
  const auto hour_of = [](const std::string& header, const std::string& cells) {
    return Must(Read(header + "\tcondition\n" + cells + "\tfog\n")).stations.at(0).hours.at(0);
  };
  constexpr Hour kExpected = kNewYear + 12 * 24 + 16;
  for (const char* const time :
       {"13.01.20 16:00", "13-Jan-20 16:00", "Jan 13, 2020 4:00 PM", "1/13/2020, 4:00:00 PM",
        "1/13/20 4:00\u202fPM", "Monday, January 13, 2020 16:00", "2020-01-13T16:00Z",
        "2020-01-13 17:00+01:00", "2020-01-13 16:00:00 UTC", "43843.66667", "43843,66667"})
    EXPECT_EQ(hour_of("time", time), kExpected) << time;
  for (const char* const cells :
       {"13-Jan-20\t16:00", "2020-01-13 00:00:00\t16:00", "43843\t0.666667", "13.01.20\t16"})
    EXPECT_EQ(hour_of("date\ttime", cells), kExpected) << cells;
  EXPECT_EQ(hour_of("date\ttime", "2019-12-31\t24:00"), kNewYear);
}

TEST(Readings, KeepAMeasureThatIsMostlyMarkedAsMissing) {
  const Readings readings =
      Must(Read("time,condition,gust\n2020-01-01 00:00,fog,M\n2020-01-01 01:00,fog,-\n"
                "2020-01-01 02:00,fog,9\n"));
  EXPECT_EQ(readings.columns.back(), "gust");
}

TEST(Readings, CountFromTheNextFullHourWhereTheLatestValueWins) {
  const Readings readings =
      Must(Read("time,condition,pressure\n2020-01-01 00:53,rain,\n2020-01-01 "
                "00:10,fog,990\n2020-01-01 09:00,,-9999\n"));
  const Station& station = readings.stations.at(0);
  EXPECT_THAT(station.hours, ElementsAre(kNewYear + 1, kNewYear + 9));
  EXPECT_THAT(learning::RowOf(station.values, 0), ElementsAre(1, IsNan(), IsNan(), 990));
  EXPECT_THAT(station.Value(3, kNewYear, 3), IsNan());
  EXPECT_EQ(station.Value(3, kNewYear + 4, 3), 990);
  EXPECT_THAT(station.Value(3, kNewYear + 9, 3), IsNan());
}

TEST(Readings, WithoutConditionsAreWetOrDry) {
  const Readings readings = Must(Read("time,precip\n2020-01-01 00:00,0.2\n2020-01-01 01:00,0\n"));
  EXPECT_THAT(readings.conditions, ElementsAre("dry", "wet"));
  EXPECT_EQ(readings.stations.at(0).Value(kCondition, kNewYear), 1);
}

std::string Rows(Hour first, Hour count) {
  std::string rows;
  for (Hour hour = first; hour < first + count; ++hour) rows += Spell(hour) + ",fog\n";
  return rows;
}

TEST(Readings, WithAMistypedDateAreRefusedWithItsLine) {
  for (const std::string date : {"2202-01-03", "1020-01-03", "2021-01-03", "2020-10-03"}) {
    const std::string text =
        "time,condition\n" + Rows(kNewYear, 50) + date + " 02:00,fog\n" + Rows(kNewYear + 51, 50);
    EXPECT_THAT(MessageOf(Read(text).status()), HasSubstr("file:52: '" + date));
  }
}

TEST(Readings, ThatAModelKeepsMustFollowItsOwn) {
  constexpr Hour kYear = 365 * 24;
  const Readings known = Must(Read("time,condition\n" + Rows(kNewYear, 100)));
  const auto add = [&](Hour first, Hour count, Use use) {
    return Read("time,condition\n" + Rows(kNewYear + first, count), known, use).status();
  };
  EXPECT_THAT(MessageOf(add(kYear, 1, Use::kKept)), HasSubstr("end at 2020-01-05 03:00"));
  EXPECT_THAT(MessageOf(add(180 * kYear, 500, Use::kKept)), HasSubstr("file:2: "));
  EXPECT_TRUE(add(kYear, 1, Use::kOnce).ok());
  EXPECT_TRUE(add(kYear, 100, Use::kKept).ok());
  EXPECT_TRUE(add(kYear / 12, 1, Use::kKept).ok());
}

TEST(Readings, MayPauseForYears) {
  EXPECT_TRUE(Read("time,condition\n" + Rows(0, 100) + Rows(90'000, 1000)).ok());
}

TEST(Readings, AreRefusedWithTheCause) {
  for (const auto& [text, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"condition,heat\nfog,1\nrain,2\n", "a column 'time'"},
           {"time,heat\n2020-01-01 00:00,1\n", "a column 'condition'"},
           {"time,condition\n2020-01-01 00:00,fog\nnoon,fog\n", "file:3: 'noon'"},
           {"time,condition\n00:00,fog\n01:00,fog\n", "is not a time like"},
           {"time,condition\n01/02/2020 00:00,fog\n", "the day or the month first"},
           {"time,condition,heat\n2020-01-01,fog,1\n2020-01-02,fog,2\n2020-01-03,fog,hot\n",
            "file:4: 'hot'"}})
    EXPECT_THAT(MessageOf(Read(text).status()), HasSubstr(complaint));
  const Readings known = Must(Read(kClean));
  EXPECT_THAT(MessageOf(Read("time,station,condition\n2021-01-01 00:00,Bay,fog\n", known).status()),
              HasSubstr("lacks the model's column"));
  EXPECT_THAT(
      MessageOf(Read("time,station,condition\n2021-01-01 00:00,Moor,fog\n", known).status()),
      HasSubstr("'Moor'"));
}

}  // namespace
}  // namespace lyceum::weather
