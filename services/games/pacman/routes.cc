#include "services/games/pacman/routes.h"

#include <algorithm>

namespace lyceum::games::pacman {

Routes::Distances Routes::Measure(CellId start) const {
  Distances distances{std::vector<uint16_t>(maze_.cell_count(), kUnreachable), {start}};
  std::vector<uint16_t>& steps = distances.steps;
  std::vector<CellId>& queue = distances.nearest;
  queue.reserve(maze_.cell_count());
  steps[start] = 0;
  for (size_t i = 0; i < queue.size(); ++i) {
    ForEachDirection(maze_.Exits(queue[i]), [&](Direction way) {
      const CellId next = maze_.Next(queue[i], way);
      if (steps[next] != kUnreachable) return;
      steps[next] = steps[queue[i]] + 1;
      queue.push_back(next);
    });
  }
  return distances;
}

Routes::Timetable Routes::Forecast(CellId start, Direction heading) const {
  Timetable timetable(maze_.cell_count());
  std::vector<std::pair<CellId, Direction>> now = {{start, heading}};
  std::vector<std::pair<CellId, Direction>> next;
  for (int time = 0; time <= kLookAhead; ++time, now.swap(next), next.clear()) {
    for (const auto& at : now) {
      timetable[at.first] |= 1 << time;
      ForEachDirection(maze_.Onward(at.first, at.second),
                       [&](Direction way) { next.emplace_back(maze_.Next(at.first, way), way); });
    }
    std::ranges::sort(next);
    next.erase(std::ranges::unique(next).begin(), next.end());
  }
  return timetable;
}

}  // namespace lyceum::games::pacman
