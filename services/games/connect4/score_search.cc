#include "services/games/connect4/score_search.h"

#include "services/core/input_limits.h"

namespace lyceum::games::connect4 {
namespace {

// A quick win or loss is cheap to prove or rule out, so those are tried while they stay cheap.
// Most other scores are near zero.
int NextTarget(int lowest, int highest, uint64_t nodes_so_far, int count) {
  constexpr uint64_t kCheapNodes = 3000;
  if (nodes_so_far < kCheapNodes) return highest >= -lowest ? highest - 2 : lowest + 3;
  if (lowest >= 0) return lowest + 2;
  return highest <= 0 ? highest - 1 : 1 - count % 2;
}

}  // namespace

std::optional<int> ScoreSearch::Score(const Stones& stones) {
  if (context_.ShouldStop(kCells)) return std::nullopt;
  const Node root = Node::At(stones);
  if (stones.CanWinAtOnce()) return ScoreOfWinAt(root.count);
  if (root.moves == 0) return -ScoreOfWinAt(root.count + 1);

  int lowest = -ScoreOfWinAt(root.count + 3);
  int highest = ScoreOfWinAt(root.count + 2);
  for (const uint64_t start = nodes(); lowest < highest;) {
    const int target =
        std::clamp(NextTarget(lowest, highest, nodes() - start, root.count), lowest + 1, highest);
    const Finding finding = Prove(root, target);
    if (finding == Finding::kOpen) return std::nullopt;
    if (finding == Finding::kReached) {
      lowest = target;
    } else {
      highest = target - 1;
    }
  }
  return lowest;
}

// The search is broken off to grow the table or to start threads. Little is lost by that, since the
// table leads the next one back to the same place.
Finding ScoreSearch::Prove(const Node& root, int target) {
  constexpr uint64_t kNodesWorthAThread = 500;
  const bool is_alone = context_.threads() <= 1;
  const uint64_t until_growth = GrowTableIfDue();
  Finding finding = main_.Prove(root, target, is_alone ? until_growth : kNodesWorthAThread);
  while (finding == Finding::kOpen && !context_.stopped()) {
    if (!team_ && !is_alone) team_.emplace(tables_, context_.threads() - 1);
    const uint64_t max_nodes = GrowTableIfDue();
    finding =
        team_ ? team_->Prove(main_, root, target, max_nodes) : main_.Prove(root, target, max_nodes);
  }
  return finding;
}

uint64_t ScoreSearch::GrowTableIfDue() {
  constexpr uint64_t kMostBytes = 256 * kMebibyte;
  constexpr uint64_t kNodesPerEntry = 8;
  const auto due = [&] { return tables_.bounds.capacity() * kNodesPerEntry / context_.threads(); };
  while (can_grow_ && nodes() >= due())
    can_grow_ = tables_.bounds.Grow(std::min(context_.memory_bytes() / 2, kMostBytes));
  return can_grow_ ? due() - nodes() : UINT64_MAX;
}

}  // namespace lyceum::games::connect4
