#include "services/games/backgammon/evaluator.h"
#include "services/games/backgammon/learner.h"
#include "services/games/position_of.h"
#include "services/games/registry.h"
#include "services/games/training/network_evaluator.h"

namespace lyceum::games {

GameEntry BackgammonEntry() {
  return EntryFor<Backgammon, NetworkEvaluator<BackgammonLearner>, BackgammonEvaluator>();
}

}  // namespace lyceum::games
