// One thread of the tuned alpha-beta search: principal-variation search in negamax form, with a
// transposition table, quiescence and, for games that ask, ProbCut and late-move reductions.
#pragma once

#include <cmath>

#include "services/games/search/move_order.h"
#include "services/games/search/search.h"
#include "services/games/search/transposition_table.h"

namespace lyceum::games {

// Scores are whole numbers, for the player to move. A win counts down with its distance.
inline constexpr int kScorePerUnit = 10'000;
inline constexpr int kWinScore = 30'000;
inline constexpr int kLeastWinScore = 20'000;

// What the threads of one search share.
struct DuelTables {
  TranspositionTable positions;
  // The positions that some thread is in. Another thread leaves those until last, by when their
  // result is usually in the table (Weill's ABDADA). Empty with one thread.
  std::vector<std::atomic<uint64_t>> busy;
};

template <Game G, EvaluatorOf<G> Evaluator>
class DuelThread {
 public:
  using State = G::State;
  using Move = G::Move;

  DuelThread(const Root<G>& root, DuelTables& tables, Meter meter)
      : game_(root.game),
        path_(root.path),
        evaluator_(root.template Make<Evaluator>()),
        tables_(tables),
        meter_(meter) {}

  Evaluator& evaluator() { return evaluator_; }
  Meter& meter() { return meter_; }
  // Counts the evaluations and other guesses so far; a search that adds none is a proof.
  uint64_t guesses() const { return guesses_; }

  // The score of a move that leads to `next`: exact if it is above `alpha`.
  int ScoreOfRootMove(const State& next, int depth, int alpha) {
    if (alpha > -kWinScore) {
      const int bound = -Search(next, depth - 1, 1, -alpha - 1, -alpha);
      if (bound <= alpha) return bound;
    }
    return -Search(next, depth - 1, 1, -kWinScore, -alpha);
  }

 private:
  using Entry = TranspositionTable::Entry;
  static constexpr int kLeastSharedDepth = 4;

  int Search(const State& state, int depth, int ply, int alpha, int beta) {
    if (!meter_.CountNode()) return 0;
    if (game_.IsOver(state)) return ScoreOfEnd(state, ply);
    // Perfect play makes progress, so it may pass once more through a position of the game so far.
    const int occurrences = path_.Occurrences(game_, state);
    if (occurrences > 0 && occurrences + 1 >= G::kRepetitionsForDraw) return Guess(0);
    if (const std::optional<Verdict> known = game_.Probe(state))
      return known->result * (kWinScore - ply - known->plies);
    if (occurrences > 0) return Guess(0);
    if (ply >= kMaxPly || (depth <= 0 && game_.IsQuiet(state))) {
      return Guess(ForMover(state, static_cast<int>(evaluator_(state) * kScorePerUnit)));
    }
    return depth <= 0 ? Quiesce(state, ply, alpha, beta)
                      : SearchMoves(state, depth, ply, alpha, beta);
  }

  int ScoreOfEnd(const State& state, int ply) {
    const int result = ForMover(state, static_cast<int>(game_.Payoff(state)));
    // Where positions can repeat, a draw depends on the way to it.
    return result == 0 && G::kRepetitionsForDraw > 0 ? Guess(0) : result * (kWinScore - ply);
  }

  int ForMover(const State& state, int score) const {
    return game_.ToMove(state) == 0 ? score : -score;
  }

  int Guess(int score) {
    ++guesses_;
    return score;
  }

  int Quiesce(const State& state, int ply, int alpha, int beta) {
    typename G::Moves moves;
    game_.LegalMoves(state, moves);
    int best = -kWinScore;
    path_.Push(game_, state);
    for (size_t i = 0; i < moves.size() && best < beta; ++i) {
      best = std::max(
          best, -Search(game_.After(state, moves[i]), 0, ply + 1, -beta, -std::max(alpha, best)));
    }
    path_.Pop();
    return best;
  }

