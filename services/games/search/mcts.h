// Monte Carlo tree search: UCT with random playouts, and a solver that backs proved values up the
// tree (Winands, Björnsson and Saito 2008). Chance and modelled players are sampled.
#pragma once

#include <cmath>
#include <deque>

#include "services/core/random.h"
#include "services/games/search/search.h"

namespace lyceum::games {

template <Game G, EvaluatorOf<G> Evaluator>
class MonteCarloSearch {
 public:
  using State = G::State;
  using Move = G::Move;

  MonteCarloSearch(const Root<G>& root, const SearchLimits& limits, Context& context)
      : root_(root),
        game_(root.game),
        evaluator_(root.template Make<Evaluator>()),
        limits_(limits),
        meter_(limits, context),
        random_(limits.seed),
        path_(root.path),
        max_nodes_(std::min<uint64_t>(context.memory_bytes() / 2 / sizeof(Node), 1 << 25)) {}

  SearchResult<Move> Run(const DepthListener<Move>& on_depth) {
    nodes_.emplace_back();
    Expand(nodes_.front(), root_.state);
    for (uint64_t round = 1; !nodes_.front().is_proved && meter_.CountNode(); ++round) {
      Visit(nodes_.front(), root_.state, 0);
      if (on_depth && round >= 256 && std::has_single_bit(round)) on_depth(Result());
    }
    if (limits_.moves_wanted > 1) RateAlternatives();
    return Result();
  }

 private:
  static constexpr double kExploration = 0.7;
  static constexpr int kLongestPlayout = 200;  // The evaluator then judges it.
  static constexpr int kDeepestNode = 500;

  struct Node {
    Move move{};
    uint32_t first_child = 0;
    uint32_t child_count = 0;
    uint32_t visits = 0;
    bool is_proved = false;
    double chance = 0;  // If its parent is sampled.
    double value = 0;   // The mean so far, or the proved value.
  };

  bool IsSampled(const State& state) const {
    return game_.ToMove(state) == kChance || game_.IsModelled(game_.ToMove(state));
  }
  double SignFor(const State& state) const { return game_.Maximizes(game_.ToMove(state)) ? 1 : -1; }

  std::ranges::subrange<typename std::deque<Node>::iterator> ChildrenOf(const Node& node) {
    const auto first = nodes_.begin() + node.first_child;
    return {first, first + node.child_count};
  }

  void Expand(Node& node, const State& state) {
    typename G::Moves moves;
    game_.LegalMoves(state, moves);
    chances_.resize(moves.size());
    if (IsSampled(state)) game_.Probabilities(state, moves, std::span(chances_));
    node.first_child = static_cast<uint32_t>(nodes_.size());
    node.child_count = static_cast<uint32_t>(moves.size());
    for (size_t i = 0; i < moves.size(); ++i)
      nodes_.push_back({.move = moves[i], .chance = chances_[i]});
  }

  // Proving the root may leave its other moves all but unseen.
  void RateAlternatives() {
    for (bool is_open = true; is_open && !meter_.expired();) {
      is_open = false;
      for (size_t i = 1; i <= nodes_.front().child_count; ++i) {
        if (nodes_[i].is_proved || !meter_.CountNode()) continue;
        Visit(nodes_[i], game_.After(root_.state, nodes_[i].move), 1);
        is_open = true;
      }
    }
  }

  // Returns the value of one simulation through the node.
  double Visit(Node& node, const State& state, int ply) {
    if (!node.is_proved && game_.IsOver(state))
      node = {.move = node.move,
              .is_proved = true,
              .chance = node.chance,
              .value = game_.Payoff(state)};
    const double value = node.is_proved ? node.value : Simulate(node, state, ply);
    if (meter_.expired()) return 0;
    ++node.visits;
    if (!node.is_proved) node.value += (value - node.value) / node.visits;
    seen_ = {std::min(seen_.lowest, value), std::max(seen_.highest, value)};
    return value;
  }

  double Simulate(Node& node, const State& state, int ply) {
    if (ply > 0 && path_.Occurrences(game_, state) > 0) return 0;
    if (node.child_count == 0) {
      if (node.visits == 0 || nodes_.size() >= max_nodes_ || ply == kDeepestNode)
        return Playout(state);
      Expand(node, state);
    }
    if (!meter_.CountNode()) return 0;
    deepest_ = std::max(deepest_, ply + 1);
    Node& child = IsSampled(state) ? Sample(node) : MostPromising(node, SignFor(state));
    if (ply > 0) path_.Push(game_, state);
    const double value = Visit(child, game_.After(state, child.move), ply + 1);
    if (ply > 0) path_.Pop();
    if (child.is_proved) TryToProve(node, state);
    return value;
  }

