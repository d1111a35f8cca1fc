#include "services/games/checkers/checkers.h"
#include "services/games/checkers/evaluator.h"
#include "services/games/checkers/learner.h"
#include "services/games/position_of.h"
#include "services/games/registry.h"
#include "services/games/training/network_evaluator.h"

namespace lyceum::games {

GameEntry CheckersEntry() {
  return EntryFor<Checkers, NetworkEvaluator<CheckersLearner>, checkers::Evaluator>();
}

}  // namespace lyceum::games
