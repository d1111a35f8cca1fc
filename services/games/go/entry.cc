#include "services/games/go/evaluator.h"
#include "services/games/position_of.h"
#include "services/games/registry.h"

namespace lyceum::games {

template <EvaluatorOf<Go> Evaluator>
struct SearchOf<Go, Evaluator> {
  static SearchResult<Go::Move> Run(Algorithm algorithm, const Root<Go>& root,
                                    const SearchLimits& limits, Context& context,
                                    const DepthListener<Go::Move>& on_depth) {
    if (algorithm == Algorithm::kMcts) {
      Evaluator evaluator(root.game);
      return go::Search(root.game, root.state, evaluator.AsGuide(), limits, context, on_depth);
    }
    // A review rates every move. Otherwise some are left out, so that no value is a proof.
    const Go game = limits.moves_wanted == SIZE_MAX ? root.game : root.game.Sensible();
    SearchResult<Go::Move> result = GeneralSearch<Go, Evaluator>::Run(
        algorithm, {game, root.state, root.path, root.model}, limits, context, on_depth);
    result.is_exact = false;
    return result;
  }
};

GameEntry GoEntry() { return EntryFor<Go, GoAreaEvaluator>(); }

}  // namespace lyceum::games
