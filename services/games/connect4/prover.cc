#include "services/games/connect4/prover.h"

namespace lyceum::games::connect4 {
namespace {

constexpr uint64_t kNodesPerPoll = 256;

// A win with a higher score must come sooner, so the target limits the depth.
bool IsNearEnd(const Node& node, int target) {
  constexpr int kFewPlies = 16;
  return kCells - node.count - 2 * std::max(target - 1, -target) < kFewPlies;
}

// Whether a move reaches the target, by the bounds of the position after it.
Finding FindingOf(BoundsTable::Bounds after, int target) {
  if (-after.highest >= target) return Finding::kReached;
  return -after.lowest < target ? Finding::kMissed : Finding::kOpen;
}

}  // namespace

Finding Prover::Prove(const Node& root, int target, uint64_t max_nodes) {
  is_stopped_ = false;
  last_node_ = nodes_ + std::min(max_nodes, UINT64_MAX - nodes_);
  const bool is_reached = Reaches(root, target);
  if (is_stopped_) return Finding::kOpen;
  return is_reached ? Finding::kReached : Finding::kMissed;
}

void Prover::Poll() {
  constexpr uint64_t kCachedBytes = 512 << 10;
  if (nodes_ > 4 * near_end_.capacity()) near_end_.Grow(kCachedBytes);
  is_stopped_ = nodes_ >= last_node_ || tables_.should_stop.load(std::memory_order_relaxed) ||
                (context_ != nullptr && context_->ShouldStop(kNodesPerPoll * kColumns));
  resume_at_ = nullptr;
  if (is_stopped_) return;
  resume_at_ = std::ranges::find_if(
      path_, [&](const SharedMove& move) { return Known(move) != Finding::kOpen; });
  is_stopped_ = resume_at_ != path_.end();
}

Finding Prover::Known(const SharedMove& move) const {
  return FindingOf(tables_.bounds.Find(move.hash), move.target);
}

// Once the search is stopped, what this and the functions below return means nothing.
bool Prover::Reaches(const Node& node, int target) {
  // Neither player wins with their next stone.
  if (target <= -ScoreOfWinAt(node.count + 3)) return true;
  if (target > ScoreOfWinAt(node.count + 2)) return false;
  if (++nodes_ % kNodesPerPoll == 0) Poll();

  const bool is_near_end = IsNearEnd(node, target);
  Frame frame(node, target, is_near_end ? near_end_ : tables_.bounds);
  const Finding finding = expand_(node, target, frame.table, frame.children);
  if (finding != Finding::kOpen) return finding == Finding::kReached;
  if (Shortlist(frame)) return true;
  if (!is_near_end && !tables_.busy.empty()) return AnyReachesTogether(frame);
  for (const Candidate& candidate : frame.candidates) {
    if (MoveReaches(frame, candidate.column) || is_stopped_) return true;
  }
  return false;
}

// Lists the moves that the table leaves open, best first. True if it knows one that is enough.
inline bool Prover::Shortlist(Frame& frame) {
  Candidates& candidates = frame.candidates;
  for (Bitboard left = frame.node.moves; left != 0; left &= left - 1) {
    const int column = std::countr_zero(left) / kAcross;
    const Finding known = FindingOf(frame.table.Find(frame.children.hashes[column]), frame.target);
    if (known == Finding::kReached) return true;
    if (known == Finding::kMissed) continue;
    const Candidate candidate{static_cast<int>(frame.children.priorities[column]), column};
    size_t place = candidates.size();
    candidates.push_back(candidate);
    for (; place > 0 && candidates[place - 1].priority < candidate.priority; --place)
      candidates[place] = candidates[place - 1];
    candidates[place] = candidate;
  }
  return false;
}

inline bool Prover::MoveReaches(const Frame& frame, int column) {
  const Node& node = frame.node;
  const Node child{node.stones.After(node.moves & ColumnCells(column)),
                   frame.children.threats[column], frame.children.replies[column], node.count + 1};
  const uint64_t nodes_before = nodes_;
  const bool is_refuted = Reaches(child, 1 - frame.target);
  if (is_stopped_) return false;
  BoundsTable::Bounds bounds = frame.table.Find(frame.children.hashes[column]);
  if (is_refuted) {
    bounds.lowest = std::max(bounds.lowest, 1 - frame.target);
  } else {
    bounds.highest = std::min(bounds.highest, -frame.target);
  }
  frame.table.Store(frame.children.hashes[column], bounds, nodes_ - nodes_before);
  return !is_refuted;
}

// The first move is likely to be enough, so all threads search it. They divide up the others.
bool Prover::AnyReachesTogether(Frame& frame) {
  Candidates& candidates = frame.candidates;
  const size_t listed = candidates.size();
  for (size_t i = 0; i < candidates.size() && !is_stopped_; ++i) {
    const uint64_t hash = frame.children.hashes[candidates[i].column];
    std::atomic<uint64_t>& claim = tables_.busy[(hash >> 48) & (tables_.busy.size() - 1)];
    const bool may_put_off = i > 0 && i < listed;
    if (may_put_off && claim.exchange(hash, std::memory_order_relaxed) == hash) {
      candidates.push_back(candidates[i]);
      continue;
    }
    const bool is_reached = SharedMoveReaches(frame, candidates[i].column);
    if (may_put_off) claim.store(0, std::memory_order_relaxed);
    if (is_reached) return true;
  }
  return false;
}

// Searches the move until this thread or another has settled it.
bool Prover::SharedMoveReaches(const Frame& frame, int column) {
  const SharedMove move{frame.children.hashes[column], frame.target};
  while (true) {
    if (const Finding known = Known(move); known != Finding::kOpen)
      return known == Finding::kReached;
    path_.push_back(move);
    const bool is_reached = MoveReaches(frame, column);
    path_.resize(path_.size() - 1);
    if (!is_stopped_ || resume_at_ != path_.end()) return is_reached;
    is_stopped_ = false;
  }
}

}  // namespace lyceum::games::connect4
