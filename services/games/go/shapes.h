// The eight points around a point, as a number, and what that says about a move there.
#pragma once

#include <bitset>

#include "services/games/go/stones.h"

namespace lyceum::games::go {

// Two bits for each direction: empty, black, white or off the board.
using Shape = uint16_t;
inline constexpr unsigned kOffBoard = 3;
constexpr unsigned MarkOf(Color color) { return static_cast<unsigned>(color) + 1; }

struct Direction {
  int down;
  int right;
};
// The four sides come first. A direction's opposite has the other last bit.
inline constexpr std::array<Direction, 8> kDirections = {
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}}};

// Has the lower bit of each of the four sides that holds `mark`.
constexpr unsigned SidesWith(unsigned shape, unsigned mark) {
  const unsigned differences = shape ^ (mark * 0x55);
  return ~(differences | differences >> 1) & 0x55;
}
constexpr bool HasSeveral(unsigned sides) { return (sides & (sides - 1)) != 0; }

// Surrounded by the colour, and with too few hostile corners to be a false eye.
constexpr bool IsEye(Shape shape, Color color) {
  if (((shape >> color) & 0x55) != 0x55) return false;
  const unsigned hostile = SidesWith(shape >> 8, MarkOf(Other(color)));
  return SidesWith(shape, kOffBoard) != 0 ? hostile == 0 : !HasSeveral(hostile);
}

template <size_t Words>
Shape ShapeAt(const Grid<Words>& grid, const Stones<Words>& stones, Point point) {
  unsigned shape = 0;
  for (size_t i = 0; i < kDirections.size(); ++i) {
    const Point near = point + grid.At(kDirections[i].down, kDirections[i].right);
    const bool is_inside = static_cast<size_t>(near) < Words * kWordBits && grid.all.Has(near);
    const unsigned mark = is_inside ? unsigned{stones.of[kBlack].Has(near)} * MarkOf(kBlack) +
                                          unsigned{stones.of[kWhite].Has(near)} * MarkOf(kWhite)
                                    : kOffBoard;
    shape |= mark << (2 * i);
  }
  return static_cast<Shape>(shape);
}

// The shape in one of the eight ways to turn and mirror the board.
Shape Turned(Shape shape, int way);

// For each colour, the shapes in which a move is a hane, a cut or a block at the edge: the kinds
// of local reply that Gelly, Wang, Munos and Teytaud (2006) found to make playouts meaningful.
using UrgentShapes = std::array<std::bitset<1 << 16>, 2>;
const UrgentShapes& Urgent();

}  // namespace lyceum::games::go
