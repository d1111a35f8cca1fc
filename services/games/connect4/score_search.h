#pragma once

#include <optional>

#include "services/games/connect4/team.h"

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
  // Returns the number of nodes until it is next due.
  uint64_t GrowTableIfDue();

  Context& context_;
  ProofTables tables_;
  Prover main_;
  std::optional<Team> team_;
  bool can_grow_ = true;
};

}  // namespace lyceum::games::connect4
