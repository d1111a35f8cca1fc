// From a table to each station's readings, in order and with one for each hour.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/container/flat_hash_map.h"
#include "services/applications/weather/columns.h"
#include "services/applications/weather/readings.h"
#include "services/applications/weather/stray_times.h"
#include "services/core/text.h"
#include "services/learning/input/formats.h"
#include "services/learning/input/totals.h"

namespace lyceum::weather {
namespace {

using learning::CellColumn;
using learning::Matrix;
using learning::RowOf;
using learning::Table;

// Each row's index among `names`, however it is spelt, or NaN. If `may_grow`, the names that are
// new are added in order of name, so that the order of the rows makes no difference.
std::vector<float> Indices(const CellColumn& cells, std::vector<std::string>& names,
                           bool may_grow) {
  absl::flat_hash_map<std::string_view, float> spellings;
  for (size_t row = 0; row < cells.size(); ++row) {
    if (!learning::IsMissing(cells[row])) spellings.emplace(cells[row], NAN);
  }
  std::vector<std::pair<std::string, std::string_view>> sorted;
  sorted.reserve(spellings.size());
  for (const auto& [spelling, index] : spellings)
    sorted.emplace_back(PlainName(spelling), spelling);
  std::ranges::sort(sorted);
  std::map<std::string, size_t> index_of;
  for (size_t i = 0; i < names.size(); ++i) index_of[PlainName(names[i])] = i;
  for (const auto& [plain, spelling] : sorted) {
    if (may_grow && index_of.emplace(plain, names.size()).second)
      names.push_back(Abbreviate(spelling, 200));
    if (index_of.contains(plain)) spellings[spelling] = static_cast<float>(index_of[plain]);
  }
  std::vector<float> indices(cells.size(), NAN);
  for (size_t row = 0; row < cells.size(); ++row) {
    if (const auto found = spellings.find(cells[row]); found != spellings.end())
      indices[row] = found->second;
  }
  return indices;
}

absl::StatusOr<std::vector<float>> ConditionsOf(const Table& table, const Columns& columns,
                                                const learning::Notations& notations,
                                                std::vector<std::string>& names) {
  CellColumn derived;
  if (columns.precipitation) {
    LYCEUM_ASSIGN_OR_RETURN(const auto amounts,
                            NumbersOf(table, *columns.precipitation, false, notations));
    for (const float amount : amounts)
      derived.Add(std::isnan(amount) ? "" : (amount > 0 ? "wet" : "dry"));
  }
  std::vector<float> indices =
      Indices(columns.condition ? table.columns[*columns.condition] : derived, names, true);
  if (names.size() > kMostConditions)
    return table.Error(fmt::format("it has more than {} conditions", kMostConditions));
  return indices;
}

// A row for each of the table's, with the columns of `readings`.
absl::StatusOr<Matrix> ValuesOf(Table& table, const Columns& columns,
                                const learning::Notations& notations, Readings& readings) {
  const auto name_of = [&](std::optional<size_t> column) {
    return column ? PlainName(table.columns[*column].name) : "";
  };
  if (readings.columns.empty()) {
    readings.columns = {"condition", name_of(columns.wind_direction), name_of(columns.wind_speed)};
    for (const size_t measure : columns.measures) readings.columns.push_back(name_of(measure));
  }
  Matrix values = Matrix::Constant(std::ssize(table.lines), std::ssize(readings.columns), NAN);
  LYCEUM_ASSIGN_OR_RETURN(std::vector<float> cells,
                          ConditionsOf(table, columns, notations, readings.conditions));
  std::ranges::copy(cells, values.col(kCondition).begin());
  for (Eigen::Index i = kWindDirection; i < values.cols(); ++i) {
    if (readings.columns[i].empty()) continue;
    const auto found =
        std::ranges::find(table.columns, readings.columns[i],
                          [](const CellColumn& column) { return PlainName(column.name); });
    // A column of another name may well be in another unit.
    if (found == table.columns.end())
      return table.Error(fmt::format("it lacks the model's column '{}', whose cells may be empty",
                                     readings.columns[i]));
    LYCEUM_ASSIGN_OR_RETURN(
        cells, NumbersOf(table, found - table.columns.begin(), i == kWindDirection, notations));
    std::ranges::copy(cells, values.col(i).begin());
  }
  return values;
}

absl::StatusOr<std::vector<float>> StationsOf(Table& table, const Columns& columns,
                                              std::vector<Station>& stations) {
  if (!columns.station) {
    if (stations.size() > 1) return table.Error("it needs a column 'station'");
    if (stations.empty()) stations.push_back({"the station"});
    return std::vector<float>(table.size());
  }
  std::vector<std::string> names(stations.size());
  std::ranges::transform(stations, names.begin(), &Station::name);
  std::vector<float> indices = Indices(table.columns[*columns.station], names, stations.empty());
  if (names.size() > kMostStations)
    return table.Error(fmt::format("it has more than {} stations", kMostStations));
  while (stations.size() < names.size()) stations.push_back({names[stations.size()]});
  const size_t strays =
      std::ranges::count_if(indices, [](float index) { return std::isnan(index); });
  if (strays == table.size())
    return table.CellError(*columns.station, 0, "is not one of the model's stations");
  if (strays > 0)
    table.notes.push_back("left out for having no known station: " + Counted(strays, "row"));
  return indices;
}

absl::Status CheckForStrays(const Table& table, const Columns& columns,
                            std::span<const double> times, std::span<const Station> known) {
  std::vector<Hour> hours(times.size());
  std::ranges::transform(times, hours.begin(), HourOf);
  std::vector<Hour> known_hours;
  for (const Station& station : known)
    known_hours.insert(known_hours.end(), station.hours.begin(), station.hours.end());
  const std::optional<Stray> stray = FindStray(hours, known_hours);
  if (!stray) return absl::OkStatus();
  return table.CellError(
      columns.time, stray->row,
      fmt::format("is far from the other readings, which {} {}; correct the date, or leave the row "
                  "out. After a real pause, give more than two days of readings",
                  stray->nearest < hours[stray->row] ? "end at" : "start at",
                  Spell(stray->nearest)));
}

struct Entry {
  double time;
  std::span<const float> values;
  uint32_t line;
};

// Where an hour has several entries, the last one that has a value wins. Notes the line of
// each new one that shares its hour with an earlier one.
void AddEntries(std::vector<Entry> entries, size_t width, Station& station,
                std::vector<uint32_t>& repeats) {
  std::ranges::stable_sort(entries, {}, &Entry::time);
  std::vector<Hour> hours(entries.size());
  std::ranges::transform(entries, hours.begin(),
                         [](const Entry& entry) { return HourOf(entry.time); });
  for (size_t i = 1; i < hours.size(); ++i) {
    if (hours[i] == hours[i - 1]) repeats.push_back(entries[i].line);
  }
  hours.erase(std::ranges::unique(hours).begin(), hours.end());
  Station joined{.name = station.name};
  std::ranges::set_union(station.hours, hours, std::back_inserter(joined.hours));
  joined.values.setConstant(std::ssize(joined.hours), static_cast<Eigen::Index>(width), NAN);
  const auto enter = [&](Hour hour, std::span<const float> values) {
    const std::span<float> row = RowOf(joined.values, joined.CountUntil(hour) - 1);
    for (size_t i = 0; i < width; ++i) row[i] = std::isnan(values[i]) ? row[i] : values[i];
  };
  for (size_t row = 0; row < station.hours.size(); ++row)
    enter(station.hours[row], RowOf(station.values, row));
  for (const Entry& entry : entries) enter(HourOf(entry.time), entry.values);
  station = std::move(joined);
}

}  // namespace

absl::StatusOr<Readings> ReadReadings(const SourceText& file, Readings known,
                                      std::vector<std::string>& notes, Context& context, Use use) {
  LYCEUM_ASSIGN_OR_RETURN(Table table, learning::ReadTable(file, nullptr, {}, context));
  if (context.stopped()) return Readings();
  learning::DropRowOfTotals(table);
  if (table.size() == 0) return table.Error("it has no readings");
  LYCEUM_ASSIGN_OR_RETURN(const Columns columns, FindColumns(table));
  const learning::Notations notations(table);
  LYCEUM_ASSIGN_OR_RETURN(const auto times, TimesOf(table, columns, notations, context));
  if (context.stopped()) return Readings();
  LYCEUM_ASSIGN_OR_RETURN(const auto stations, StationsOf(table, columns, known.stations));
  LYCEUM_ASSIGN_OR_RETURN(const Matrix values, ValuesOf(table, columns, notations, known));
  LYCEUM_RETURN_IF_ERROR(CheckForStrays(
      table, columns, times, use == Use::kKept ? known.stations : std::span<const Station>()));
  std::vector<std::vector<Entry>> entries(known.stations.size());
  for (size_t row = 0; row < table.size(); ++row) {
    if (!std::isnan(stations[row]))
      entries[static_cast<size_t>(stations[row])].push_back(
          {times[row], RowOf(values, row), table.lines[row]});
  }
  std::vector<uint32_t> repeats;
  for (size_t i = 0; i < entries.size() && !context.ShouldStop(entries[i].size()); ++i)
    AddEntries(std::move(entries[i]), known.columns.size(), known.stations[i], repeats);
  if (!repeats.empty()) {
    table.notes.push_back(
        fmt::format("merged with another of the same station and hour: {}, from line {}",
                    Counted(repeats.size(), "row"), std::ranges::min(repeats)));
  }
  std::ranges::move(table.notes, std::back_inserter(notes));
  return known;
}

}  // namespace lyceum::weather
