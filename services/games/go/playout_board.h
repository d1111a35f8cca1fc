// The board that the search plays on: it changes in place, and knows simple ko but not superko.
//
// A chain keeps its stones and their surroundings as sets. Its liberties are then the surroundings
// that are empty, so that a capture has nothing to update in the chains around it.
#pragma once

#include <memory>
#include <vector>

#include "services/games/go/shapes.h"

namespace lyceum::games::go {

// An array by point, with room for the points just off the board and for `kPass`.
template <typename T, size_t Words>
struct PointMap {
  static constexpr int kMargin = Words == kSmallWords ? 12 : kMaxSize + 2;

  T& operator[](Point point) { return items[point + kMargin]; }
  const T& operator[](Point point) const { return items[point + kMargin]; }

  std::array<T, Words * kWordBits + 2 * kMargin> items{};
};

template <size_t Words>
class PlayoutBoard {
 public:
  using Set = PointSet<Words>;

  struct Chain {
    Set stones;
    Set reach;  // The stones and their neighbours.
  };

  // Every chain must have a liberty.
  PlayoutBoard(const Grid<Words>& grid, const Stones<Words>& stones, Color to_move, Point last)
      : grid_(grid), empty_(grid.all), to_move_(to_move), last_(last) {
    auto around = std::make_shared<std::array<Set, Words * kWordBits>>();
    for (size_t i = 0; i < steps_.size(); ++i)
      steps_[i] = grid.At(kDirections[i].down, kDirections[i].right);
    grid.all.ForEach([&](Point point) {
      (*around)[point] = grid.Grown(Set::Of(point));
      shapes_[point] = go::ShapeAt(grid, {}, point);
      ListAsEmpty(point);
    });
    around_ = std::move(around);
    for (const Color color : {kBlack, kWhite})
      stones.of[color].ForEach([&](Point point) { AddStone(point, color); });
  }

  const Grid<Words>& grid() const { return grid_; }
  const Stones<Words>& stones() const { return stones_; }
  const Set& empty() const { return empty_; }
  std::span<const int16_t> empty_points() const { return {empties_.data(), empty_count_}; }
  Color to_move() const { return to_move_; }
  Point last() const { return last_; }
  int stone_lead() const { return stone_lead_; }  // Black's.

  Point Neighbour(Point point, size_t direction) const { return point + steps_[direction]; }
  Shape ShapeAt(Point point) const { return shapes_[point]; }
  // The point and its neighbours.
  const Set& Around(Point point) const { return (*around_)[point]; }
  const Chain& ChainAt(Point stone) const { return chains_[chain_of_[stone]]; }
  Set LibertiesAt(Point stone) const { return ChainAt(stone).reach & empty_; }

  // Visits the neighbours on the four sides that hold `mark`.
  void ForSides(Point point, unsigned mark, const auto& visit) const {
    for (unsigned sides = SidesWith(shapes_[point], mark); sides != 0; sides &= sides - 1)
      visit(Neighbour(point, std::countr_zero(sides) / 2));
  }

  // For the player to move, at an empty point.
  bool IsLegal(Point point) const {
    const Shape shape = shapes_[point];
    if (SidesWith(shape, 0) != 0) return true;
    const unsigned smothered = SidesWithout(point, empty_ - Set::Of(point));
    return point != ko_ && ((SidesWith(shape, MarkOf(to_move_)) & ~smothered) |
                            (SidesWith(shape, MarkOf(Other(to_move_))) & smothered)) != 0;
  }
  bool IsSensible(Point point) const { return !IsEye(shapes_[point], to_move_) && IsLegal(point); }

  // Those of the chain that a stone at the empty point would be part of.
  Set LibertiesAfter(Point point, Color color) const {
    Set open = empty_ - Set::Of(point);
    Set reach = Around(point);
    const unsigned smothered = SidesWithout(point, open);
    ForSides(point, MarkOf(color), [&](Point near) { reach |= ChainAt(near).reach; });
    for (unsigned sides = smothered & SidesWith(shapes_[point], MarkOf(Other(color))); sides != 0;
         sides &= sides - 1) {
      open |= ChainAt(Neighbour(point, std::countr_zero(sides) / 2)).stones;
    }
    return reach & open;
  }

