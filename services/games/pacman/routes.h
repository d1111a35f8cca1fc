// Where Pacman and the ghosts can get to, and when. Each answer is worked out when it is first
// asked for, so a short search in a large maze pays only for the cells that it visits.
#pragma once

#include "services/games/pacman/maze.h"

namespace lyceum::games::pacman {

class Routes {
 public:
  static constexpr uint16_t kUnreachable = 10'000;
  static constexpr int kLookAhead = 8;

  struct Distances {
    std::vector<uint16_t> steps;  // By cell.
    std::vector<CellId> nearest;  // The cells that can be reached, nearest first.
  };
  // By cell, a bit for each number of moves up to kLookAhead after which a ghost may be there.
  using Timetable = std::vector<uint16_t>;

  explicit Routes(const Maze& maze)
      : maze_(maze), distances_(maze.cell_count()), timetables_(maze.cell_count()) {}

  const Distances& From(CellId cell) {
    Distances& distances = distances_[cell];
    if (distances.steps.empty()) [[unlikely]]
      distances = Measure(cell);
    return distances;
  }

  const Timetable& OfGhost(CellId cell, Direction heading) {
    Timetable& timetable = timetables_[cell][heading];
    if (timetable.empty()) [[unlikely]]
      timetable = Forecast(cell, heading);
    return timetable;
  }

 private:
  Distances Measure(CellId start) const;
  Timetable Forecast(CellId start, Direction heading) const;

  const Maze& maze_;
  std::vector<Distances> distances_;
  std::vector<std::array<Timetable, kDirectionNames.size()>> timetables_;
};

}  // namespace lyceum::games::pacman
