#pragma once

#include <deque>
#include <optional>

#include "services/games/connect4/prover.h"

namespace lyceum::games::connect4 {

// Finds exact scores by a series of proofs. The table is kept from one position to the next, and
// it and the number of threads grow only with the work.
class ScoreSearch {
 public:
  explicit ScoreSearch(Context& context) : context_(context), main_(tables_, &context) {}

  // Of a game that is not over, for the player to move. Nothing if the context has stopped.
  std::optional<int> Score(const Stones& stones);

  // Of the calling thread.
  uint64_t nodes() const { return main_.nodes(); }

 private:
  Finding Prove(const Node& root, int target);
  Finding ProveTogether(const Node& root, int target, uint64_t max_nodes);
  // Returns the number of nodes until it is next due.
  uint64_t GrowTableIfDue();

  Context& context_;
  ProofTables tables_;
  Prover main_;
  std::deque<Prover> helpers_;
  bool can_grow_ = true;
};

}  // namespace lyceum::games::connect4
