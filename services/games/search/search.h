// What all game searches share: their limits, their results, and the count of their nodes.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "services/games/game.h"

namespace lyceum::games {

inline constexpr int kMaxDepth = 100;
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct SearchLimits {
  int depth = kMaxDepth;
  uint64_t nodes = UINT64_MAX;
  Clock::time_point deadline = Clock::time_point::max();
  size_t moves_wanted = 1;  // How many of the best moves get their true value.
  uint64_t seed = 0;
  bool shuffles_root = false;  // Varies the choice between equal moves.

  bool has_budget() const {
    return depth != kMaxDepth || nodes != UINT64_MAX || deadline != Clock::time_point::max();
  }
  // Whether something other than the depth may end the search, so that it has to deepen in steps.
  bool deepens() const {
    return depth == kMaxDepth || nodes != UINT64_MAX || deadline != Clock::time_point::max();
  }
};

template <typename Move>
struct Variation {
  double value = 0;
  std::vector<Move> moves;
  std::optional<int> plies_to_end;  // Of a forced win or loss.
};

// What a textbook search found out about one node.
struct NodeReport {
  enum class Kind : uint8_t { kExact = 1, kAtLeast, kAtMost, kPruned };  // As in the API.

  std::string move;  // Empty at the root.
  uint32_t depth = 0;
  Kind kind = Kind::kExact;
  double value = 0;
};

template <typename Move>
struct SearchResult {
  std::vector<Variation<Move>> best;  // Best first, and never empty.
  int depth = 0;                      // Zero if not even the first was finished.
  uint64_t nodes = 0;                 // The root included.
  bool is_exact = false;
  std::vector<NodeReport> tree;  // In preorder.
};

template <typename Move>
using DepthListener = std::function<void(const SearchResult<Move>&)>;

// Keeps the `count` best variations; of equal ones, the first.
template <typename Move>
void Rank(std::vector<Variation<Move>>& best, Variation<Move> variation, bool maximizes,
          size_t count) {
  const auto place = std::ranges::find_if(best, [&](const Variation<Move>& other) {
    return maximizes ? variation.value > other.value : variation.value < other.value;
  });
  best.insert(place, std::move(variation));
  if (best.size() > count) best.pop_back();
}

// Counts one thread's nodes, and says when to stop.
class Meter {
 public:
  Meter(const SearchLimits& limits, Context& context)
      : context_(&context), max_nodes_(limits.nodes), deadline_(limits.deadline) {}
  // For a helper thread.
  explicit Meter(const std::atomic<bool>& stop) : stop_(&stop) {}

  // False, from then on, if the node is one too many.
  bool CountNode() { return ++nodes_ < next_check_ || Check(); }

  // For a helper thread whose flag has been lowered again.
  void Resume() { expired_ = false; }

  bool expired() const { return expired_; }
  uint64_t nodes() const { return nodes_; }

 private:
  bool Check();

  Context* context_ = nullptr;
  const std::atomic<bool>* stop_ = nullptr;
  uint64_t max_nodes_ = UINT64_MAX;
  Clock::time_point deadline_ = Clock::time_point::max();
  uint64_t nodes_ = 0;
  uint64_t next_check_ = std::min<uint64_t>(max_nodes_, 31) + 1;  // Room for a first answer.
  bool expired_ = false;
};

// The hashes of the positions that led to the present one, itself included, in a game that has
// draws by repetition. A search scores the first repetition as that draw: what is best once is best
// again.
template <Game G>
class Path {
 public:
  // How often the state, which is not yet on the path, is there already.
  int Occurrences(const G& game, const G::State& state) const {
    int count = 0;
    if constexpr (G::kRepetitionsForDraw > 0) {
      const auto reach = std::min(static_cast<size_t>(game.ReversiblePlies(state)), hashes_.size());
      if (reach < 2) return 0;
      const uint64_t hash = game.Hash(state);
      for (size_t back = 2; back <= reach; ++back)
        count += hashes_[hashes_.size() - back] == hash ? 1 : 0;
    }
    return count;
  }

  void Push(const G& game, const G::State& state) {
    if constexpr (G::kRepetitionsForDraw > 0) hashes_.push_back(game.Hash(state));
  }
  void Pop() {
    if constexpr (G::kRepetitionsForDraw > 0) hashes_.pop_back();
  }

 private:
  std::vector<uint64_t> hashes_;
};

struct CompiledModel;

template <typename Evaluator, typename G>
concept TakesModel = std::constructible_from<Evaluator, const G&, const CompiledModel*>;

// Where a search starts: a player is to move, and the game is not over.
template <Game G>
struct Root {
  const G& game;
  const G::State& state;
  const Path<G>& path;
  const CompiledModel* model = nullptr;  // In place of the one that comes with Lyceum.

  template <EvaluatorOf<G> Evaluator>
  Evaluator Make() const {
    if constexpr (TakesModel<Evaluator, G>) {
      return Evaluator(game, model);
    } else {
      return Evaluator(game);
    }
  }
};

}  // namespace lyceum::games