  Node& Sample(const Node& node) {
    chances_.clear();
    for (const Node& child : ChildrenOf(node)) chances_.push_back(child.chance);
    return nodes_[node.first_child + random_.Pick(chances_)];
  }

  // Exploration is scaled to the values seen, so that it suits any game's units.
  Node& MostPromising(const Node& node, double sign) {
    const double scale = kExploration * std::max(seen_.highest - seen_.lowest, 1e-6) *
                         std::sqrt(std::log(node.visits + 1.0));
    return *std::ranges::max_element(ChildrenOf(node), {}, [&](const Node& child) {
      if (child.is_proved) return sign * child.value;
      return child.visits == 0 ? kInfinity : sign * child.value + scale / std::sqrt(child.visits);
    });
  }

  void TryToProve(Node& node, const State& state) {
    const bool is_sampled = IsSampled(state);
    const double sign = is_sampled ? 1 : SignFor(state);
    bool are_all_proved = true;
    double best = -kInfinity;
    double mean = 0;
    for (const Node& child : ChildrenOf(node)) {
      are_all_proved = are_all_proved && (child.is_proved || (is_sampled && child.chance == 0));
      if (child.is_proved) best = std::max(best, sign * child.value);
      mean += child.chance * child.value;
    }
    const ValueBounds bounds = game_.Bounds(state);
    if (!are_all_proved &&
        (is_sampled || best < std::max(sign * bounds.lowest, sign * bounds.highest)))
      return;
    node.is_proved = true;
    node.value = is_sampled ? mean : sign * best;
  }

  double Playout(State state) {
    typename G::Moves moves;
    for (int ply = 0; !game_.IsOver(state); ++ply) {
      if (ply == kLongestPlayout || !meter_.CountNode()) return evaluator_(state);
      moves.clear();
      game_.LegalMoves(state, moves);
      size_t index = random_.Below(moves.size());
      if (IsSampled(state)) {
        chances_.resize(moves.size());
        game_.Probabilities(state, moves, std::span(chances_));
        index = random_.Pick(chances_);
      }
      state = game_.After(state, moves[index]);
    }
    return game_.Payoff(state);
  }

  // Of a proved node, a child that proves it comes first, and the rest go by value. Otherwise those
  // visited most come first, unless they are proved to be worse than the node seems.
  std::vector<const Node*> Ranked(const Node& node, double sign) {
    std::vector<const Node*> ranked;
    for (const Node& child : ChildrenOf(node)) ranked.push_back(&child);
    std::ranges::stable_sort(ranked, std::greater(), [&](const Node* child) {
      const bool is_as_good = sign * child->value >= sign * node.value;
      const int standing = !child->is_proved ? 1 : (is_as_good ? (node.is_proved ? 2 : 1) : 0);
      if (child->visits == 0) return std::pair(-1, 0.0);
      if (node.is_proved) return std::pair(standing / 2, sign * child->value);
      return std::pair(standing, static_cast<double>(child->visits));
    });
    return ranked;
  }

  SearchResult<Move> Result() {
    SearchResult<Move> result{
        .depth = deepest_, .nodes = meter_.nodes(), .is_exact = nodes_.front().is_proved};
    for (const Node* node : Ranked(nodes_.front(), SignFor(root_.state))) {
      if (result.best.size() == limits_.moves_wanted || (node->visits == 0 && !result.best.empty()))
        break;
      Variation<Move>& variation =
          result.best.emplace_back(Variation<Move>{node->value, {node->move}});
      for (State state = game_.After(root_.state, node->move);
           node->child_count > 0 && !IsSampled(state);) {
        node = Ranked(*node, SignFor(state)).front();
        variation.moves.push_back(node->move);
        state = game_.After(state, node->move);
      }
    }
    return result;
  }

  const Root<G>& root_;
  const G& game_;
  Evaluator evaluator_;
  const SearchLimits& limits_;
  Meter meter_;
  Random random_;
  Path<G> path_;
  size_t max_nodes_;
  std::deque<Node> nodes_;
  std::vector<double> chances_;
  ValueBounds seen_{kInfinity, -kInfinity};
  int deepest_ = 0;
};

}  // namespace lyceum::games
