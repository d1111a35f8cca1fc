#include "services/games/go/evaluator.h"
#include "services/games/go/learner.h"
#include "services/games/go/search.h"
#include "services/games/position_of.h"
#include "services/games/registry.h"
#include "services/games/training/network_evaluator.h"

namespace lyceum::games {

template <EvaluatorOf<Go> Evaluator>
struct SearchOf<Go, Evaluator> {
  static SearchResult<Go::Move> Run(Algorithm algorithm, const Root<Go>& root,
                                    const SearchLimits& limits, Context& context,
                                    const DepthListener<Go::Move>& on_depth) {
    if (algorithm == Algorithm::kMcts) {
      auto evaluator = root.Make<Evaluator>();
      // One that was not learnt knows nothing that the playouts do not.
      const go::Guide guide = TakesModel<Evaluator, Go> ? go::Guide(std::ref(evaluator)) : nullptr;
      return go::Search(root.game, root.state, guide, limits, context, on_depth);
    }
    // A review rates every move. Otherwise some are left out, so that no value is a proof.
    const Go game = limits.moves_wanted == SIZE_MAX ? root.game : root.game.Sensible();
    SearchResult<Go::Move> result = GeneralSearch<Go, Evaluator>::Run(
        algorithm, {game, root.state, root.path, root.model}, limits, context, on_depth);
    result.is_exact = false;
    return result;
  }
};

GameEntry GoEntry() { return EntryFor<Go, NetworkEvaluator<GoLearner>, GoAreaEvaluator>(); }

}  // namespace lyceum::games
