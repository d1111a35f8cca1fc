#pragma once

#include "services/games/pacman/pacman.h"

namespace lyceum::games {

struct ScoreEvaluator {
  static Description Describe() { return {"score", "The game's score so far."}; }

  explicit ScoreEvaluator(const Pacman& /*game*/) {}
  double operator()(const Pacman::State& state) const { return state.score; }
};

// It credits the bonus for winning in advance, so that being caught costs that too. Distance to
// food always counts for less than one pellet, so that eating never looks worse than waiting.
class ForagerEvaluator {
 public:
  static Description Describe() {
    return {"forager", "Seeks the nearest food, hunts scared ghosts, and avoids being cornered."};
  }

  explicit ForagerEvaluator(const Pacman& game);
  double operator()(const Pacman::State& state);

 private:
  static constexpr uint16_t kUnreachable = 10'000;

  // What is known of the maze as seen from one cell. It is worked out when first needed.
  struct View {
    std::vector<uint16_t> steps;          // By cell.
    std::vector<pacman::CellId> nearest;  // Those that can be reached, nearest first.
    // The first junction in each direction that has one, or the cell itself if it is one.
    FixedList<pacman::CellId, 2> junctions;
  };

  const View& ViewFrom(pacman::CellId cell) {
    if (views_[cell].steps.empty()) [[unlikely]]
      Survey(cell);
    return views_[cell];
  }
  void Survey(pacman::CellId from);
  int StepsToFood(const Pacman::State& state, const View& view) const;
  bool IsCornered(const Pacman::State& state, const View& view);

  const pacman::Layout& layout_;
  std::vector<View> views_;
};

}  // namespace lyceum::games
