// The part of a layout that never changes. Its open cells are numbered, so that a step is a
// look-up and a set of cells is a few words.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "services/core/bits.h"

namespace lyceum::games::pacman {

inline constexpr size_t kMaxCells = 1024;
inline constexpr size_t kMaxSide = 128;

using CellId = uint16_t;
inline constexpr CellId kWall = UINT16_MAX;
using CellSet = std::array<Word, WordsFor(kMaxCells)>;

enum Direction : uint8_t { kNorth, kSouth, kEast, kWest, kStop };
inline constexpr std::array<Direction, 4> kCompass = {kNorth, kSouth, kEast, kWest};
inline constexpr std::array<std::string_view, 5> kDirectionNames = {"North", "South", "East",
                                                                    "West", "Stop"};

// A bit for each direction.
using Directions = uint8_t;
// Reversing kStop gives a direction that no set holds.
constexpr Directions Reverse(Direction direction) { return 1 << (direction ^ 1); }

template <typename Visit>
void ForEachDirection(Directions directions, Visit visit) {
  ForEachBitOfWord<Direction>(directions, 0, visit);
}

// In half cells, from the bottom left, since scared ghosts move by halves.
struct Spot {
  int16_t x;
  int16_t y;

  Spot Toward(Direction direction, int halves) const {
    constexpr std::array<int, 5> kAcross = {0, 0, 1, -1, 0};
    constexpr std::array<int, 5> kUp = {1, -1, 0, 0, 0};
    return {static_cast<int16_t>(x + halves * kAcross[direction]),
            static_cast<int16_t>(y + halves * kUp[direction])};
  }
  bool operator==(const Spot&) const = default;
};

inline int HalvesBetween(Spot a, Spot b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

class Maze {
 public:
  // Rows from the top, of one length, with walls all round and at most kMaxCells other cells.
  explicit Maze(const std::vector<std::string>& rows);

  int width() const { return width_; }
  int height() const { return static_cast<int>(ids_.size()) / width_; }
  size_t cell_count() const { return cells_.size(); }

  // kWall outside the maze too.
  CellId At(int x, int y) const;
  Spot SpotOf(CellId cell) const { return cells_[cell].spot; }
  CellId Next(CellId cell, Direction direction) const { return cells_[cell].next[direction]; }
  Directions Exits(CellId cell) const { return cells_[cell].exits; }
  // The exits for a ghost, which reverses only in a dead end.
  Directions Onward(CellId cell, Direction heading) const {
    const Directions onward = Exits(cell) & ~Reverse(heading);
    return onward != 0 ? onward : Exits(cell);
  }

 private:
  struct OpenCell {
    Spot spot;
    std::array<CellId, 5> next;
    Directions exits;
  };

  int width_;
  std::vector<CellId> ids_;  // By y * width + x.
  std::vector<OpenCell> cells_;
};

}  // namespace lyceum::games::pacman
