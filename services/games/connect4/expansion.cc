#include "services/games/connect4/expansion.h"

#include <cstring>

#include "services/games/connect4/follow_up.h"
#include "services/games/connect4/move_order.h"

namespace lyceum::games::connect4 {
namespace {

Finding Expand(const Node& node, int target, const BoundsTable& table, Children& children) {
  const Outlook outlook(node);
  const auto& [moves, own, taken, threats, replies] = outlook;
  const Lanes is_move = IfAny(moves);
  if (Any(is_move & ~IfAny(replies))) return Finding::kReached;
  // No move wins by force in two.
  if (target > std::max(ScoreOfWinAt(node.count + 4), 0)) return Finding::kMissed;
  if (target > 0 && Fours(kAllCells & ~node.stones.other()) == 0) return Finding::kMissed;
  for (Bitboard left = node.moves; left != 0; left &= left - 1) {
    const uint64_t hash = BoundsTable::HashOf(node.stones.After(left & -left).Key());
    children.hashes[std::countr_zero(left) / kAcross] = hash;
    table.Prefetch(hash);
  }
  if (Any(is_move & FollowUpScores(own, taken, threats, node.count + 1, target)))
    return Finding::kReached;

  std::memcpy(children.threats.data(), &threats, sizeof(Lanes));
  std::memcpy(children.replies.data(), &replies, sizeof(Lanes));
  const Lanes priorities =
      std::has_single_bit(node.moves) ? Lanes{} : Priorities(node, outlook, target);
  std::memcpy(children.priorities.data(), &priorities, sizeof(Lanes));
  return Finding::kOpen;
}

[[gnu::flatten]] Finding ExpandAnywhere(const Node& node, int target, const BoundsTable& table,
                                        Children& children) {
  return Expand(node, target, table, children);
}

#ifdef __x86_64__
[[gnu::flatten, gnu::target("avx2,bmi,bmi2,popcnt")]] Finding ExpandWithAvx2(
    const Node& node, int target, const BoundsTable& table, Children& children) {
  return Expand(node, target, table, children);
}

[[gnu::flatten, gnu::target("avx512vl,avx512dq,avx512vpopcntdq,bmi,bmi2,popcnt")]] Finding
ExpandWithAvx512(const Node& node, int target, const BoundsTable& table, Children& children) {
  return Expand(node, target, table, children);
}
#endif

}  // namespace

FixedList<Expander, 3> UsableExpanders() {
  FixedList<Expander, 3> usable;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl")) {
    usable.push_back(ExpandWithAvx512);
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
    usable.push_back(ExpandWithAvx2);
#endif
  usable.push_back(ExpandAnywhere);
  return usable;
}

}  // namespace lyceum::games::connect4
