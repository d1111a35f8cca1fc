#include "services/games/connect4/book.h"

#include <algorithm>
#include <string_view>

namespace lyceum::games::connect4 {
namespace {

constexpr std::string_view kLetters =
#include "services/games/connect4/book_scores.inc"
    ;

uint64_t KeyOf(const Stones& stones) { return SymmetricKey(stones.Key()); }

}  // namespace

std::vector<Stones> OpeningPositions(int plies) {
  std::vector<Stones> positions(1);
  if (plies == 0) return positions;
  for (const Stones& earlier : OpeningPositions(plies - 1)) {
    for (int column = 0; column < kColumns; ++column)
      positions.push_back(earlier.After(earlier.Landing(column)));
  }
  std::ranges::sort(positions, {}, KeyOf);
  positions.erase(std::ranges::unique(positions, {}, KeyOf).begin(), positions.end());
  return positions;
}

size_t PlaceAmong(const std::vector<Stones>& positions, const Stones& stones) {
  return std::ranges::lower_bound(positions, KeyOf(stones), {}, KeyOf) - positions.begin();
}

int BookScore(const Stones& stones) {
  static const std::vector<Stones> positions = OpeningPositions(kBookPlies);
  return kLetters[PlaceAmong(positions, stones)] - kLetterOfDraw;
}

}  // namespace lyceum::games::connect4
