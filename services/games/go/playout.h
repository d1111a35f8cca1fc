// How a game is finished at random. Neither policy fills a player's own eye.
#pragma once

#include "services/core/fixed_list.h"
#include "services/games/go/tactics.h"

namespace lyceum::games::go {

// Offers the empty points to `accept`, from a random one on, until it returns a move.
template <size_t Words>
Point FirstAccepted(const PlayoutBoard<Words>& board, Random& random, const auto& accept) {
  const std::span<const int16_t> points = board.empty_points();
  size_t at = random.Below(points.size());
  for (size_t left = points.size(); left > 0; --left) {
    if (const Point move = accept(points[at]); move != kPass) return move;
    at = at + 1 == points.size() ? 0 : at + 1;
  }
  return kPass;
}

// Any legal move.
template <size_t Words>
Point LightMove(const PlayoutBoard<Words>& board, Random& random) {
  return FirstAccepted(board, random,
                       [&](Point point) { return board.IsSensible(point) ? point : kPass; });
}

// Answers the last move if it can: by a capture or an escape, in a fight over two liberties, or by
// an urgent shape. Otherwise it plays anywhere that does not throw a chain away.
template <size_t Words>
class PatternPolicy {
 public:
  PatternPolicy(const PlayoutBoard<Words>& board, Random& random)
      : board_(board), random_(random) {}

  Point Move() {
    if (const Point last = board_.last(); last != kPass) {
      replies_.clear();
      // Each rule is sometimes skipped, so that no line of play is out of every playout's reach.
      const uint64_t dice = random_.Next();
      const auto applies = [&](int rule, unsigned percent) {
        return replies_.empty() && ((dice >> (8 * rule)) & 255) < percent * 256 / 100;
      };
      if (applies(0, kAtariPercent)) AddAtariReplies(last);
      if (applies(1, kVitalPercent)) AddVitalPoints(last);
      if (applies(2, kFightPercent)) AddLibertyFights(last);
      if (applies(3, kShapePercent)) AddUrgentShapes(last);
      if (!replies_.empty()) return replies_[((dice >> 32) * replies_.size()) >> 32];
    }
    return FirstAccepted(board_, random_, [&](Point point) { return Corrected(point); });
  }

 private:
  using Set = PointSet<Words>;

  static constexpr unsigned kAtariPercent = 95;
  static constexpr unsigned kVitalPercent = 80;
  static constexpr unsigned kFightPercent = 60;
  static constexpr unsigned kShapePercent = 95;
  // Filling an eye space with more stones than this gives the opponent two eyes, or ends a seki.
  static constexpr int kLargestSacrifice = 5;

  Color mover() const { return board_.to_move(); }

  void AddAtariReplies(Point last) {
    const auto add = [&](Point move) { replies_.push_back(move); };
    if (const Set liberties = board_.LibertiesAt(last);
        liberties.Few() == 1 && board_.IsLegal(liberties.First())) {
      add(liberties.First());
    }
    board_.ForSides(last, MarkOf(mover()), [&](Point stone) {
      const Set liberties = board_.LibertiesAt(stone);
      if (liberties.Few() != 1) return;
      ForCounterCaptures(board_, stone, add);
      if (!IsSelfAtari(board_, liberties.First())) add(liberties.First());
    });
  }

  void AddVitalPoints(Point last) {
    board_.ForSides(last, 0, [&](Point near) {
      if (const Point vital = VitalPoint(board_, near); vital != kPass) replies_.push_back(vital);
    });
  }

  // Takes a liberty at which a chain that has two would gain more.
  void AddLibertyFights(Point last) {
    const auto fight = [&](Point stone, Color owner) {
      const Set liberties = board_.LibertiesAt(stone);
      if (liberties.Few() != 2) return;
      liberties.ForEach([&](Point liberty) {
        if (board_.LibertiesAfter(liberty, owner).Few() >= 3) AddIfSafe(liberty);
      });
    };
    fight(last, Other(mover()));
    board_.ForSides(last, MarkOf(mover()), [&](Point stone) { fight(stone, mover()); });
  }

  void AddUrgentShapes(Point last) {
    const unsigned shape = board_.ShapeAt(last);
    unsigned urgent = 0;
    for (size_t i = 0; i < kDirections.size(); ++i)
      urgent |= unsigned{urgent_[mover()][board_.ShapeAt(board_.Neighbour(last, i))]} << (2 * i);
    for (urgent &= ~(shape | shape >> 1); urgent != 0; urgent &= urgent - 1)
      AddIfSafe(board_.Neighbour(last, std::countr_zero(urgent) / 2));
  }

  // A move that leaves two liberties is legal, since taking a ko leaves one.
  void AddIfSafe(Point point) {
    if (!IsEye(board_.ShapeAt(point), mover()) && !IsSelfAtari(board_, point))
      replies_.push_back(point);
  }

  // In place of putting a chain into atari, plays its other liberty if that is safe.
  Point Corrected(Point point) const {
    const Shape shape = board_.ShapeAt(point);
    if (HasSeveral(SidesWith(shape, 0))) return point;
    if (!board_.IsSensible(point)) return kPass;
    const Set liberties = board_.LibertiesAfter(point, mover());
    if (liberties.Few() > 1 || (liberties & board_.empty()).empty()) return point;
    const Point other = liberties.First();
    if (!IsEye(board_.ShapeAt(other), mover()) && !IsSelfAtari(board_, other)) return other;
    Set chain;
    board_.ForSides(point, MarkOf(mover()),
                    [&](Point near) { chain |= board_.ChainAt(near).stones; });
    return chain.Count() < kLargestSacrifice ? point : kPass;
  }

  const PlayoutBoard<Words>& board_;
  Random& random_;
  const UrgentShapes& urgent_ = Urgent();
  FixedList<Point, 4 * Words * kWordBits> replies_;
};

}  // namespace lyceum::games::go
