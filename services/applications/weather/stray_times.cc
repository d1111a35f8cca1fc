#include "services/applications/weather/stray_times.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace lyceum::weather {
namespace {

constexpr Hour kDay = 24;
constexpr Hour kLongPause = 14 * kDay;
constexpr Hour kNearlyAYear = 300 * kDay;
constexpr Hour kLifetime = 50 * 365 * kDay;
constexpr size_t kFewHours = 48;

// `hours` run from one end inwards, and `rows` has `own` different ones.
std::optional<Stray> StrayAtEnd(std::span<const Hour> hours, std::span<const Hour> rows, size_t own,
                                std::span<const Hour> known) {
  const auto pause = std::ranges::adjacent_find(
      hours, [](Hour a, Hour b) { return std::abs(a - b) > kLongPause; });
  if (pause == hours.end()) return std::nullopt;
  const auto is_apart = [&](Hour hour) {
    return std::abs(hour - hours[0]) <= std::abs(pause[0] - hours[0]);
  };
  if (std::ranges::any_of(known, is_apart)) return std::nullopt;
  const size_t count = pause + 1 - hours.begin();
  const Hour gap = std::abs(pause[1] - pause[0]);
  const bool is_lesser = !known.empty() || 2 * count <= own;
  const bool is_stray =
      count <= kFewHours ? gap > kNearlyAYear || 5 * count < own : gap > kLifetime;
  if (!is_lesser || !is_stray) return std::nullopt;
  return Stray{static_cast<size_t>(std::ranges::find_if(rows, is_apart) - rows.begin()), pause[1]};
}

void SortOnce(std::vector<Hour>& hours) {
  std::ranges::sort(hours);
  hours.erase(std::ranges::unique(hours).begin(), hours.end());
}

}  // namespace

std::optional<Stray> FindStray(std::span<const Hour> rows, std::span<const Hour> known) {
  std::vector<Hour> hours(rows.begin(), rows.end());
  SortOnce(hours);
  const size_t own = hours.size();
  hours.insert(hours.end(), known.begin(), known.end());
  SortOnce(hours);
  const std::optional<Stray> early = StrayAtEnd(hours, rows, own, known);
  std::ranges::reverse(hours);
  const std::optional<Stray> late = StrayAtEnd(hours, rows, own, known);
  return late ? late : early;
}

}  // namespace lyceum::weather
