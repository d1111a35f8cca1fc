#pragma once

#include <span>
#include <vector>

#include "services/core/bits.h"
#include "services/core/context.h"
#include "services/planning/model/ground_task.h"

namespace lyceum::planning {

// Finds the applicable actions of a state: a trie of preconditions, laid out in preorder so that
// walking it is one loop that jumps over each subtree whose fact is false.
class SuccessorTree {
 public:
  SuccessorTree(const GroundTask& task, std::span<const ActionId> actions, Context& context);

  void FindApplicable(BitsView state, std::vector<ActionId>& applicable) const;

 private:
  struct Node {
    FactId fact;
    uint32_t subtree_end;
    uint32_t first_action;  // Its actions end where those of the next node begin.
  };

  void AddSubtree(const JaggedArray<FactId>& conditions, std::span<ActionId> actions);

  std::vector<ActionId> unconditional_;
  std::vector<uint32_t> roots_;  // By first precondition: where its subtree begins.
  std::vector<Node> nodes_;
  std::vector<ActionId> actions_;
};

}  // namespace lyceum::planning
