// The textbook searches. They differ only in what they prune and in what they take the opponents to
// do, so they are one recursion. They take moves in the game's order, keep no table, and count
// every position that they generate, so their node counts are those of a worked exercise.
#pragma once

#include <fmt/core.h>

#include <cmath>

#include "absl/container/inlined_vector.h"
#include "services/core/random.h"
#include "services/games/search/search.h"

namespace lyceum::games {

struct TreeSearchKind {
  enum class Pruning : uint8_t {
    kNone,
    kAlphaBeta,  // Among players' moves; chance nodes are searched in full.
    kStar1,      // At chance nodes too, from the bounds on values (Ballard 1983).
    kStar2,      // After first probing one move under each outcome.
  };

  Pruning pruning = Pruning::kNone;
  bool averages_opponents = false;  // By the game's probabilities, as expectimax does.
};

template <Game G, EvaluatorOf<G> Evaluator>
class TreeSearch {
 public:
  using State = G::State;
  using Move = G::Move;
  using Moves = G::Moves;
  using Pruning = TreeSearchKind::Pruning;

  TreeSearch(const Root<G>& root, TreeSearchKind kind, const SearchLimits& limits, Context& context)
      : game_(root.game),
        root_(root.state),
        path_(root.path),
        evaluator_(root.template Make<Evaluator>()),
        kind_(kind),
        limits_(limits),
        context_(context),
        meter_(limits, context),
        maximizes_(game_.Maximizes(game_.ToMove(root_))),
        is_observed_(G::kShowsEveryNode || context.wants_trace()) {}

  SearchResult<Move> Run(const DepthListener<Move>& on_depth) {
    Moves moves;
    game_.LegalMoves(root_, moves);
    if (limits_.shuffles_root) Random(limits_.seed).Shuffle(moves);
    SearchResult<Move> result{.best = {{evaluator_(root_), {moves[0]}}}};
    for (int depth = limits_.deepens() ? 1 : limits_.depth;
         depth <= limits_.depth && !result.is_exact; ++depth) {
      std::vector<Variation<Move>> best = SearchRoot(moves, depth);
      if (meter_.expired()) {
        // The earlier best move was tried first, so what has beaten it is better still.
        if (!best.empty() && (result.depth == 0 || limits_.moves_wanted == 1))
          result.best = std::move(best);
        break;
      }
      result = {std::move(best), depth, meter_.nodes(), !met_horizon_, std::move(tree_)};
      if (on_depth) on_depth(result);
      const auto leader = std::ranges::find(moves, result.best.front().moves.front());
      std::rotate(moves.begin(), leader, leader + 1);
    }
    result.nodes = meter_.nodes();
    return result;
  }

 private:
  struct Window {
    double alpha = -kInfinity;
    double beta = kInfinity;
  };
  using Numbers = absl::InlinedVector<double, 24>;

  std::vector<Variation<Move>> SearchRoot(const Moves& moves, int depth) {
    met_horizon_ = false;
    tree_.assign(G::kShowsEveryNode ? 1 : 0, {});
    meter_.CountNode();
    std::vector<Variation<Move>> best;
    Window window;
    for (const Move& move : moves) {
      const double value = Child(root_, move, depth - (game_.UsesDepth(root_) ? 1 : 0), 0, window);
      if (meter_.expired()) break;
      Variation<Move> variation{value, {move}};
      variation.moves.insert(variation.moves.end(), lines_[1].rbegin(), lines_[1].rend());
      Rank(best, std::move(variation), maximizes_, limits_.moves_wanted);
      if (kind_.pruning != Pruning::kNone && best.size() == limits_.moves_wanted) {
        (maximizes_ ? window.alpha : window.beta) = best.back().value;
      }
    }
    if (!tree_.empty() && !best.empty()) tree_.front().value = best.front().value;
    return best;
  }

  double Child(const State& parent, const Move& move, int depth, size_t ply, Window window) {
    if (is_observed_) [[unlikely]]
      return ObservedChild(parent, move, depth, ply, window);
    return Value(game_.After(parent, move), depth, ply + 1, window);
  }

