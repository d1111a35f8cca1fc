#include "services/search/mazes/maze_problem.h"

#include <fmt/core.h>

#include "services/core/jagged_array.h"
#include "services/core/text.h"
#include "services/games/pacman/layout_file.h"
#include "services/search/mazes/maze_space.h"
#include "services/search/paths/reading.h"

namespace lyceum::search {
namespace {

namespace pacman = games::pacman;
using pacman::CellId;

class MazeProblem final : public Problem {
 public:
  explicit MazeProblem(pacman::Scene scene) : scene_(std::move(scene)) {}

  std::string_view kind() const override { return "maze"; }
  std::vector<std::string_view> heuristics() const override {
    return {MazeSpace::kHeuristics.begin(), MazeSpace::kHeuristics.end()};
  }
  size_t MemoryBytes() const override { return 64 << 10; }

  absl::StatusOr<Tasks> Pose(const Query& query, Context& /*context*/) const override {
    CellId start = scene_.state.pacman;
    if (!query.start.empty()) {
      LYCEUM_ASSIGN_OR_RETURN(start, OpenCell(query.start));
    }
    if (query.goals.size() > 1) return BadProblem("a maze takes one goal");
    LYCEUM_ASSIGN_OR_RETURN(std::vector<CellId> targets,
                            Targets(query.goals.empty() ? "food" : query.goals[0]));
    SortUnique(targets);
    Tasks posed;
    posed.tasks.push_back(
        {std::make_unique<MazeSpace>(scene_.layout.maze, start, std::move(targets),
                                     static_cast<MazeSpace::Heuristic>(query.heuristic))});
    return posed;
  }

 private:
  absl::StatusOr<CellId> OpenCell(const std::string& text) const {
    const std::optional<Cell> cell = CellIn(text);
    if (!cell) {
      return BadProblem(
          fmt::format("'{}' is no cell; write X,Y, or for a goal also 'corners' or 'food'",
                      Abbreviate(text, 40)));
    }
    const CellId id = scene_.layout.maze.At(cell->x, cell->y);
    if (id != pacman::kWall) return id;
    return BadProblem(
        fmt::format("{} is no open cell of the maze; 0,0 is the bottom left", NameOf(*cell)));
  }

  absl::StatusOr<std::vector<CellId>> Targets(const std::string& goal) const {
    const pacman::Maze& maze = scene_.layout.maze;
    std::vector<CellId> targets;
    if (EqualsIgnoringCase(goal, "food")) {
      ForEachBit<CellId>(scene_.state.pellets, [&](CellId cell) {
        if (!Test(scene_.layout.capsules, cell)) targets.push_back(cell);
      });
      if (targets.empty()) return BadProblem("the maze has no food, so name a goal");
      if (targets.size() <= MazeSpace::kMaxTargets) return targets;
      return BadProblem(fmt::format("a search eats at most {} dots", MazeSpace::kMaxTargets));
    }
    const int right = maze.width() - 2;
    const int top = maze.height() - 2;
    std::vector<std::string> cells = {goal};
    if (EqualsIgnoringCase(goal, "corners"))
      cells = {NameOf({1, 1}), NameOf({1, top}), NameOf({right, 1}), NameOf({right, top})};
    for (const std::string& cell : cells) {
      LYCEUM_ASSIGN_OR_RETURN(targets.emplace_back(), OpenCell(cell));
    }
    return targets;
  }

  pacman::Scene scene_;
};

}  // namespace

ReadResult ReadMaze(const SourceText& source, Context& context) {
  if (!context.FitsInMemory(3 * source.bytes.size())) return nullptr;
  absl::StatusOr<pacman::Scene> scene = pacman::ReadGrid(source.bytes);
  if (!scene.ok()) return BadProblem(fmt::format("{}: {}", source.name, MessageOf(scene.status())));
  return std::make_shared<MazeProblem>(*std::move(scene));
}

}  // namespace lyceum::search
