// What several stations have read, hour by hour. docs/applications/weather.md has the file's rules.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/core/source_text.h"
#include "services/learning/data/archive.h"

namespace lyceum::weather {

// Since 1970.
using Hour = int32_t;

// The first full hour at which a reading of this time, in days since 1970, is known.
Hour HourOf(double days);
// "2017-11-30 06:00"
std::string Spell(Hour hour);

// The columns of a station's values. Any further measures follow them.
inline constexpr size_t kCondition = 0;      // An index into `Readings::conditions`.
inline constexpr size_t kWindDirection = 1;  // In degrees.
inline constexpr size_t kWindSpeed = 2;

inline constexpr size_t kMostStations = 100;
inline constexpr size_t kMostMeasures = 30;
inline constexpr size_t kMostConditions = 100;

struct Station {
  // How many of its readings are from this hour or before.
  size_t CountUntil(Hour hour) const;
  // NaN unless it has that value from this hour, or from up to `patience` hours before.
  float Value(size_t column, Hour hour, Hour patience = 0) const;

  std::string name;
  std::vector<Hour> hours;  // Rising, perhaps with gaps.
  learning::Matrix values;  // A row for each hour. What is missing is NaN.
};

struct Readings {
  Readings Between(Hour first, Hour last) const;

  void Save(learning::ArchiveWriter& writer) const;
  static Readings Load(learning::ArchiveReader& reader);

  // A name for each column of the values; empty for one that the file did not have.
  std::vector<std::string> columns;
  std::vector<std::string> conditions;
  std::vector<Station> stations;
};

// Readings that a model is to keep must also follow on from those that it has.
enum class Use : uint8_t { kOnce, kKept };

// Adds a file's rows to `known`, which keeps its stations and columns unless it has none. Further
// conditions go to the end. The result means nothing if the context has stopped.
absl::StatusOr<Readings> ReadReadings(const SourceText& file, Readings known,
                                      std::vector<std::string>& notes, Context& context,
                                      Use use = Use::kOnce);

}  // namespace lyceum::weather
