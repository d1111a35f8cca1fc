#include "services/games/go/shapes.h"

#include <string_view>

namespace lyceum::games::go {
namespace {

// Three rows around the move. X is the mover's and O the opponent's; x and o are any point but
// such a stone; ? is any point, and # is off the board.
struct Picture {
  std::string_view rows;
  bool holds_for_both = true;  // With the colours exchanged too.
};

constexpr std::array<Picture, 13> kPictures = {{
    {"XOX ... ???"},         // A hane that encloses,
    {"XO. ... ?.?"},         // that cannot be cut,
    {"XO? X.. ?.?"},         // that bends round,
    {"XOO ... ?.?", false},  // or at the head of two stones.
    {"XO? O.o ?o?"},         // A cut that is unprotected,
    {"XO? O.X ???"},         // or has been peeped at.
    {"?X? O.O ooo"},         // Pushing through.
    {"X.? O.? ###"},         // At the edge: chasing,
    {"OX? X.O ###"},         // cutting,
    {"?X? x.O ###"},         // blocking a connection,
    {"?XO ?.? ###", false},  // descending,
    {"?OX x.? ###", false},  // and two ways to hane.
    {"?OX X.O ###", false},
}};

bool Allows(char sign, unsigned mark, Color mover) {
  const unsigned named = MarkOf(sign == 'X' || sign == 'x' ? mover : Other(mover));
  if (sign == '#' || mark == kOffBoard) return sign == '#' && mark == kOffBoard;
  if (sign == 'X' || sign == 'O') return mark == named;
  if (sign == 'x' || sign == 'o') return mark != named;
  return sign == '?' || mark == 0;
}

// Calls `add` with each shape that the picture stands for, given the directions before `next`.
void Expand(std::string_view rows, Color mover, size_t next, unsigned shape, const auto& add) {
  if (next == kDirections.size()) return add(static_cast<Shape>(shape));
  const char sign = rows[5 + 4 * kDirections[next].down + kDirections[next].right];
  for (unsigned mark = 0; mark <= kOffBoard; ++mark) {
    if (Allows(sign, mark, mover)) Expand(rows, mover, next + 1, shape | mark << (2 * next), add);
  }
}

constexpr auto kTurnedDirections = [] {
  std::array<std::array<uint8_t, 8>, 8> turned{};
  for (size_t way = 0; way < 8; ++way) {
    for (size_t from = 0; from < 8; ++from) {
      auto [down, right] = kDirections[from];
      if ((way & 1) != 0) down = -down;
      if ((way & 2) != 0) right = -right;
      if ((way & 4) != 0) std::swap(down, right);
      for (uint8_t to = 0; to < 8; ++to) {
        if (kDirections[to].down == down && kDirections[to].right == right) turned[way][from] = to;
      }
    }
  }
  return turned;
}();

}  // namespace

Shape Turned(Shape shape, int way) {
  unsigned turned = 0;
  for (size_t from = 0; from < 8; ++from)
    turned |= ((shape >> (2 * from)) & 3U) << (2 * kTurnedDirections[way][from]);
  return static_cast<Shape>(turned);
}

const UrgentShapes& Urgent() {
  static const UrgentShapes urgent = [] {
    UrgentShapes shapes;
    for (const Picture& picture : kPictures) {
      for (const Color mover : {kBlack, kWhite}) {
        Expand(picture.rows, mover, 0, 0, [&](Shape shape) {
          for (int way = 0; way < 8; ++way) {
            const Shape turned = Turned(shape, way);
            shapes[mover].set(turned);
            if (picture.holds_for_both) shapes[Other(mover)].set(turned);
          }
        });
      }
    }
    return shapes;
  }();
  return urgent;
}

}  // namespace lyceum::games::go
