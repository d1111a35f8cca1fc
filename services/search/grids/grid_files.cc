// The map and scenario formats of movingai.com/benchmarks.
#include <fmt/core.h>

#include <cmath>

#include "services/core/errors.h"
#include "services/core/text.h"
#include "services/search/grids/grid.h"

namespace lyceum::search {
namespace {

// Ground and swamp are open. Water, which only swimmers cross, is a wall, as trees are.
constexpr std::array<int, 256> kOpenness = [] {
  std::array<int, 256> table{};
  table.fill(-1);
  for (const char mark : std::string_view(".GSgs")) table[mark] = 1;
  for (const char mark : std::string_view("@OTWotw#")) table[mark] = 0;
  return table;
}();

absl::StatusOr<Grid> ParseHeader(LineReader& lines) {
  int width = 0;
  int height = 0;
  Line line = lines.Next();
  for (; !EqualsIgnoringCase(line.text, "map"); line = lines.Next()) {
    const std::vector<std::string_view> fields = FieldsOf(line.text.substr(0, 100));
    const auto is = [&](std::string_view key) {
      return fields.size() == 2 && EqualsIgnoringCase(fields[0], key);
    };
    if (is("width") || is("height")) {
      (is("width") ? width : height) = NumberIn<int>(fields[1]).value_or(0);
    } else if (!is("type") || !EqualsIgnoringCase(fields[1], "octile")) {
      return BadProblem(line.at, "expected 'type octile', 'height N', 'width N' or 'map'");
    }
  }
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxGridSide ||
      static_cast<size_t>(width) * height > kMaxGridCells) {
    return BadProblem(line.at,
                      fmt::format("a map needs a height and a width from 1 to {}, and has at most "
                                  "{} cells",
                                  kMaxGridSide, kMaxGridCells));
  }
  return Grid(width, height);
}

absl::StatusOr<Scenario> ParseScenario(const Line& line, const Grid& grid) {
  // The map's name may hold spaces, so fields are counted from the end.
  constexpr size_t kMostBytes = 2000;
  const std::vector<std::string_view> fields = FieldsOf(line.text.substr(0, kMostBytes));
  std::array<int, 6> numbers{};
  const double length = fields.size() < 9 ? NAN : NumberIn<double>(fields.back()).value_or(NAN);
  bool is_valid = std::isfinite(length) && line.text.size() <= kMostBytes;
  for (size_t i = 0; is_valid && i < numbers.size(); ++i) {
    numbers[i] = NumberIn<int>(fields[fields.size() - 7 + i]).value_or(-1);
    is_valid = numbers[i] >= 0;
  }
  if (!is_valid) {
    return BadProblem(
        line.at, "expected bucket, map, width, height, start x and y, goal x and y, and length");
  }
  if (numbers[0] != grid.width() || numbers[1] != grid.height()) {
    return BadProblem(line.at,
                      fmt::format("this is for a map of {} by {}, but the map is {} by {}",
                                  numbers[0], numbers[1], grid.width(), grid.height()),
                      "check the map, and that lengths have a decimal point and no comma");
  }
  const Scenario scenario{{numbers[2], numbers[3]}, {numbers[4], numbers[5]}, length};
  if (grid.Contains(scenario.start) && grid.Contains(scenario.goal)) return scenario;
  return BadProblem(line.at, "the start or the goal is outside the map");
}

}  // namespace

absl::StatusOr<Grid> ParseGrid(const SourceText& source) {
  LineReader lines(source);
  LYCEUM_ASSIGN_OR_RETURN(Grid grid, ParseHeader(lines));
  for (int y = 0; y < grid.height(); ++y) {
    const Line row = lines.Next();
    if (std::ssize(row.text) != grid.width()) {
      return BadProblem(
          row.at, fmt::format("row {} of {} has {}, but the width is {}", y + 1, grid.height(),
                              Counted(row.text.size(), "cell"), grid.width()));
    }
    const int first = grid.IndexOf({0, y});
    for (int x = 0; x < grid.width(); ++x) {
      const int openness = kOpenness[static_cast<uint8_t>(row.text[x])];
      if (openness < 0) {
        return BadProblem({&source, row.at.offset + x}, "unknown terrain",
                          "open cells are . G S, and walls are @ O T W");
      }
      grid.SetOpen(first + x, openness == 1);
    }
  }
  const Line extra = lines.Next();
  if (extra.text.empty()) return grid;
  return BadProblem(extra.at, fmt::format("the height is {}, but rows go on", grid.height()));
}

absl::StatusOr<std::vector<Scenario>> ParseScenarios(const SourceText& source, const Grid& grid,
                                                     Context& context) {
  std::vector<Scenario> scenarios;
  LineReader lines(source);
  for (Line line = lines.Next(); !line.text.empty(); line = lines.Next()) {
    if (context.ShouldStop(200) || !context.FitsInMemory(500 * scenarios.size())) return scenarios;
    if (EqualsIgnoringCase(line.text.substr(0, 7), "version") || line.text.starts_with('#'))
      continue;
    LYCEUM_ASSIGN_OR_RETURN(scenarios.emplace_back(), ParseScenario(line, grid));
  }
  if (scenarios.empty()) return BadProblem(source.name + " has no scenarios");
  return scenarios;
}

}  // namespace lyceum::search
