#include "services/games/pacman/evaluators.h"
#include "services/games/position_of.h"
#include "services/games/registry.h"

namespace lyceum::games {

GameEntry PacmanEntry() { return EntryFor<Pacman, ForagerEvaluator, ScoreEvaluator>(); }

}  // namespace lyceum::games
