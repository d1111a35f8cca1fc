#include "services/search/problems/problems.h"

#include <fmt/core.h>

#include "services/core/options.h"
#include "services/search/graphs/graph.h"
#include "services/search/grids/grid_problem.h"
#include "services/search/mazes/maze_problem.h"
#include "services/search/paths/reading.h"
#include "services/search/puzzles/board.h"
#include "services/search/puzzles/puzzle_problem.h"

namespace lyceum::search {
namespace {

bool HasArrow(const SourceText& source) {
  LineReader lines(source);
  for (Line line = lines.Next(); !line.text.empty(); line = lines.Next()) {
    const std::string_view text = line.text.substr(0, line.text.find('#'));
    for (const std::string_view arrow : {"->", "--", "→", "↔"}) {
      if (text.find(arrow) != std::string_view::npos) return true;
    }
  }
  return false;
}

}  // namespace

ReadResult ReadProblem(const SourceText& source, Context& context) {
  LineReader lines(source);
  Line first = lines.Next();
  while (first.text.starts_with('#')) first = lines.Next();
  if (first.text.starts_with("%%")) return ReadMaze(source, context);
  if (HasArrow(source)) return ReadGraph(source, context);
  const std::vector<std::string_view> fields = FieldsOf(first.text.substr(0, 200));
  const auto has = [&](std::string_view word) {
    return std::ranges::any_of(
        fields, [&](std::string_view each) { return EqualsIgnoringCase(each, word); });
  };
  if (has("type") || has("height") || has("width")) return ReadGrid(source, context);
  if (has("version")) return BadProblem(source.name + " holds scenarios; they go with their map");
  if (LooksLikePuzzles(source, first.text)) return ReadPuzzles(source, context);
  return BadProblem(
      first.at, "this is no graph, grid, maze or puzzle",
      "a graph has edges such as 'A -> B 3', a grid starts with 'type octile', a maze "
      "with a row of '%', and a puzzle is rows of numbers");
}

absl::StatusOr<Tasks> PoseWith(const Problem& problem, Query query, const std::string& heuristic,
                               Context& context) {
  if (query.scenarios != nullptr && problem.kind() != "grid")
    return BadProblem(fmt::format("scenarios go with a grid, and this is a {}", problem.kind()));
  if (!heuristic.empty()) {
    const std::vector<std::string_view> names = problem.heuristics();
    auto found = std::ranges::find(names, heuristic);
    if (found == names.end())
      found = std::ranges::find_if(names,
                                   [&](auto name) { return EqualsIgnoringCase(heuristic, name); });
    if (found == names.end()) return UnknownName("heuristic", heuristic, names);
    query.heuristic = found - names.begin();
  }
  return problem.Pose(query, context);
}

}  // namespace lyceum::search
