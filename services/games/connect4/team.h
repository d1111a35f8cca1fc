#pragma once

#include <barrier>
#include <thread>
#include <vector>

#include "services/games/connect4/prover.h"

namespace lyceum::games::connect4 {

// Threads that join in another's proofs. They sleep in between, as a proof may take less time than
// starting a thread.
class Team {
 public:
  Team(ProofTables& tables, uint32_t helpers);
  ~Team();

  // As `leader.Prove`, and ended by whoever finishes first.
  Finding Prove(Prover& leader, const Node& root, int target, uint64_t max_nodes);

 private:
  void Help();
  void TakePart(Prover& prover, uint64_t max_nodes);

  ProofTables& tables_;
  const Node* root_ = nullptr;  // Null sends the helpers home.
  int target_ = 0;
  std::atomic<Finding> finding_ = Finding::kOpen;
  std::barrier<> start_;
  std::barrier<> finish_;
  std::vector<std::jthread> helpers_;
};

}  // namespace lyceum::games::connect4
