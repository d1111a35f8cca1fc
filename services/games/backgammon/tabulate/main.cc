// Usage: tabulate_bearoffs FILE
// Writes the `Bearoff` of each index. The build runs it.
#include <cmath>
#include <fstream>
#include <vector>

#include "services/games/backgammon/bearoff.h"
#include "services/games/backgammon/plays.h"

namespace lyceum::games::backgammon {
namespace {

// Of the rolls that a task takes.
struct Rolls {
  double mean = 0;
  std::array<double, std::tuple_size_v<decltype(Bearoff::all_off)>> done_within{};
};

void PlaceCheckers(Side side, int point, std::vector<Side>& by_index) {
  if (point == kOff) {
    by_index[BearoffIndex(side)] = side;
    return;
  }
  PlaceCheckers(side, point - 1, by_index);
  while (side.on[kOff] > 0) {
    side.Shift(kOff, point);
    PlaceCheckers(side, point - 1, by_index);
  }
}

const Rolls& AfterBestPlay(const Side& side, Dice dice, const std::vector<Rolls>& known) {
  Plays plays;
  ListPlays({side, Side()}, dice, plays);
  const auto after = [&](const Play& play) -> const Rolls& {
    Sides sides = {side, Side()};
    MakePlay(play, sides[0], sides[1]);
    return known[BearoffIndex(sides[0])];
  };
  return after(*std::ranges::min_element(plays, {}, [&](auto& play) { return after(play).mean; }));
}

// For having so many checkers off. The order of the indices puts each position after all that it
// can lead to.
std::vector<Rolls> Solve(const std::vector<Side>& sides, int checkers) {
  std::vector<Rolls> known(sides.size());
  for (size_t index = 0; index < sides.size(); ++index) {
    Rolls& rolls = known[index];
    if (sides[index].on[kOff] >= checkers) {
      rolls.done_within.fill(1);
      continue;
    }
    for (uint8_t high = 1; high <= 6; ++high) {
      for (uint8_t low = 1; low <= high; ++low) {
        const Rolls& next = AfterBestPlay(sides[index], {high, low}, known);
        const double chance = (high == low ? 1.0 : 2.0) / 36;
        rolls.mean += chance * (1 + next.mean);
        rolls.done_within[0] += next.mean == 0 ? chance : 0;
        for (size_t roll = 1; roll < rolls.done_within.size(); ++roll)
          rolls.done_within[roll] += chance * next.done_within[roll - 1];
      }
    }
  }
  return known;
}

void Round(const Rolls& rolls, std::span<uint16_t> rounded) {
  for (size_t roll = 0; roll < rounded.size(); ++roll)
    rounded[roll] = static_cast<uint16_t>(std::lround(rolls.done_within[roll] * Bearoff::kCertain));
}

std::vector<Bearoff> Tabulate() {
  std::vector<Side> sides(kBearoffCount);
  PlaceCheckers(Side(), 6, sides);
  const std::vector<Rolls> all_off = Solve(sides, kCheckers);
  const std::vector<Rolls> first_off = Solve(sides, 1);
  std::vector<Bearoff> table(kBearoffCount);
  for (size_t index = 0; index < kBearoffCount; ++index) {
    Round(all_off[index], table[index].all_off);
    Round(first_off[index], table[index].first_off);
  }
  return table;
}

}  // namespace
}  // namespace lyceum::games::backgammon

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto table = lyceum::games::backgammon::Tabulate();
  std::ofstream file(argv[1], std::ios::binary);
  file.write(reinterpret_cast<const char*>(table.data()),
             std::ssize(std::as_bytes(std::span(table))));
  return file.flush() ? 0 : 1;
}
