// Which column of a table of readings holds what, and their cells as numbers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/learning/input/numbers.h"

namespace lyceum::weather {

struct Columns {
  size_t time = 0;
  std::optional<size_t> time_of_day;  // It counts if `time` has only dates.
  std::optional<size_t> station;
  std::optional<size_t> condition;
  std::optional<size_t> precipitation;
  std::optional<size_t> wind_direction;
  std::optional<size_t> wind_speed;
  std::vector<size_t> measures;  // In order of name.
};

// In lower case, with a blank between its words.
std::string PlainName(std::string_view name);

// By their names. It takes the units off the numbers.
absl::StatusOr<Columns> FindColumns(learning::Table& table);

// Each row's, in days since 1970.
absl::StatusOr<std::vector<double>> TimesOf(const learning::Table& table, const Columns& columns,
                                            const learning::Notations& notations, Context& context);

// Each row's; NaN if it is missing. A direction may be a point of the compass.
absl::StatusOr<std::vector<float>> NumbersOf(const learning::Table& table, size_t column,
                                             bool is_direction,
                                             const learning::Notations& notations);

}  // namespace lyceum::weather
