#include "services/games/pacman/evaluators.h"

namespace lyceum::games {
namespace {

using pacman::CellId;
using pacman::Direction;

constexpr double kCorneredCost = 150;

bool IsJunction(const pacman::Maze& maze, CellId cell) {
  return std::popcount(maze.Exits(cell)) > 2;
}

// kWall if the corridor is a dead end or a ring.
CellId FollowCorridor(const pacman::Maze& maze, CellId from, Direction heading) {
  CellId cell = maze.Next(from, heading);
  while (cell != pacman::kWall && !IsJunction(maze, cell)) {
    const unsigned onward = maze.Exits(cell) & ~Reverse(heading);
    if (onward == 0 || cell == from) return pacman::kWall;
    heading = static_cast<Direction>(std::countr_zero(onward));
    cell = maze.Next(cell, heading);
  }
  return cell;
}

}  // namespace

ForagerEvaluator::ForagerEvaluator(const Pacman& game)
    : layout_(game.layout()), views_(layout_.maze.cell_count()) {}

void ForagerEvaluator::Survey(CellId from) {
  const pacman::Maze& maze = layout_.maze;
  View& view = views_[from];
  view.steps.assign(maze.cell_count(), kUnreachable);
  view.steps[from] = 0;
  view.nearest.reserve(maze.cell_count());
  view.nearest.push_back(from);
  for (size_t i = 0; i < view.nearest.size(); ++i) {
    const CellId cell = view.nearest[i];
    for (const Direction direction : pacman::kCompass) {
      const CellId next = maze.Next(cell, direction);
      if (next == pacman::kWall || view.steps[next] != kUnreachable) continue;
      view.steps[next] = view.steps[cell] + 1;
      view.nearest.push_back(next);
    }
  }
  if (IsJunction(maze, from)) return view.junctions.push_back(from);
  for (const Direction direction : pacman::kCompass) {
    const CellId junction = FollowCorridor(maze, from, direction);
    if (junction != pacman::kWall) view.junctions.push_back(junction);
  }
}

int ForagerEvaluator::StepsToFood(const Pacman::State& state, const View& view) const {
  for (const CellId cell : view.nearest) {
    if (Test(state.pellets, cell) && !Test(layout_.capsules, cell)) return view.steps[cell];
  }
  return kUnreachable;
}

// Whether a ghost can be at each way out of Pacman's corridor as soon as he can.
bool ForagerEvaluator::IsCornered(const Pacman::State& state, const View& view) {
  return !view.junctions.empty() && std::ranges::all_of(view.junctions, [&](CellId junction) {
    const View& from_junction = ViewFrom(junction);
    const int steps = view.steps[junction];
    return std::ranges::any_of(layout_.GhostsOf(state), [&](const pacman::Ghost& ghost) {
      return ghost.scared_moves <= steps && from_junction.steps[ghost.cell] <= steps;
    });
  });
}

double ForagerEvaluator::operator()(const Pacman::State& state) {
  const View& view = ViewFrom(state.pacman);
  const double steps = StepsToFood(state, view);
  double value = state.score + pacman::kWinPoints - (pacman::kFoodPoints - 1) * steps / (steps + 6);
  for (const pacman::Ghost& ghost : layout_.GhostsOf(state)) {
    const int chase = view.steps[ghost.cell];
    if (2 * chase < ghost.scared_moves) value += pacman::kGhostPoints / 2.0 - 4 * chase;
  }
  return IsCornered(state, view) ? value - kCorneredCost : value;
}

}  // namespace lyceum::games
