#include "services/applications/weather/columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "absl/strings/str_replace.h"
#include "services/applications/weather/readings.h"
#include "services/core/jagged_array.h"
#include "services/core/text.h"
#include "services/learning/input/units.h"

namespace lyceum::weather {
namespace {

using learning::CellColumn;
using learning::Table;
using Names = std::initializer_list<std::string_view>;

// Hands out each column once.
class Finder {
 public:
  explicit Finder(const Table& table) {
    for (const CellColumn& column : table.columns) left_.push_back(PlainName(column.name));
  }

  // An earlier name is preferred. One that ends with a star may have anything after it.
  std::optional<size_t> Take(Names names) {
    for (const std::string_view name : names) {
      const auto found = std::ranges::find_if(left_, [&](const std::string& own) {
        return name.ends_with('*') ? own.starts_with(name.substr(0, name.size() - 1)) : own == name;
      });
      if (found == left_.end()) continue;
      found->clear();
      return found - left_.begin();
    }
    return std::nullopt;
  }

  bool IsLeft(size_t column) const { return !left_[column].empty(); }

 private:
  std::vector<std::string> left_;
};

bool IsNoReading(std::string_view cell) {
  return learning::IsMissing(cell) || cell == "M" || cell == "-";
}

std::optional<double> AnyNumber(std::string_view cell) {
  const std::optional<double> number = learning::ParseNumber(cell, learning::DecimalMark::kPoint);
  return number ? number : learning::ParseNumber(cell, learning::DecimalMark::kComma);
}

bool HoldsNumbers(const CellColumn& cells) {
  constexpr size_t kEnough = 200;
  size_t seen = 0;
  size_t numbers = 0;
  for (size_t row = 0; row < cells.size() && seen < kEnough; ++row) {
    if (IsNoReading(cells[row])) continue;
    ++seen;
    numbers += AnyNumber(cells[row]) ? 1 : 0;
  }
  return 2 * numbers > seen;
}

absl::Status FindTimes(const Table& table, Finder& finder, Columns& columns) {
  const std::optional<size_t> date = finder.Take(
      {"datetime*", "date time*", "timestamp*", "time hour", "date", "date *", "valid", "dt iso"});
  const std::optional<size_t> time = finder.Take({"time", "time *"});
  const std::optional<size_t> hour = finder.Take({"hour"});
  if (!date && !time)
    return table.Error(
        "it needs a header with a column 'time', which has times like 2020-04-13 14:00");
  const bool time_has_date =
      time && table.columns[*time][0].find_first_of("-/.") != std::string_view::npos &&
      !AnyNumber(table.columns[*time][0]);
  columns.time = date && !time_has_date ? *date : time.value_or(0);
  columns.time_of_day = time && time != columns.time ? time : hour;
  return absl::OkStatus();
}

// A fraction is written with few digits, and must not pass for a moment after the full hour.
double ToMinute(double days) {
  constexpr double kMinutes = 24 * 60;
  return std::round(days * kMinutes) / kMinutes;
}

// A spreadsheet's cell without a format counts the days from 30 December 1899.
std::optional<double> SerialDate(std::string_view cell) {
  constexpr double kDaysUntil1970 = 25'569;
  const double days = AnyNumber(cell).value_or(0);
  if (days < 10'000 || days >= 100'000) return std::nullopt;
  return ToMinute(days - kDaysUntil1970);
}

// In days. A number is an hour or, if the column has none from 1 on, a spreadsheet's part of a day.
absl::Status AddTimesOfDay(const Table& table, size_t column, std::vector<double>& times) {
  const CellColumn& cells = table.columns[column];
  const bool has_hours =
      std::ranges::any_of(std::views::iota(size_t{0}, cells.size()),
                          [&](size_t row) { return AnyNumber(cells[row]) >= 1; });
  for (size_t row = 0; row < cells.size(); ++row) {
    std::optional<double> part = AnyNumber(cells[row]);
    if (part) {
      part = ToMinute(has_hours ? *part / 24 : *part);
    } else {
      part = cells[row] == "24:00" || cells[row] == "24:00:00"
                 ? 1
                 : learning::ParseDate(cells[row], learning::DateOrder::kDayFirst);
    }
    if (!part || *part < 0 || *part > 1)
      return table.CellError(column, row, "is not a time of day like 14:00");
    times[row] += *part;
  }
  return absl::OkStatus();
}

// "calm" and "variable" are no direction, and so give NaN.
std::optional<double> CompassPoint(std::string_view cell) {
  constexpr std::array<std::string_view, 16> kPoints = {"n",  "nne", "ne", "ene", "e",  "ese",
                                                        "se", "sse", "s",  "ssw", "sw", "wsw",
                                                        "w",  "wnw", "nw", "nnw"};
  const std::string name = absl::StrReplaceAll(
      PlainName(cell), {{"north", "n"}, {"east", "e"}, {"south", "s"}, {"west", "w"}, {" ", ""}});
  if (Contains(Names{"calm", "variable", "var", "vrb"}, name)) return NAN;
  const auto* const point = std::ranges::find(kPoints, name);
  if (point == kPoints.end()) return std::nullopt;
  return 360.0 / kPoints.size() * static_cast<double>(point - kPoints.begin());
}

}  // namespace

std::string PlainName(std::string_view name) {
  std::string text(name);
  std::ranges::replace_if(
      text, [](char letter) { return Contains(std::string_view("_-.()[]"), letter); }, ' ');
  return learning::Folded(text);
}

absl::StatusOr<Columns> FindColumns(Table& table) {
  Finder finder(table);
  Columns columns;
  LYCEUM_RETURN_IF_ERROR(FindTimes(table, finder, columns));
  columns.station = finder.Take({"station", "station name", "city", "city name", "location",
                                 "origin", "airport", "site", "name", "station*"});
  columns.condition = finder.Take(
      {"condition", "conditions", "weather", "weather main", "sky", "summary", "description"});
  columns.wind_direction =
      finder.Take({"wind dir*", "winddir*", "wind deg*", "wind bearing*", "wdir", "drct"});
  columns.wind_speed = finder.Take({"wind speed*", "windspeed*", "wspd", "sknt", "wind"});
  while (finder.Take({"year", "month", "day", "minute", "id", "index", "dt", "column *", "unnamed*",
                      "station*"})) {
  }
  std::vector<std::string> unused;
  for (size_t i = 0; i < table.columns.size(); ++i) {
    if (!finder.IsLeft(i) && i != columns.wind_speed && i != columns.wind_direction) continue;
    LYCEUM_ASSIGN_OR_RETURN(const std::string unit, learning::UnitOf(table, i));
    learning::RemoveUnit(unit, table.columns[i]);
    if (!finder.IsLeft(i)) continue;
    if (HoldsNumbers(table.columns[i])) {
      columns.measures.push_back(i);
    } else {
      unused.push_back(table.columns[i].name);
    }
  }
  if (columns.measures.size() > kMostMeasures)
    return table.Error(fmt::format("it has more than {} measures", kMostMeasures));
  if (!unused.empty())
    table.notes.push_back(Abbreviate(
        fmt::format("columns left out for having few or no numbers: {}", fmt::join(unused, ", ")),
        200));
  std::ranges::sort(columns.measures, {},
                    [&](size_t i) { return PlainName(table.columns[i].name); });
  if (columns.condition) return columns;
  columns.precipitation = finder.Take({"precip*", "prcp", "rain*"});
  if (!columns.precipitation)
    return table.Error("it needs a column 'condition', or else 'precipitation'");
  table.notes.emplace_back(
      "without a column of conditions, an hour with precipitation is wet and any other dry");
  return columns;
}

absl::StatusOr<std::vector<double>> TimesOf(const Table& table, const Columns& columns,
                                            const learning::Notations& notations,
                                            Context& context) {
  constexpr size_t kEffortOfTime = 500;
  LYCEUM_ASSIGN_OR_RETURN(const learning::Notation notation, notations.Settled(columns.time, true));
  const CellColumn& cells = table.columns[columns.time];
  std::vector<double> times(table.size());
  std::optional<double> date;
  for (size_t row = 0; row < table.size() && !context.ShouldStop(kEffortOfTime); ++row) {
    if (row == 0 || cells[row] != cells[row - 1]) date = notation.Parse(cells[row]);
    if (!date) date = SerialDate(cells[row]);
    if (!date || cells[row].find(':') < 3)  // A time of day alone is not enough.
      return table.CellError(columns.time, row, "is not a time like 2020-04-13 14:00");
    times[row] = *date;
  }
  if (columns.time_of_day &&
      std::ranges::all_of(times, [](double days) { return days == std::floor(days); }))
    LYCEUM_RETURN_IF_ERROR(AddTimesOfDay(table, *columns.time_of_day, times));
  return times;
}

absl::StatusOr<std::vector<float>> NumbersOf(const Table& table, size_t column, bool is_direction,
                                             const learning::Notations& notations) {
  constexpr double kLargest = 1e12;
  LYCEUM_ASSIGN_OR_RETURN(const learning::Notation notation, notations.Settled(column, false));
  std::vector<float> numbers(table.size(), NAN);
  for (size_t row = 0; row < table.size(); ++row) {
    const std::string_view cell = table.columns[column][row];
    if (IsNoReading(cell)) continue;
    std::optional<double> number = notation.Parse(cell);
    if (!number && is_direction) number = CompassPoint(cell);
    if (!number || std::abs(*number) > kLargest)
      return table.CellError(column, row, "is not a reading");
    // Stations mark what they could not read with nines.
    const bool is_mark =
        *number == -999 || *number == -9999 || (is_direction && (*number < 0 || *number > 360));
    if (!is_mark) numbers[row] = static_cast<float>(*number);
  }
  return numbers;
}

}  // namespace lyceum::weather
