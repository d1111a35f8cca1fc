// The tuned alpha-beta search for duels: iterative deepening over one or more DuelThreads.
#pragma once

#include <deque>
#include <thread>

#include "services/core/input_limits.h"
#include "services/core/random.h"
#include "services/games/search/duel_thread.h"

namespace lyceum::games {

template <Game G, EvaluatorOf<G> Evaluator>
class DuelSearch {
 public:
  using Move = G::Move;

  DuelSearch(const Root<G>& root, const SearchLimits& limits, Context& context)
      : root_(root),
        limits_(limits),
        context_(context),
        main_(root, tables_, Meter(limits, context)) {}

  SearchResult<Move> Run(const DepthListener<Move>& on_depth) {
    typename G::Moves legal;
    root_.game.LegalMoves(root_.state, legal);
    if (limits_.shuffles_root) Random(limits_.seed).Shuffle(legal);
    for (const Move& move : legal) moves_.push_back({move, 0});
    main_.meter().CountNode();

    SearchResult<Move> result{.best = {{main_.evaluator()(root_.state), {legal[0]}}}};
    for (int depth = 1; depth <= limits_.depth && !result.is_exact; ++depth) {
      GrowTable();
      const uint64_t guesses_before = main_.guesses();
      const bool was_in_tables = IsInTables();
      const size_t finished = SearchTogether(depth);
      const size_t wanted = std::min(limits_.moves_wanted, moves_.size());
      // The earlier best move was tried first, so what has beaten it is better still.
      if (finished == moves_.size() || (finished > 0 && (wanted == 1 || depth == 1))) {
        result.best.clear();
        for (size_t i = 0; i < std::min(wanted, finished); ++i)
          result.best.push_back(ToVariation(moves_[i], depth));
      }
      result.nodes = Nodes();
      if (finished < moves_.size()) break;
      result.depth = depth;
      result.is_exact = main_.guesses() == guesses_before ||
                        std::ranges::all_of(result.best, [](const auto& each) {
                          return each.plies_to_end.has_value();
                        });
      // Tables that arrived halfway may have shown a slow win and not the fastest.
      if (IsInTables() != was_in_tables) result.is_exact = false;
      if (on_depth) on_depth(result);
    }
    return result;
  }

 private:
  using Thread = DuelThread<G, Evaluator>;
  struct RootMove {
    Move move;
    int score;
  };

  bool IsInTables() const { return root_.game.Probe(root_.state).has_value(); }

  uint64_t Nodes() {
    uint64_t nodes = main_.meter().nodes();
    for (Thread& helper : helpers_) nodes += helper.meter().nodes();
    return nodes;
  }

  // A short search should not pay for clearing a large table, so the table follows the search.
  void GrowTable() {
    constexpr uint64_t kMostBytes = 256 * kMebibyte;
    const bool is_worth_it = limits_.deadline - Clock::now() > Clock::now() - start_;
    if (is_worth_it)
      tables_.positions.Reserve(std::min(4 * Nodes(), limits_.nodes),
                                std::min(context_.memory_bytes() / 2, kMostBytes));
  }

  // Returns how many moves the main thread finished.
  size_t SearchTogether(int depth) {
    constexpr uint64_t kNodesWorthAThread = 5000;
    constexpr size_t kBusySlots = 1 << 12;
    // A node budget promises the same answer every time, which threads cannot.
    if (context_.threads() == 1 || limits_.nodes != UINT64_MAX || Nodes() < kNodesWorthAThread) {
      return SearchRoot(main_, moves_, depth);
    }
    if (helpers_.empty()) tables_.busy = std::vector<std::atomic<uint64_t>>(kBusySlots);
    stop_helpers_ = false;
    std::vector<std::jthread> threads;
    for (size_t i = 0; i + 1 < context_.threads(); ++i) {
      if (i == helpers_.size()) helpers_.emplace_back(root_, tables_, Meter(stop_helpers_));
      threads.emplace_back([this, depth, &helper = helpers_[i], moves = moves_]() mutable {
        helper.meter().Resume();
        // Most late moves are refuted too quickly to share, so helpers start from the other end.
        const size_t first_late = std::min(limits_.moves_wanted, moves.size());
        std::ranges::reverse(std::span(moves).subspan(first_late));
        SearchRoot(helper, moves, depth);
      });
    }
    const size_t finished = SearchRoot(main_, moves_, depth);
    stop_helpers_ = true;
    return finished;
  }

  // Leaves the best moves first.
  size_t SearchRoot(Thread& thread, std::vector<RootMove>& moves, int depth) const {
    const size_t wanted = limits_.moves_wanted;
    for (size_t i = 0; i < moves.size(); ++i) {
      const int alpha = i < wanted ? -kWinScore : moves[wanted - 1].score;
      const int score =
          thread.ScoreOfRootMove(root_.game.After(root_.state, moves[i].move), depth, alpha);
      if (thread.meter().expired()) return i;
      moves[i].score = score;
      if (score <= alpha) continue;
      const auto place =
          std::ranges::find_if(moves, [&](const RootMove& other) { return other.score < score; });
      const auto own = moves.begin() + static_cast<ptrdiff_t>(i);
      if (place < own) std::rotate(place, own, own + 1);
    }
    return moves.size();
  }

  // The line goes on for as long as the table knows a best move.
  Variation<Move> ToVariation(const RootMove& first, int depth) const {
    const G& game = root_.game;
    const int sign = game.ToMove(root_.state) == 0 ? 1 : -1;
    Variation<Move> variation{std::clamp(sign * first.score / double{kScorePerUnit}, -1.0, 1.0),
                              {first.move}};
    if (std::abs(first.score) >= kLeastWinScore)
      variation.plies_to_end = kWinScore - std::abs(first.score);
    typename G::State state = game.After(root_.state, first.move);
    for (Path<G> path = root_.path; std::ssize(variation.moves) < depth && !game.IsOver(state) &&
                                    path.Occurrences(game, state) == 0;) {
      const auto known = tables_.positions.Find(game.Hash(state));
      typename G::Moves moves;
      game.LegalMoves(state, moves);
      if (!known || known->move >= moves.size()) break;
      variation.moves.push_back(moves[known->move]);
      path.Push(game, state);
      state = game.After(state, variation.moves.back());
    }
    return variation;
  }

  const Root<G>& root_;
  const SearchLimits& limits_;
  Context& context_;
  Clock::time_point start_ = Clock::now();
  DuelTables tables_;
  Thread main_;
  std::deque<Thread> helpers_;
  std::atomic<bool> stop_helpers_ = false;
  std::vector<RootMove> moves_;
};

}  // namespace lyceum::games
