#pragma once

#include <atomic>
#include <vector>

#include "services/core/context.h"
#include "services/games/connect4/expansion.h"

namespace lyceum::games::connect4 {

// What the threads of one solver share.
struct ProofTables {
  BoundsTable bounds;
  // The positions that some thread is in. Another thread leaves those until last (Weill's ABDADA).
  // Empty while there is one thread.
  std::vector<std::atomic<uint64_t>> busy;
  std::atomic<bool> should_stop = false;
};

// One thread of the solver: a depth-first search that asks only whether a score is reached.
class alignas(64) Prover {
 public:
  // Only the thread that made the context may have it; others pass null.
  Prover(ProofTables& tables, Context* context) : tables_(tables), context_(context) {}

  // Open if it was stopped, or took about `max_nodes`. The tables keep what was proved on the way.
  Finding Prove(const Node& root, int target, uint64_t max_nodes);

  uint64_t nodes() const { return nodes_; }

 private:
  struct Candidate {
    int priority;
    int column;
  };
  using Candidates = FixedList<Candidate, 2 * kColumns>;  // Each may be put off once.

  // A node whose moves are being searched.
  struct Frame {
    // Leaves the children unset, which braces would not.
    Frame(const Node& at, int wanted, BoundsTable& bounds)
        : node(at), target(wanted), table(bounds) {}

    const Node& node;
    int target;
    BoundsTable& table;
    Children children;
    Candidates candidates;
  };

  // A move that this thread is searching, and that another may settle first.
  struct SharedMove {
    uint64_t hash;
    int target;
  };

  bool Reaches(const Node& node, int target);
  static bool Shortlist(Frame& frame);
  bool MoveReaches(const Frame& frame, int column);
  bool AnyReachesTogether(Frame& frame);
  bool SharedMoveReaches(const Frame& frame, int column);
  Finding Known(const SharedMove& move) const;
  void Poll();

  ProofTables& tables_;
  // Most nodes are near the end of the search, and are met again soon or never. They go here, which
  // stays in the processor's cache.
  BoundsTable near_end_;
  Context* context_;
  Expander expand_ = UsableExpanders()[0];
  uint64_t nodes_ = 0;
  uint64_t last_node_ = 0;
  FixedList<SharedMove, kCells> path_;
  bool is_stopped_ = false;
  const SharedMove* resume_at_ = nullptr;  // If it has stopped only to leave this move.
};

}  // namespace lyceum::games::connect4
