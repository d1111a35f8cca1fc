#include "services/games/dominoes/search.h"

#include "services/games/dominoes/beliefs.h"

namespace lyceum::games::dominoes {
namespace {

// Each round looks one turn of the table further than the last. Once it sees the end of the hand,
// further deals are added to the same average.
constexpr int kDealsPerRound = 40;
constexpr int kMostDeals = 4000;
constexpr uint64_t kNodesPerDealWithoutDepth = 2000;

class DealSearch {
 public:
  DealSearch(const Dominoes& game, const Dominoes::State& view, const OpenSearch& search,
             bool takes_depth, const SearchLimits& limits, Context& context)
      : game_(game.OneOpenHand()),
        view_(view),
        search_(search),
        takes_depth_(takes_depth),
        limits_(limits),
        context_(context),
        random_(limits.seed) {
    game.LegalMoves(view, moves_);
    sums_.resize(moves_.size());
  }

  SearchResult<Turn> Run(const DepthListener<Turn>& on_depth) {
    const bool believes = game_.terms().uses_networks && moves_.size() > 1;
    const Deals deals = believes ? BelievedDeals(view_, view_.hand.mover) : Deals(view_.hand);
    SearchResult<Turn> result = Result(0);
    // A forced move needs only a rough value.
    const int last_depth = moves_.size() == 1 ? std::min(limits_.depth, kSeats) : limits_.depth;
    for (int depth = limits_.deepens() ? std::min(kSeats, last_depth) : limits_.depth;;) {
      const bool is_whole = AddRound(deals, depth);
      if (is_whole || count_ > counted_) {
        counted_ = count_;
        result = Result(depth);
      }
      if (!is_whole) break;
      if (on_depth) on_depth(result);
      if (sees_the_end_) {
        if (count_ >= kMostDeals || !limits_.deepens() || moves_.size() == 1) break;
      } else {
        if (depth >= last_depth) break;
        depth = std::min(depth + kSeats, last_depth);
        std::ranges::fill(sums_, 0);
        count_ = 0;
        counted_ = kDealsPerRound / 2;
      }
    }
    result.nodes = nodes_;
    return result;
  }

 private:
  // False if the budget ran out first.
  bool AddRound(const Deals& deals, int depth) {
    sees_the_end_ = true;
    for (int deal = 0; deal < kDealsPerRound; ++deal) {
      if (nodes_ >= limits_.nodes || context_.ShouldStop(200) || Clock::now() >= limits_.deadline)
        return false;
      Dominoes::State state = view_;
      state.hand = deals.Sample(random_);
      // With nothing but a depth, a search makes one pass. So one deal may overrun the budget, by
      // what little the tree of one hand holds.
      SearchLimits limits{.moves_wanted = SIZE_MAX, .seed = random_.Next()};
      if (takes_depth_) {
        limits.depth = depth;
      } else {
        limits.nodes = kNodesPerDealWithoutDepth;
      }
      const SearchResult<Turn> found = search_({game_, state, {}}, limits);
      const bool is_too_much = found.nodes > limits_.nodes - nodes_;
      nodes_ = is_too_much ? limits_.nodes : nodes_ + found.nodes;
      if (is_too_much || context_.stopped()) return false;
      for (const Variation<Turn>& each : found.best)
        sums_[std::ranges::find(moves_, each.moves.front()) - moves_.begin()] += each.value;
      sees_the_end_ = sees_the_end_ && (found.is_exact || !takes_depth_);
      ++count_;
    }
    return true;
  }

  // A line has one move, since what follows differs from deal to deal.
  SearchResult<Turn> Result(int depth) const {
    SearchResult<Turn> result{.depth = depth, .nodes = nodes_};
    for (size_t i = 0; i < moves_.size(); ++i) {
      Rank(result.best, {sums_[i] / std::max(count_, 1), {moves_[i]}},
           Dominoes::Maximizes(view_.hand.mover), limits_.moves_wanted);
    }
    return result;
  }

  Dominoes game_;
  const Dominoes::State& view_;
  const OpenSearch& search_;
  bool takes_depth_;
  const SearchLimits& limits_;
  Context& context_;
  Random random_;
  Turns moves_;
  std::vector<double> sums_;
  int count_ = 0;    // Of the deals in the sums.
  int counted_ = 0;  // An unfinished round is worth more than the last result beyond this count.
  uint64_t nodes_ = 0;
  bool sees_the_end_ = false;
};

}  // namespace

SearchResult<Turn> SearchDeals(const Dominoes& game, const Dominoes::State& view,
                               const OpenSearch& search, bool takes_depth,
                               const SearchLimits& limits, Context& context,
                               const DepthListener<Turn>& on_depth) {
  return DealSearch(game, view, search, takes_depth, limits, context).Run(on_depth);
}

}  // namespace lyceum::games::dominoes
