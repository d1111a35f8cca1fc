// The order in which the tuned search tries moves: the table's move first, and then by how often
// each move has lately caused a cut-off (its history), with a bonus for the last move that did so
// at this ply (the killer).
#pragma once

#include <algorithm>
#include <array>

#include "absl/container/inlined_vector.h"
#include "services/games/game.h"

namespace lyceum::games {

inline constexpr int kMaxPly = 200;

struct Candidate {
  int16_t priority;
  uint16_t index;  // Among the legal moves.
};

// Sorts no further than the search gets, which is usually the first move.
class Candidates {
 public:
  size_t size() const { return list_.size(); }
  const Candidate& operator[](size_t place) const { return list_[place]; }
  void Add(int priority, size_t index) {
    list_.push_back({static_cast<int16_t>(priority), static_cast<uint16_t>(index)});
  }

  // Of equal ones, the game's first.
  uint16_t BringBestTo(size_t place) {
    Candidate* const list = list_.data();
    size_t best = place;
    for (size_t i = place + 1; i < list_.size(); ++i)
      best = list[i].priority > list[best].priority ? i : best;
    for (; best > place; --best) std::swap(list[best], list[best - 1]);
    return list[place].index;
  }

  bool WasPutOff(size_t place) const { return list_[place].priority == kPutOff; }
  void PutOff(size_t place) { list_[place].priority = kPutOff; }

 private:
  static constexpr int16_t kPutOff = INT16_MIN;

  absl::InlinedVector<Candidate, 32> list_;
};

template <Game G>
class MoveOrder {
 public:
  Candidates Prioritize(const G::Moves& moves, size_t table_move, int ply) const {
    Candidates candidates;
    for (size_t i = 0; i < moves.size(); ++i) {
      const size_t key = G::MoveKey(moves[i]);
      const int priority = history_[ply & 1][key] + (key + 1 == killers_[ply] ? kKillerBonus : 0);
      candidates.Add(i == table_move ? INT16_MAX : priority, i);
    }
    return candidates;
  }

  // The last of the first `tried` candidates caused a cut-off, and the others failed to.
  void Learn(const G::Moves& moves, const Candidates& candidates, size_t tried, int ply) {
    for (size_t place = 0; place < tried; ++place) {
      int16_t& history = history_[ply & 1][G::MoveKey(moves[candidates[place].index])];
      history += ((place + 1 == tried ? kMostHistory : -kMostHistory) - history) / 16;
    }
    killers_[ply] = static_cast<uint16_t>(G::MoveKey(moves[candidates[tried - 1].index]) + 1);
  }

 private:
  static constexpr int kMostHistory = 4096;
  static constexpr int kKillerBonus = kMostHistory / 4;

  std::array<std::array<int16_t, G::kMoveKeys>, 2> history_{};
  std::array<uint16_t, kMaxPly> killers_{};  // A move's key plus one.
};

}  // namespace lyceum::games
