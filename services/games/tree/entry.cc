#include "services/games/position_of.h"
#include "services/games/registry.h"
#include "services/games/tree/tree.h"

namespace lyceum::games {

GameEntry TreeEntry() { return EntryFor<Tree, MiddleValue>(); }

}  // namespace lyceum::games