  // Exact if it is inside the window; otherwise a bound on the side where it left it.
  double Value(const State& state, int depth, size_t ply, Window window) {
    if (lines_.size() <= ply) lines_.resize(ply + 1);
    lines_[ply].clear();
    if (!meter_.CountNode()) return 0;
    if (game_.IsOver(state)) return game_.Payoff(state);
    const bool repeats = path_.Occurrences(game_, state) > 0;
    if (repeats || depth == 0) {
      met_horizon_ = true;
      return repeats ? 0 : evaluator_(state);
    }
    Moves moves;
    game_.LegalMoves(state, moves);
    const Player player = game_.ToMove(state);
    const int below = depth - (player != kChance && game_.UsesDepth(state) ? 1 : 0);
    path_.Push(game_, state);
    const double value = IsAveraged(player) ? Average(state, moves, below, ply, window)
                                            : Choose(state, moves, below, ply, window);
    path_.Pop();
    return value;
  }

  bool IsAveraged(Player player) const {
    return player == kChance || (kind_.averages_opponents && game_.Maximizes(player) != maximizes_);
  }

  double Choose(const State& state, const Moves& moves, int depth, size_t ply, Window window) {
    const bool maximizes = game_.Maximizes(game_.ToMove(state));
    double best = maximizes ? -kInfinity : kInfinity;
    for (size_t i = 0; i < moves.size() && !meter_.expired(); ++i) {
      const double value = Child(state, moves[i], depth, ply, window);
      if (maximizes ? value <= best : value >= best) continue;
      best = value;
      lines_[ply].swap(lines_[ply + 1]);
      lines_[ply].push_back(moves[i]);
      if (kind_.pruning == Pruning::kNone) continue;
      if (maximizes) window.alpha = std::max(window.alpha, best);
      if (!maximizes) window.beta = std::min(window.beta, best);
      if (window.alpha < window.beta) continue;
      NotePruned(state, moves, i + 1, ply, window);
      break;
    }
    return best;
  }

  double Average(const State& state, const Moves& moves, int depth, size_t ply, Window window) {
    Numbers chances(moves.size());
    game_.Probabilities(state, moves, std::span(chances.data(), chances.size()));
    if (kind_.pruning >= Pruning::kStar1)
      return BoundedAverage(state, moves, chances, depth, ply, window);
    double sum = 0;
    for (size_t i = 0; i < moves.size() && !meter_.expired(); ++i) {
      if (chances[i] > 0) sum += chances[i] * Child(state, moves[i], depth, ply, {});
    }
    return sum;
  }

  // Keeps bounds on each outcome, and stops once their average is outside the window.
  double BoundedAverage(const State& state, const Moves& moves, const Numbers& chances, int depth,
                        size_t ply, Window window) {
    ValueBounds all = game_.Bounds(state);
    absl::InlinedVector<ValueBounds, 24> each(moves.size(), all);
    const auto window_for = [&](size_t i) {
      return Window{each[i].highest + (window.alpha - all.highest) / chances[i],
                    each[i].lowest + (window.beta - all.lowest) / chances[i]};
    };
    const auto narrow = [&](size_t i, ValueBounds bounds) {
      all.lowest += chances[i] * (bounds.lowest - each[i].lowest);
      all.highest += chances[i] * (bounds.highest - each[i].highest);
      each[i] = bounds;
    };
    const auto is_decided = [&] {
      return all.highest <= window.alpha || all.lowest >= window.beta || meter_.expired();
    };
    for (size_t i = 0; kind_.pruning == Pruning::kStar2 && i < moves.size() && !is_decided(); ++i) {
      if (chances[i] > 0)
        narrow(i,
               ProbeOneMove(game_.After(state, moves[i]), depth, ply + 1, window_for(i), each[i]));
    }
    double sum = 0;
    for (size_t i = 0; i < moves.size(); ++i) {
      if (is_decided()) {
        NotePruned(state, moves, i, ply, window);
        return all.highest <= window.alpha ? all.highest : all.lowest;
      }
      if (chances[i] <= 0) continue;
      const Window inner = window_for(i);
      const double value = Child(state, moves[i], depth, ply, inner);
      narrow(i, {value <= inner.alpha ? each[i].lowest : value,
                 value >= inner.beta ? each[i].highest : value});
      // Rounding must not leave a bound just inside the window, where it would pass for a value.
      if (value <= inner.alpha) all.highest = std::min(all.highest, window.alpha);
      if (value >= inner.beta) all.lowest = std::max(all.lowest, window.beta);
      sum += chances[i] * value;
    }
    return all.highest <= window.alpha ? all.highest
                                       : (all.lowest >= window.beta ? all.lowest : sum);
  }

