#pragma once

#include "services/games/connect4/expansion.h"
#include "services/games/connect4/lanes.h"

namespace lyceum::games::connect4 {

// The board after each safe move of a node. A column without one keeps the board as it is.
struct Outlook {
  explicit Outlook(const Node& node)
      : moves(node.moves & kColumnOfLane),
        own(node.stones.own | moves),
        taken(node.stones.taken | moves),
        threats(Threats(own, taken)),
        replies(SafeMoves(taken, threats)) {}

  Lanes moves;
  Lanes own;  // Of the player who has moved, as are the threats.
  Lanes taken;
  Lanes threats;
  Lanes replies;
};

}  // namespace lyceum::games::connect4
