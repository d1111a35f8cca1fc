#include "services/games/connect4/evaluator.h"
#include "services/games/position_of.h"
#include "services/games/registry.h"

namespace lyceum::games {

GameEntry Connect4Entry() { return EntryFor<Connect4, connect4::ThreatEvaluator>(); }

}  // namespace lyceum::games
