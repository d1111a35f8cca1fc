#include "services/all_contests.h"

#include "services/games/operations/board_contest.h"
#include "services/worlds/operations/tanks.h"
#include "services/worlds/operations/terrarium_contest.h"

namespace lyceum {

const std::vector<ContestKind>& AllContests() {
  static const std::vector<ContestKind> all = [] {
    std::vector<ContestKind> kinds = games::BoardContests();
    kinds.push_back(worlds::TankContests());
    kinds.push_back(worlds::TerrariumContest());
    return kinds;
  }();
  return all;
}

}  // namespace lyceum
