#include "services/applications/weather/readings.h"

#include <algorithm>
#include <cmath>

#include "absl/time/time.h"

namespace lyceum::weather {
namespace {

// Stored numbers must be finite. No reading is as large.
constexpr float kStoredMissing = 1e35F;

}  // namespace

Hour HourOf(double days) {
  constexpr double kRounding = 1e-5;
  return static_cast<Hour>(std::ceil(24 * days - kRounding));
}

std::string Spell(Hour hour) {
  return absl::FormatTime("%Y-%m-%d %H:%M", absl::UnixEpoch() + absl::Hours(hour),
                          absl::UTCTimeZone());
}

size_t Station::CountUntil(Hour hour) const {
  return std::ranges::upper_bound(hours, hour) - hours.begin();
}

float Station::Value(size_t column, Hour hour, Hour patience) const {
  for (size_t row = CountUntil(hour); row > 0 && hours[row - 1] >= hour - patience; --row) {
    if (const float value = learning::RowOf(values, row - 1)[column]; !std::isnan(value))
      return value;
  }
  return NAN;
}

Readings Readings::Between(Hour first, Hour last) const {
  Readings part{.columns = columns, .conditions = conditions};
  for (const Station& station : stations) {
    const auto from = static_cast<ptrdiff_t>(station.CountUntil(first - 1));
    const auto to = static_cast<ptrdiff_t>(station.CountUntil(last));
    part.stations.push_back({station.name,
                             {station.hours.begin() + from, station.hours.begin() + to},
                             station.values.middleRows(from, to - from)});
  }
  return part;
}

void Readings::Save(learning::ArchiveWriter& writer) const {
  writer.PutStrings(columns);
  writer.PutStrings(conditions);
  writer.Put<uint64_t>(stations.size());
  for (const Station& station : stations) {
    writer.PutArray(station.name);
    writer.PutArray(station.hours);
    std::vector<float> values(station.values.data(), station.values.data() + station.values.size());
    std::ranges::replace_if(values, [](float value) { return std::isnan(value); }, kStoredMissing);
    writer.PutArray(values);
  }
}

Readings Readings::Load(learning::ArchiveReader& reader) {
  constexpr Hour kFarthestHour = 100'000'000;
  Readings readings{.columns = reader.GetStrings(), .conditions = reader.GetStrings()};
  const size_t width = readings.columns.size();
  const size_t count = reader.GetCount();
  reader.Require(width > kWindSpeed && width <= kWindSpeed + 1 + kMostMeasures &&
                 count <= kMostStations && readings.conditions.size() <= kMostConditions);
  while (readings.stations.size() < count && reader.ok()) {
    Station station{.name = reader.GetString(), .hours = reader.GetArray<Hour>()};
    std::vector<float> values = reader.GetArray<float>();
    if (!reader.Require(values.size() == station.hours.size() * width)) break;
    std::ranges::replace(values, kStoredMissing, NAN);
    station.values = learning::Matrix::Map(values.data(), std::ssize(station.hours),
                                           std::ssize(readings.columns));
    for (size_t row = 0; row < station.hours.size(); ++row) {
      const Hour hour = station.hours[row];
      const float condition = values[row * width + kCondition];
      reader.Require(hour > (row == 0 ? -kFarthestHour : station.hours[row - 1]) &&
                     hour < kFarthestHour);
      reader.Require(std::isnan(condition) ||
                     (condition >= 0 && condition < readings.conditions.size()));
      reader.Require(!(std::abs(values[row * width + kWindDirection] - 180) > 180));
    }
    readings.stations.push_back(std::move(station));
  }
  return readings;
}

}  // namespace lyceum::weather
