#include "services/games/checkers/checkers.h"
#include "services/games/checkers/evaluator.h"
#include "services/games/position_of.h"
#include "services/games/registry.h"

namespace lyceum::games {

GameEntry CheckersEntry() { return EntryFor<Checkers, checkers::Evaluator>(); }

}  // namespace lyceum::games