  // A legal point, or `kPass`.
  void Play(Point point) {
    ko_ = kPass;
    if (point != kPass) {
      AddStone(point, to_move_);
      const unsigned hostile = SidesWith(shapes_[point], MarkOf(Other(to_move_)));
      if (const unsigned dead = hostile & SidesWithout(point, empty_)) Capture(point, dead);
    }
    last_ = point;
    to_move_ = Other(to_move_);
  }

 private:
  // The sides whose chain touches none of `open`. It means nothing for a side without a stone.
  unsigned SidesWithout(Point point, const Set& open) const {
    unsigned sides = 0;
    for (size_t i = 0; i < 4; ++i)
      sides |= unsigned{(ChainAt(Neighbour(point, i)).reach & open).empty()} << (2 * i);
    return sides;
  }

  void ToggleInShapes(Point point, Color color) {
    for (size_t i = 0; i < steps_.size(); ++i)
      shapes_[Neighbour(point, i)] ^= static_cast<Shape>(MarkOf(color) << (2 * (i ^ 1)));
  }

  void ListAsEmpty(Point point) {
    place_of_[point] = static_cast<int16_t>(empty_count_);
    empties_[empty_count_++] = static_cast<int16_t>(point);
  }

  void AddStone(Point point, Color color) {
    const int16_t moved = empties_[--empty_count_];
    empties_[place_of_[point]] = moved;
    place_of_[moved] = place_of_[point];
    ToggleInShapes(point, color);
    Chain joined{Set::Of(point), Around(point)};
    empty_ -= joined.stones;
    stones_.of[color] |= joined.stones;
    stone_lead_ += color == kBlack ? 1 : -1;

    // The largest neighbour keeps its name, so that few stones have to be told of a new one.
    Point name = point;
    int size = 0;
    ForSides(point, MarkOf(color), [&](Point near) {
      Point other = chain_of_[near];
      if (other == name) return;
      joined = {joined.stones | chains_[other].stones, joined.reach | chains_[other].reach};
      const bool is_first = size == 0;
      if (sizes_[other] > size) std::swap(name, other);
      size = sizes_[name] + (is_first ? 0 : sizes_[other]);
      if (is_first) return;
      chains_[other].stones.ForEach([&](Point stone) { chain_of_[stone] = name; });
      chains_[name].stones |= chains_[other].stones;
      sizes_[name] = static_cast<int16_t>(size);
    });
    chains_[name] = joined;
    sizes_[name] = static_cast<int16_t>(size + 1);
    chain_of_[point] = static_cast<int16_t>(name);
  }

  void Capture(Point point, unsigned sides) {
    const Color victim = Other(to_move_);
    Set dead;
    for (; sides != 0; sides &= sides - 1)
      dead |= ChainAt(Neighbour(point, std::countr_zero(sides) / 2)).stones;
    const size_t empty_before = empty_count_;
    const bool is_alone =
        (SidesWith(shapes_[point], 0) | SidesWith(shapes_[point], MarkOf(to_move_))) == 0;
    dead.ForEach([&](Point stone) {
      ToggleInShapes(stone, victim);
      ListAsEmpty(stone);
    });
    empty_ |= dead;
    stones_.of[victim] -= dead;
    const auto count = static_cast<int>(empty_count_ - empty_before);
    stone_lead_ += victim == kWhite ? count : -count;
    if (is_alone && count == 1) ko_ = empties_[empty_before];
  }

  Grid<Words> grid_;
  std::shared_ptr<const std::array<Set, Words * kWordBits>> around_;
  std::array<int, 8> steps_{};
  Stones<Words> stones_;
  Set empty_;
  Color to_move_;
  Point last_;
  Point ko_ = kPass;
  int stone_lead_ = 0;
  size_t empty_count_ = 0;
  std::array<int16_t, Words * kWordBits> empties_{};
  std::array<int16_t, Words * kWordBits> place_of_{};  // In `empties_`.
  PointMap<Shape, Words> shapes_;
  PointMap<int16_t, Words> chain_of_;  // A chain is named after one of its stones.
  std::array<int16_t, Words * kWordBits> sizes_{};
  std::array<Chain, Words * kWordBits> chains_{};
};

}  // namespace lyceum::games::go
