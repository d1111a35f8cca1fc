// Retrograde analysis: results spread backwards from decided positions, one ply at a time, and
// whatever they never reach is drawn.
#pragma once

#include <vector>

#include "services/games/checkers/board.h"

namespace lyceum::games::checkers {

// The result for the player to move, with a number of plies below 127.
using Distance = uint8_t;
inline constexpr Distance kDrawn = 0;

constexpr Distance WinIn(int plies) { return static_cast<Distance>(2 * plies + 3); }
constexpr Distance LossIn(int plies) { return static_cast<Distance>(2 * plies + 2); }
constexpr bool IsWin(Distance distance) { return distance % 2 == 1; }
constexpr int PliesOf(Distance distance) { return distance / 2 - 1; }

// By IndexOf.
struct Distances {
  std::vector<Distance> to_end;
  std::vector<Distance> to_progress;  // To a capture, a man's move or the end.
};

// Nothing if the context stops.
std::optional<Distances> AnalyseBackwards(int pieces, Context& context);

}  // namespace lyceum::games::checkers
