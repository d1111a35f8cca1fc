#include "services/games/pacman/layout_file.h"

#include <fmt/core.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "services/core/scanner.h"
#include "services/games/game.h"

namespace lyceum::games::pacman {
namespace {

absl::StatusOr<std::vector<std::string>> ReadRows(std::string_view text) {
  // Text pasted from a web page often has no-break spaces, which must count as one cell.
  const std::string plain = absl::StrReplaceAll(
      std::string(text), {{std::string(kByteOrderMark), ""}, {"\xC2\xA0", " "}});
  std::vector<std::string> rows;
  for (const auto line : absl::StrSplit(plain, absl::ByAnyChar("/\r\n"), absl::SkipWhitespace())) {
    std::string& row = rows.emplace_back(absl::StripAsciiWhitespace(line));
    const size_t width = rows[0].size();
    if (std::max(width, rows.size()) > kMaxSide)
      return IllegalPosition(fmt::format("a layout has at most {} rows and columns", kMaxSide));
    if (rows[0].find_first_not_of('%') != std::string::npos)
      return IllegalPosition("a layout's first row is all walls ('%')");
    if (row.size() < width) {
      return IllegalPosition(fmt::format("row {} has {} cells, but the first row has {}",
                                         rows.size(), row.size(), width));
    }
    row.resize(width);
    if (row.front() != '%' || row.back() != '%') {
      return IllegalPosition(
          fmt::format("row {} needs a wall ('%') in columns 1 and {}", rows.size(), width));
    }
  }
  if (rows.empty() || rows.back() != rows.front())
    return IllegalPosition("a layout's last row is all walls ('%')");
  return rows;
}

}  // namespace

absl::StatusOr<Scene> ReadGrid(std::string_view text) {
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<std::string> rows, ReadRows(text));
  Scene scene{{Maze(rows)}};
  auto& [layout, state] = scene;
  if (layout.maze.cell_count() > kMaxCells)
    return IllegalPosition(
        fmt::format("a layout has at most {} cells that are not walls", kMaxCells));
  int pacmen = 0;
  std::vector<std::tuple<char, int, CellId>> ghosts;  // Sorts by number, then x, then y.
  for (size_t index = 0; index < layout.maze.cell_count(); ++index) {
    const auto cell = static_cast<CellId>(index);
    const Spot spot = layout.maze.SpotOf(cell);
    const char mark = rows[rows.size() - 1 - spot.y / 2][spot.x / 2];
    if (mark == '.' || mark == 'o') {
      Set(state.pellets, cell);
      if (mark == 'o') Set(layout.capsules, cell);
      ++(mark == 'o' ? state.capsules_left : state.food_left);
    } else if (mark == 'P') {
      state.pacman = cell;
      ++pacmen;
    } else if (mark == 'G' || (mark >= '1' && mark <= '4')) {
      ghosts.emplace_back(mark == 'G' ? '1' : mark, spot.x, cell);
    }
  }
  if (pacmen != 1)
    return IllegalPosition(fmt::format("a layout has one Pacman ('P'), not {}", pacmen));
  std::ranges::sort(ghosts);
  for (const auto& ghost : ghosts) layout.ghost_starts.push_back(std::get<CellId>(ghost));
  return scene;
}

std::vector<std::string> GridOf(const Layout& layout, const State& state) {
  const Maze& maze = layout.maze;
  const auto mark = [&](CellId cell) {
    if (cell == kWall) return '%';
    if (cell == state.pacman) return 'P';
    return Test(state.pellets, cell) ? (Test(layout.capsules, cell) ? 'o' : '.') : ' ';
  };
  std::vector<std::string> rows;
  for (int y = maze.height() - 1; y >= 0; --y) {
    std::string& row = rows.emplace_back();
    for (int x = 0; x < maze.width(); ++x) row += mark(maze.At(x, y));
  }
  return rows;
}

}  // namespace lyceum::games::pacman
