#include "services/games/dominoes/evaluator.h"
#include "services/games/dominoes/search.h"
#include "services/games/position_of.h"
#include "services/games/registry.h"

namespace lyceum::games {

template <EvaluatorOf<Dominoes> Evaluator>
struct SearchOf<Dominoes, Evaluator> {
  static SearchResult<Dominoes::Move> Run(Algorithm algorithm, const Root<Dominoes>& root,
                                          const SearchLimits& limits, Context& context,
                                          const DepthListener<Dominoes::Move>& on_depth) {
    const auto search = [&](const Root<Dominoes>& deal, const SearchLimits& share) {
      return GeneralSearch<Dominoes, Evaluator>::Run(algorithm, deal, share, context, {});
    };
    return dominoes::SearchDeals(root.game, root.state, search, algorithm != Algorithm::kMcts,
                                 limits, context, on_depth);
  }
};

GameEntry DominoesEntry() { return EntryFor<Dominoes, DominoesEvaluator, DominoesPipEvaluator>(); }

}  // namespace lyceum::games
