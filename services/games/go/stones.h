// The stones on a board, with the plainest form of the rules of capture and of area.
#pragma once

#include "services/core/random.h"
#include "services/games/go/points.h"

namespace lyceum::games::go {

using Color = int;  // Also the player.
inline constexpr Color kBlack = 0;
inline constexpr Color kWhite = 1;
constexpr Color Other(Color color) { return 1 - color; }

template <size_t Words>
struct Stones {
  using Set = PointSet<Words>;

  std::array<Set, 2> of;

  template <size_t Others>
  Stones<Others> Resized() const {
    return {{of[kBlack].template Resized<Others>(), of[kWhite].template Resized<Others>()}};
  }

  Set Empty(const Grid<Words>& grid) const { return grid.all - of[kBlack] - of[kWhite]; }

  // Those of `chains`, which are whole ones, that have no liberty.
  Set Smothered(const Grid<Words>& grid, const Set& chains) const {
    return chains - grid.Flood(grid.Grown(Empty(grid)) & chains, chains);
  }

  // On an empty point. False for suicide, after which the stones mean nothing.
  bool Place(const Grid<Words>& grid, Point point, Color color) {
    of[color] |= Set::Of(point);
    of[Other(color)] -= Smothered(grid, of[Other(color)]);
    return !(grid.Grown(Set::Of(point)) & Empty(grid)).empty() ||
           Smothered(grid, of[color]).empty();
  }

  // The empty points that reach only this colour.
  Set Territory(const Grid<Words>& grid, Color color) const {
    const Set empty = Empty(grid);
    if (of[color].empty()) return {};
    return empty - grid.Flood(grid.Grown(of[Other(color)]) & empty, empty);
  }

  // Black's stones and territory, less White's.
  int AreaLead(const Grid<Words>& grid) const {
    return (of[kBlack] | Territory(grid, kBlack)).Count() -
           (of[kWhite] | Territory(grid, kWhite)).Count();
  }

  // Gives each colour the empty points that only it is next to.
  void Spread(const Grid<Words>& grid) {
    const Set black = grid.Grown(of[kBlack]) & Empty(grid);
    const Set white = grid.Grown(of[kWhite]) & Empty(grid);
    of[kBlack] |= black - white;
    of[kWhite] |= white - black;
  }

  uint64_t Hash() const {
    uint64_t hash = 1;
    for (const Set& set : of) {
      for (const Word word : set.words) hash = Scramble(hash + 1) ^ word;
    }
    return Scramble(hash);
  }
};

}  // namespace lyceum::games::go
