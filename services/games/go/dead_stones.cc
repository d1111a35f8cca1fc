#include "services/games/go/dead_stones.h"

#include "services/games/go/playout.h"

namespace lyceum::games::go {

Go::Stones::Set DeadStones(const Go& game, const Go::State& state, Context& context) {
  constexpr int kPlayouts = 400;
  constexpr int kLossesOfADeadStone = kPlayouts * 6 / 10;
  const auto& grid = game.grid();
  Random random(0);
  std::array<int, kLargeWords * kWordBits> losses{};
  for (int playout = 0; playout < kPlayouts && !context.ShouldStop(50'000); ++playout) {
    PlayoutBoard<kLargeWords> board(grid, state.stones, playout % 2 == 0 ? kBlack : kWhite, kPass);
    PatternPolicy<kLargeWords> policy(board, random);
    for (int left = 3 * grid.area(), passes = 0; left > 0 && passes < 2; --left) {
      const Point move = policy.Move();
      board.Play(move);
      passes = move == kPass ? passes + 1 : 0;
    }
    for (const Color color : {kBlack, kWhite}) {
      const auto area = board.stones().of[color] | board.stones().Territory(grid, color);
      (area & state.stones.of[Other(color)]).ForEach([&](Point point) { ++losses[point]; });
    }
  }
  Go::Stones::Set dead;
  grid.all.ForEach([&](Point point) {
    if (losses[point] >= kLossesOfADeadStone) dead |= Go::Stones::Set::Of(point);
  });
  return dead;
}

}  // namespace lyceum::games::go
