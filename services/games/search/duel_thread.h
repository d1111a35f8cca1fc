// One thread of the tuned alpha-beta search: principal-variation search in negamax form, with a
// transposition table, killer and history ordering, and quiescence.
#pragma once

#include <array>
#include <cmath>

#include "absl/container/inlined_vector.h"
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
      : game_(root.game), path_(root.path), evaluator_(game_), tables_(tables), meter_(meter) {}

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
  static constexpr int kMaxPly = 200;
  static constexpr int kLeastSharedDepth = 4;

  struct Candidate {
    int priority;
    uint16_t index;
    bool was_put_off;
  };
  using Candidates = absl::InlinedVector<Candidate, 32>;

  int Search(const State& state, int depth, int ply, int alpha, int beta) {
    if (!meter_.CountNode()) return 0;
    if (game_.IsOver(state)) return ScoreOfEnd(state, ply);
    if (path_.Occurrences(game_, state) > 0) return Guess(0);
    if (const std::optional<Verdict> known = game_.Probe(state))
      return known->result * (kWinScore - ply - known->plies);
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
    if (known && known->depth >= depth) {
      const int score = AtPly(known->score, -ply);
      if ((known->is_at_least && score >= beta) || (known->is_at_most && score <= alpha)) {
        return known->depth == TranspositionTable::kProvedDepth ? score : Guess(score);
      }
    }
    typename G::Moves moves;
    game_.LegalMoves(state, moves);
    Candidates candidates = Prioritize(moves, known ? known->move : SIZE_MAX, ply);

    const uint64_t guesses_before = guesses_;
    int best = -kWinScore;
    uint16_t best_move = known ? known->move : 0;
    path_.Push(game_, state);
    for (size_t tried = 0; tried < candidates.size() && best < beta && !meter_.expired();) {
      Candidate& next = BringBestForward(candidates, tried);
      const State child = game_.After(state, moves[next.index]);
      std::atomic<uint64_t>* const claim = tried > 0 ? ClaimFor(child, depth) : nullptr;
      if (claim != nullptr &&
          claim->exchange(game_.Hash(child), std::memory_order_relaxed) == game_.Hash(child) &&
          !std::exchange(next.was_put_off, true)) {
        next.priority = -1 - static_cast<int>(tried);
        continue;
      }
      const int score = ScoreOfChild(child, depth, ply, std::max(alpha, best), beta, tried++);
      if (claim != nullptr) claim->store(0, std::memory_order_relaxed);
      if (score > std::max(alpha, best)) best_move = next.index;
      best = std::max(best, score);
    }
    path_.Pop();
    if (meter_.expired()) return 0;
    if (best >= beta) Reward(moves[best_move], depth, ply);
    tables_.positions.Store(key,
                            {.score = static_cast<int16_t>(AtPly(best, ply)),
                             .move = best_move,
                             .depth = guesses_ == guesses_before ? TranspositionTable::kProvedDepth
                                                                 : static_cast<uint8_t>(depth),
                             .is_at_least = best > alpha,
                             .is_at_most = best < beta});
    return best;
  }

  // All but the first move are expected to fail low, which a null window shows more cheaply.
  int ScoreOfChild(const State& child, int depth, int ply, int alpha, int beta, size_t tried) {
    if (depth > 1) tables_.positions.Prefetch(game_.Hash(child));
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

  Candidates Prioritize(const G::Moves& moves, size_t table_move, int ply) const {
    Candidates candidates;
    for (size_t i = 0; i < moves.size(); ++i) {
      const size_t key = G::MoveKey(moves[i]);
      int priority = history_[ply & 1][key];
      if (key + 1 == killers_[ply]) priority = INT32_MAX - 1;
      if (i == table_move) priority = INT32_MAX;
      candidates.push_back({priority, static_cast<uint16_t>(i), false});
    }
    return candidates;
  }

  static Candidate& BringBestForward(Candidates& candidates, size_t place) {
    const auto first = candidates.begin() + place;
    const auto best = std::ranges::max_element(first, candidates.end(), {}, &Candidate::priority);
    std::rotate(first, best, best + 1);
    return *first;
  }

  void Reward(const Move& move, int depth, int ply) {
    constexpr int kMostHistory = 1 << 24;
    killers_[ply] = static_cast<uint16_t>(G::MoveKey(move) + 1);
    if ((history_[ply & 1][G::MoveKey(move)] += depth * depth) < kMostHistory) return;
    for (int& score : history_[ply & 1]) score /= 2;
  }

  const G& game_;
  Path<G> path_;
  Evaluator evaluator_;
  DuelTables& tables_;
  Meter meter_;
  uint64_t guesses_ = 0;
  std::array<std::array<int, G::kMoveKeys>, 2> history_{};
  std::array<uint16_t, kMaxPly> killers_{};  // A move's key plus one.
};

}  // namespace lyceum::games