  // A player gets at least what the first move gives.
  ValueBounds ProbeOneMove(const State& state, int depth, size_t ply, Window window,
                           ValueBounds bounds) {
    if (depth == 0 || game_.IsOver(state) || IsAveraged(game_.ToMove(state)) ||
        G::kRepetitionsForDraw > 0)
      return bounds;
    const bool maximizes = game_.Maximizes(game_.ToMove(state));
    const bool can_cut = std::isfinite(maximizes ? window.beta : window.alpha);
    if (!can_cut || !meter_.CountNode()) return bounds;
    Moves moves;
    game_.LegalMoves(state, moves);
    const Window one_sided =
        maximizes ? Window{.beta = window.beta} : Window{.alpha = window.alpha};
    const bool was_observed = std::exchange(is_observed_, false);
    const double value =
        Child(state, moves[0], depth - (game_.UsesDepth(state) ? 1 : 0), ply, one_sided);
    is_observed_ = was_observed;
    return maximizes ? ValueBounds{value, bounds.highest} : ValueBounds{bounds.lowest, value};
  }

  [[gnu::noinline]] double ObservedChild(const State& parent, const Move& move, int depth,
                                         size_t ply, Window window) {
    NodeReport report{.move = game_.MoveText(parent, move),
                      .depth = static_cast<uint32_t>(ply + 1)};
    const size_t place = tree_.size();
    if (G::kShowsEveryNode) tree_.push_back(report);
    Note("visit", report, kind_.pruning == Pruning::kNone ? "" : Spell(window));
    report.value = Value(game_.After(parent, move), depth, ply + 1, window);
    if (meter_.expired()) return 0;
    const bool is_leaf =
        lines_[ply + 1].empty() && (depth == 0 || game_.IsOver(game_.After(parent, move)));
    const char* relation = "=";
    if (!is_leaf && (window.alpha >= report.value || report.value >= window.beta)) {
      report.kind =
          report.value <= window.alpha ? NodeReport::Kind::kAtMost : NodeReport::Kind::kAtLeast;
      relation = report.value <= window.alpha ? "<=" : ">=";
    }
    Note("value", report, fmt::format("{} {:.6g}", relation, report.value));
    if (G::kShowsEveryNode) tree_[place] = report;
    return report.value;
  }

  void NotePruned(const State& state, const Moves& moves, size_t first, size_t ply, Window window) {
    for (size_t i = first; is_observed_ && i < moves.size() && !meter_.expired(); ++i) {
      const NodeReport report{game_.MoveText(state, moves[i]), static_cast<uint32_t>(ply + 1),
                              NodeReport::Kind::kPruned};
      Note("prune", report, Spell(window));
      if (G::kShowsEveryNode) tree_.push_back(report);
    }
  }

  void Note(const char* kind, const NodeReport& node, const std::string& detail) {
    context_.RecordStep([&] { return TraceStep{kind, node.depth, node.move, detail}; });
    is_observed_ = G::kShowsEveryNode || context_.wants_trace();
  }

  static std::string Spell(Window window) {
    return fmt::format("alpha {:.6g}, beta {:.6g}", window.alpha, window.beta);
  }

  const G& game_;
  const State& root_;
  Path<G> path_;
  Evaluator evaluator_;
  TreeSearchKind kind_;
  const SearchLimits& limits_;
  Context& context_;
  Meter meter_;
  bool maximizes_;  // The root's player.
  bool is_observed_;
  bool met_horizon_ = false;
  std::vector<std::vector<Move>> lines_;  // By ply: the best line from there, last move first.
  std::vector<NodeReport> tree_;
};

}  // namespace lyceum::games
