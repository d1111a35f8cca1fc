// Expectiminimax with forward pruning, as backgammon programs search. Each depth looks again only
// at the moves that the last one found nearly best, and below the root a player makes the move that
// the evaluator likes most. So it needs a good evaluator, and its values are no bounds.
#pragma once

#include <cmath>

#include "absl/container/inlined_vector.h"
#include "services/core/random.h"
#include "services/games/search/search.h"

namespace lyceum::games {

template <Game G, EvaluatorOf<G> Evaluator>
class FilteredSearch {
 public:
  using State = G::State;
  using Move = G::Move;
  using Moves = G::Moves;

  FilteredSearch(const Root<G>& root, const SearchLimits& limits, Context& context)
      : evaluator_(root.template Make<Evaluator>()),
        game_(root.game),
        root_(root.state),
        path_(root.path),
        limits_(limits),
        meter_(limits, context),
        sign_(SignOf(root_)) {}

  SearchResult<Move> Run(const DepthListener<Move>& on_depth) {
    Moves moves;
    game_.LegalMoves(root_, moves);
    if (limits_.shuffles_root) Random(limits_.seed).Shuffle(moves);
    for (const Move& move : moves) candidates_.push_back({move, 0});
    meter_.CountNode();
    SearchResult<Move> result{.best = {{evaluator_(root_), {moves[0]}}}};
    for (int depth = 1; depth <= limits_.depth && !result.is_exact; ++depth) {
      const Clock::time_point start = Clock::now();
      has_guessed_ = candidates_.size() < moves.size();
      const size_t finished = RateCandidates(depth);
      // The earlier best move was tried first, so what has beaten it is better still.
      if (finished > 0 && (!meter_.expired() || depth == 1 || limits_.moves_wanted == 1)) {
        result.best.clear();
        for (size_t i = 0; i < std::min(finished, limits_.moves_wanted); ++i)
          result.best.push_back({sign_ * candidates_[i].value, {candidates_[i].move}});
      }
      result.nodes = meter_.nodes();
      if (meter_.expired()) break;
      result.depth = depth;
      result.is_exact = !has_guessed_;
      if (on_depth) on_depth(result);
      Filter(depth);
      if (!IsWorthGoingOn((Clock::now() - start) / static_cast<int64_t>(finished))) break;
    }
    return result;
  }

 private:
  struct Candidate {
    Move move;
    double value;  // For the root's player.
  };

  double SignOf(const State& state) const { return game_.Maximizes(game_.ToMove(state)) ? 1 : -1; }
  int Below(const State& state, int depth) const {
    return depth - (game_.UsesDepth(state) ? 1 : 0);
  }

  // Returns how many it finished, and leaves those first, in order.
  size_t RateCandidates(int depth) {
    auto next = candidates_.begin();
    for (; next != candidates_.end(); ++next) {
      next->value = sign_ * Value(game_.After(root_, next->move), Below(root_, depth));
      if (meter_.expired()) break;
    }
    std::ranges::stable_sort(candidates_.begin(), next, std::greater(), &Candidate::value);
    return static_cast<size_t>(next - candidates_.begin());
  }

  // After depth 1, eight moves that are within a mistake of the best; then half as many, and so on.
  void Filter(int depth) {
    const int halvings = std::min(depth - 1, 2);
    const double least = candidates_[0].value - std::ldexp(G::kMistake, -2 * halvings);
    const size_t most = size_t{8} >> halvings;
    while (candidates_.size() > limits_.moves_wanted &&
           (candidates_.size() > most || candidates_.back().value < least)) {
      candidates_.pop_back();
    }
  }

  // Unless a depth was asked for, another one must be able to change the move. A budget of nodes
  // promises the same answer every time, so it takes no guess from the clock.
  bool IsWorthGoingOn(Clock::duration time_per_move) const {
    if (limits_.depth != kMaxDepth) return true;
    if (candidates_.size() == 1) return false;
    return limits_.nodes != UINT64_MAX ||
           Clock::now() + 2 * most_outcomes_ * time_per_move < limits_.deadline;
  }

  double Value(const State& state, int depth) {
    if (!meter_.CountNode()) return 0;
    if (game_.IsOver(state)) return game_.Payoff(state);
    const bool repeats = path_.Occurrences(game_, state) > 0;
    if (depth > 0 && !repeats) return Expand(state, depth);
    has_guessed_ = true;
    return repeats ? 0 : evaluator_(state);
  }

  [[gnu::noinline]] double Expand(const State& state, int depth) {
    Moves moves;
    game_.LegalMoves(state, moves);
    path_.Push(game_, state);
    const Player player = game_.ToMove(state);
    const int below = player == kChance ? depth : Below(state, depth);
    const double value = player == kChance || game_.IsModelled(player)
                             ? Average(state, moves, below)
                             : FollowFavourite(state, moves, below);
    path_.Pop();
    return value;
  }

  double Average(const State& state, const Moves& moves, int depth) {
    most_outcomes_ = std::max<int64_t>(most_outcomes_, std::ssize(moves));
    absl::InlinedVector<double, 24> chances(moves.size());
    game_.Probabilities(state, moves, std::span(chances.data(), chances.size()));
    double mean = 0;
    for (size_t i = 0; i < moves.size() && !meter_.expired(); ++i)
      mean += chances[i] * Value(game_.After(state, moves[i]), depth);
    return mean;
  }

  double FollowFavourite(const State& state, const Moves& moves, int depth) {
    if (moves.size() == 1) return Value(game_.After(state, moves[0]), depth);
    const double sign = SignOf(state);
    Candidate best{moves[0], -kInfinity};
    for (const Move& move : moves) {
      const double value = sign * Value(game_.After(state, move), 0);
      if (value > best.value) best = {move, value};
    }
    return depth == 0 ? sign * best.value : Value(game_.After(state, best.move), depth);
  }

  Evaluator evaluator_;
  const G& game_;
  const State& root_;
  Path<G> path_;
  const SearchLimits& limits_;
  Meter meter_;
  double sign_;
  std::vector<Candidate> candidates_;
  bool has_guessed_ = false;
  int64_t most_outcomes_ = 1;  // Of a chance node; about what another depth multiplies the time by.
};

}  // namespace lyceum::games
