// Connect Four as plainly as it can be written, to test the real one against.
#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "services/core/random.h"

namespace lyceum::games::connect4 {

class Model {
 public:
  const std::string& moves() const { return moves_; }
  bool is_won() const { return is_won_; }
  bool IsOver() const { return is_won_ || moves_.size() == 42; }
  bool HasRoom(int column) const { return At(column, 5) == '.'; }

  // 'r', 'y' or '.', with rows from the bottom; off the board, a space.
  char At(int column, int row) const {
    return column < 0 || column > 6 || row < 0 || row > 5 ? ' ' : cells_[column * 6 + row];
  }

  Model After(int column) const {
    Model next = *this;
    const char colour = moves_.size() % 2 == 0 ? 'r' : 'y';
    int row = 0;
    while (At(column, row) != '.') ++row;
    next.cells_[column * 6 + row] = colour;
    next.moves_ += static_cast<char>('1' + column);
    for (const auto& [across, up] : {std::pair(1, 0), {0, 1}, {1, 1}, {1, -1}}) {
      int length = 1;
      for (int i = 1; At(column + i * across, row + i * up) == colour; ++i) ++length;
      for (int i = 1; At(column - i * across, row - i * up) == colour; ++i) ++length;
      next.is_won_ = next.is_won_ || length >= 4;
    }
    return next;
  }

  // For the player to move, by looking at every move.
  int Score(std::map<std::string, int>& known) const {
    if (IsOver()) return is_won_ ? static_cast<int>(moves_.size() + 1) / 2 - 22 : 0;
    if (const auto found = known.find(cells_); found != known.end()) return found->second;
    int best = -22;
    for (int column = 0; column < 7; ++column) {
      if (HasRoom(column)) best = std::max(best, -After(column).Score(known));
    }
    return known[cells_] = best;
  }

  // A game of this length in which nobody has won, and the player to move cannot at once.
  static Model Undecided(size_t plies, Random& random) {
    Model model;
    for (int failures = 0; model.moves_.size() < plies;) {
      const auto column = static_cast<int>(random.Below(7));
      if (model.HasRoom(column) && !model.After(column).CanWinAtOnce()) {
        model = model.After(column);
        failures = 0;
      } else if (++failures == 30) {
        return Undecided(plies, random);
      }
    }
    return model;
  }

 private:
  bool CanWinAtOnce() const {
    for (int column = 0; column < 7; ++column) {
      if (HasRoom(column) && After(column).is_won_) return true;
    }
    return false;
  }

  std::string cells_ = std::string(42, '.');
  std::string moves_;
  bool is_won_ = false;
};

}  // namespace lyceum::games::connect4
