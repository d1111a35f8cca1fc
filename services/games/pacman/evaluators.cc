#include "services/games/pacman/evaluators.h"

namespace lyceum::games {
namespace {

using pacman::CellId;
using pacman::Routes;

// How far Pacman can run, always away from where he is, before a ghost could meet him. A capsule
// is as good as any distance.
class Escape {
 public:
  Escape(const pacman::Layout& layout, const Pacman::State& state, const Routes::Distances& pacman,
         int enough)
      : layout_(layout), state_(state), steps_(pacman.steps), enough_(enough) {}

  void AddThreat(const Routes::Timetable& ghost, int scared_moves) {
    threats_.push_back({ghost.data(), scared_moves});
  }

  int LongestRun() { return threats_.empty() ? enough_ : RunFrom(state_.pacman, 0); }

 private:
  struct Threat {
    const uint16_t* timetable;
    int scared_moves;
  };

  // A ghost may be there as he arrives, or come with its next move.
  bool IsSafe(CellId cell, int time) const {
    return std::ranges::all_of(threats_, [&](const Threat& threat) {
      return threat.scared_moves > time || (threat.timetable[cell] >> (time - 1) & 3) == 0;
    });
  }

  int RunFrom(CellId cell, int time) {
    if (time == enough_ || (Test(layout_.capsules, cell) && Test(state_.pellets, cell)))
      return enough_;
    Set(seen_, cell);
    int longest = time;
    for (unsigned exits = layout_.maze.Exits(cell); exits != 0 && longest < enough_;
         exits &= exits - 1) {
      const CellId next =
          layout_.maze.Next(cell, static_cast<pacman::Direction>(std::countr_zero(exits)));
      if (steps_[next] > time && !Test(seen_, next) && IsSafe(next, time + 1))
        longest = std::max(longest, RunFrom(next, time + 1));
    }
    return longest;
  }

  const pacman::Layout& layout_;
  const Pacman::State& state_;
  const std::vector<uint16_t>& steps_;
  int enough_;
  FixedList<Threat, pacman::kMaxGhosts> threats_;
  pacman::CellSet seen_{};
};

}  // namespace

ForagerEvaluator::ForagerEvaluator(const Pacman& game)
    : layout_(game.layout()),
      routes_(layout_.maze),
      cornered_cost_(game.ghost_kind() == Pacman::GhostKind::kRandom ? 150 : 400) {}

int ForagerEvaluator::StepsToFood(const Pacman::State& state,
                                  const Routes::Distances& pacman) const {
  for (const CellId cell : pacman.nearest) {
    if (Test(state.pellets, cell) && !Test(layout_.capsules, cell)) return pacman.steps[cell];
  }
  return Routes::kUnreachable;
}

// From 0, with room to run, to 1, with none.
double ForagerEvaluator::Danger(const Pacman::State& state, const Routes::Distances& pacman) {
  const int enough = std::clamp<int>(pacman.steps[pacman.nearest.back()], 1, Routes::kLookAhead);
  Escape escape(layout_, state, pacman, enough);
  for (const pacman::Ghost& ghost : layout_.GhostsOf(state)) {
    if (pacman.steps[ghost.cell] <= 2 * enough && ghost.scared_moves <= enough)
      escape.AddThreat(routes_.OfGhost(ghost.cell, ghost.heading), ghost.scared_moves);
  }
  const double shortfall = 1 - static_cast<double>(escape.LongestRun()) / enough;
  return shortfall * shortfall;
}

double ForagerEvaluator::operator()(const Pacman::State& state) {
  const Routes::Distances& pacman = routes_.From(state.pacman);
  const double steps = StepsToFood(state, pacman);
  double value = state.score + pacman::kWinPoints - (pacman::kFoodPoints - 1) * steps / (steps + 6);
  for (const pacman::Ghost& ghost : layout_.GhostsOf(state)) {
    const int chase = pacman.steps[ghost.cell];
    if (2 * chase < ghost.scared_moves) value += pacman::kGhostPoints / 4.0 - 2 * chase;
  }
  return value - cornered_cost_ * Danger(state, pacman);
}

}  // namespace lyceum::games
