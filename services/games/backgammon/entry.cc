#include "services/games/backgammon/evaluator.h"
#include "services/games/position_of.h"
#include "services/games/registry.h"

namespace lyceum::games {

GameEntry BackgammonEntry() { return EntryFor<Backgammon, BackgammonEvaluator>(); }

}  // namespace lyceum::games
