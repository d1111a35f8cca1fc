#include "services/games/pacman/maze.h"

namespace lyceum::games::pacman {

Maze::Maze(const std::vector<std::string>& rows)
    : width_(static_cast<int>(rows[0].size())), ids_(rows.size() * rows[0].size(), kWall) {
  for (int y = 0; y < height(); ++y) {
    for (int x = 0; x < width_; ++x) {
      if (rows[height() - 1 - y][x] == '%') continue;
      ids_[y * width_ + x] = static_cast<CellId>(cells_.size());
      cells_.push_back({{static_cast<int16_t>(2 * x), static_cast<int16_t>(2 * y)}});
    }
  }
  for (OpenCell& cell : cells_) {
    cell.next[kStop] = At(cell.spot.x / 2, cell.spot.y / 2);
    for (const Direction direction : kCompass) {
      const Spot beside = cell.spot.Toward(direction, 2);
      cell.next[direction] = At(beside.x / 2, beside.y / 2);
      if (cell.next[direction] != kWall) cell.exits |= 1 << direction;
    }
  }
}

CellId Maze::At(int x, int y) const {
  return x < 0 || x >= width_ || y < 0 || y >= height() ? kWall : ids_[y * width_ + x];
}

}  // namespace lyceum::games::pacman