  int SearchMoves(const State& state, int depth, int ply, int alpha, int beta) {
    const uint64_t key = game_.Hash(state);
    const std::optional<Entry> known = tables_.positions.Find(key);
    if (known && known->depth >= depth && Holds(*known, state)) {
      const int score = AtPly(known->score, -ply);
      if ((known->is_at_least && score >= beta) || (known->is_at_most && score <= alpha)) {
        return known->depth == TranspositionTable::kProvedDepth ? score : Guess(score);
      }
    }
    if (const std::optional<int> cut = ProbableCut(state, depth, ply, alpha, beta)) return *cut;

    typename G::Moves moves;
    game_.LegalMoves(state, moves);
    Candidates candidates = order_.Prioritize(moves, known ? known->move : SIZE_MAX, ply);
    const uint64_t guesses_before = guesses_;
    int best = -kWinScore;
    uint16_t best_move = known ? known->move : TranspositionTable::kNoMove;
    size_t tried = 0;
    path_.Push(game_, state);
    while (tried < candidates.size() && best < beta && !meter_.expired()) {
      const uint16_t index = candidates.BringBestTo(tried);
      const State child = game_.After(state, moves[index]);
      std::atomic<uint64_t>* const claim = tried > 0 ? ClaimFor(child, depth) : nullptr;
      if (claim != nullptr &&
          claim->exchange(game_.Hash(child), std::memory_order_relaxed) == game_.Hash(child) &&
          !candidates.WasPutOff(tried)) {
        candidates.PutOff(tried);
        continue;
      }
      const int score = ScoreOfChild(child, depth, ply, std::max(alpha, best), beta, tried++);
      if (claim != nullptr) claim->store(0, std::memory_order_relaxed);
      if (score > std::max(alpha, best)) best_move = index;
      best = std::max(best, score);
      if (tried == 1 && best < beta && depth > 1) PrefetchChildren(state, moves);
    }
    path_.Pop();
    if (meter_.expired()) return 0;
    if (best >= beta && moves.size() > 1 && game_.IsQuiet(state))
      order_.Learn(moves, candidates, tried, ply);
    tables_.positions.Store(key,
                            {.score = static_cast<int16_t>(AtPly(best, ply)),
                             .move = best_move,
                             .depth = guesses_ == guesses_before ? TranspositionTable::kProvedDepth
                                                                 : static_cast<uint8_t>(depth),
                             .reversible_plies = ReversiblePlies(state),
                             .is_at_least = best > alpha,
                             .is_at_most = best < beta});
    return best;
  }

  // When the first move gives no cut-off, all of them are usually needed.
  void PrefetchChildren(const State& state, const G::Moves& moves) const {
    for (const Move& move : moves) tables_.positions.Prefetch(game_.Hash(game_.After(state, move)));
  }

  uint8_t ReversiblePlies(const State& state) const {
    if constexpr (requires { G::kReversiblePliesForDraw; })
      return static_cast<uint8_t>(game_.ReversiblePlies(state));
    return 0;
  }

  // A win that was found with more time left before the no-progress draw may now come too late.
  bool Holds(const Entry& entry, const State& state) const {
    if constexpr (requires { G::kReversiblePliesForDraw; }) {
      static_assert(G::kReversiblePliesForDraw <= UINT8_MAX);
      const int spent = ReversiblePlies(state);
      return std::abs(entry.score) < kLeastWinScore || spent <= entry.reversible_plies ||
             spent + kWinScore - std::abs(entry.score) <= G::kReversiblePliesForDraw;
    }
    return true;
  }

  // If a shallow search beats beta by a margin, a full one nearly always would (Buro's ProbCut).
  std::optional<int> ProbableCut(const State& state, int depth, int ply, int alpha, int beta) {
    if constexpr (requires { G::kCutMarginPerPly; }) {
      if (depth < 3 || beta > alpha + 1 || std::abs(beta) >= kScorePerUnit) return std::nullopt;
      const int margin = depth * static_cast<int>(G::kCutMarginPerPly * kScorePerUnit);
      const uint64_t guesses_before = guesses_;
      const int score = SearchMoves(state, depth * 2 / 5, ply, alpha + margin, beta + margin);
      if (score >= beta + margin) return score >= kLeastWinScore ? score : Guess(score - margin);
      guesses_ = guesses_before;
    }
    return std::nullopt;
  }

  // All but the first move are expected to fail low, which a null window shows more cheaply.
  int ScoreOfChild(const State& child, int depth, int ply, int alpha, int beta, size_t tried) {
    if (tried == 0 && depth > 1) tables_.positions.Prefetch(game_.Hash(child));
    if (tried > 0) {
      if (G::kReducesLateMoves && tried >= 2 && depth >= 3 && game_.IsQuiet(child)) {
        const int reduced = -Search(child, depth - 2, ply + 1, -alpha - 1, -alpha);
        if (reduced <= alpha) return reduced;
      }
      const int bound = -Search(child, depth - 1, ply + 1, -alpha - 1, -alpha);
      if (bound <= alpha || bound >= beta) return bound;
    }
    return -Search(child, depth - 1, ply + 1, -beta, -alpha);
  }

  std::atomic<uint64_t>* ClaimFor(const State& child, int depth) {
    if (tables_.busy.empty() || depth < kLeastSharedDepth) return nullptr;
    return &tables_.busy[game_.Hash(child) & (tables_.busy.size() - 1)];
  }

  // The table counts a win's distance from its own position, and the search from the root.
  static int AtPly(int score, int ply) {
    if (std::abs(score) < kLeastWinScore) return score;
    return score > 0 ? score + ply : score - ply;
  }

  const G& game_;
  Path<G> path_;
  Evaluator evaluator_;
  DuelTables& tables_;
  Meter meter_;
  uint64_t guesses_ = 0;
  MoveOrder<G> order_;
};

}  // namespace lyceum::games
