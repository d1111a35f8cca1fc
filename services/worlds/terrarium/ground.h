// The terrarium's grid, and the part of it that one animal sees. North is up, and y grows
// southward.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace lyceum::terrarium {

// A cell holds one thing, which is the letter that a map shows.
inline constexpr char kBare = '.';
inline constexpr char kRock = '#';
inline constexpr char kPlant = '*';
inline constexpr char kCarnivore = 'X';
inline constexpr char kUnseen = '?';
inline constexpr int kMostSpecies = 4;
constexpr char HerbivoreOf(int species) { return static_cast<char>('a' + species); }
constexpr bool IsHerbivore(char thing) { return thing >= 'a' && thing < HerbivoreOf(kMostSpecies); }
constexpr bool IsOpenToHerbivores(char thing) { return thing == kBare || thing == kPlant; }

struct Offset {
  int x = 0;
  int y = 0;

  // In steps, a diagonal counting as one.
  int length() const { return std::max(std::abs(x), std::abs(y)); }
  Offset operator+(Offset other) const { return {x + other.x, y + other.y}; }
  Offset operator-(Offset other) const { return {x - other.x, y - other.y}; }
  bool operator==(const Offset&) const = default;
};

// One of the eight directions, clockwise from north, or staying.
using Move = uint8_t;
inline constexpr Move kStay = 8;
inline constexpr size_t kMoveCount = 9;
inline constexpr std::array<Offset, kMoveCount> kSteps = {
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, 0}}};
// Each move's key on a numeric keypad.
inline constexpr std::string_view kKeys = "896321475";

constexpr Move Turned(Move move, int eighths) { return static_cast<Move>((move + eighths) & 7); }

inline Move Toward(Offset target) {
  const Offset step{std::clamp(target.x, -1, 1), std::clamp(target.y, -1, 1)};
  return static_cast<Move>(std::ranges::find(kSteps, step) - kSteps.begin());
}

class Sight {
 public:
  static constexpr int kRange = 6;

  Sight(const char* centre, int stride) : centre_(centre), stride_(stride) {}

  // For an offset within the range.
  char operator[](Offset offset) const { return centre_[offset.y * stride_ + offset.x]; }
  // From a cell nearby. It reaches no farther than this one.
  Sight From(Offset offset) const { return {centre_ + offset.y * stride_ + offset.x, stride_}; }

  // The nearest thing within `range` that is wanted, or else no offset at all.
  Offset Nearest(int range, auto is_wanted) const {
    for (int ring = 1; ring <= range; ++ring) {
      // Straight ahead before the corners, in each quarter of the ring.
      for (int turn = 0; turn < 2 * ring; ++turn) {
        const int aside = turn % 2 == 0 ? -turn / 2 : turn / 2 + 1;
        for (const Offset offset : {Offset{aside, -ring}, Offset{ring, aside}, Offset{-aside, ring},
                                    Offset{-ring, -aside}}) {
          if (is_wanted((*this)[offset])) return offset;
        }
      }
    }
    return {};
  }

 private:
  const char* centre_;
  int stride_;
};

// A border as wide as the range of sight surrounds it, so that looking needs no bounds check.
class Ground {
 public:
  using Cell = int;

  Ground(int width, int height, char border)
      : width_(width), height_(height), cells_(stride() * (height + 2 * kBorder), border) {
    for (int y = 0; y < height; ++y) std::fill_n(&(*this)[CellAt({0, y})], width, kBare);
  }

  int width() const { return width_; }
  int height() const { return height_; }
  size_t cell_count() const { return cells_.size(); }  // The border's included.

  Cell CellAt(Offset place) const { return Beside(0, place + Offset{kBorder, kBorder}); }
  Offset PlaceOf(Cell cell) const { return {cell % stride() - kBorder, cell / stride() - kBorder}; }
  Cell Beside(Cell cell, Offset offset) const { return cell + offset.y * stride() + offset.x; }

  char& operator[](Cell cell) { return cells_[cell]; }
  char operator[](Cell cell) const { return cells_[cell]; }
  Sight SightFrom(Cell cell) const { return {&cells_[cell], stride()}; }
  std::string_view Row(int y) const {
    return {&cells_[CellAt({0, y})], static_cast<size_t>(width_)};
  }

 private:
  static constexpr int kBorder = Sight::kRange;

  int stride() const { return width_ + 2 * kBorder; }

  int width_;
  int height_;
  std::vector<char> cells_;
};

}  // namespace lyceum::terrarium
