// Usage: go_playouts [COUNT]
// Playouts a second of CPU time, from the empty board until both players pass, scoring included.
#include <fmt/core.h>

#include "services/core/context.h"
#include "services/games/go/playout.h"

namespace lyceum::games::go {
namespace {

template <size_t Words>
void Time(int size, const char* name, int count, const auto& choose) {
  const Grid<Words> grid(size);
  const PlayoutBoard<Words> empty(grid, {}, kBlack, kPass);
  PlayoutBoard<Words> board = empty;
  Random random(1);
  const Context clock;
  double moves = 0;
  double black_wins = 0;
  for (int playout = 0; playout < count; ++playout) {
    board = empty;
    int ply = 0;
    for (int passes = 0; passes < 2 && ply < 3 * grid.area(); ++ply) {
      board.Play(choose(board, random));
      passes = board.last() == kPass ? passes + 1 : 0;
    }
    moves += ply;
    black_wins += board.stones().AreaLead(grid) > 7.5 ? 1 : 0;
  }
  fmt::print("{0}x{0} {1}: {2:.0f} playouts a second, {3:.1f} moves each; Black wins {4:.1f}%\n",
             size, name, count / clock.CpuSeconds(), moves / count, 100 * black_wins / count);
}

void TimeAll(int count) {
  const auto light = [](const auto& board, Random& random) { return LightMove(board, random); };
  const auto patterns = [](const auto& board, Random& random) {
    return PatternPolicy(board, random).Move();
  };
  Time<kSmallWords>(9, "light", count, light);
  Time<kSmallWords>(9, "patterns", count / 2, patterns);
  Time<kLargeWords>(19, "light", count / 20, light);
  Time<kLargeWords>(19, "patterns", count / 40, patterns);
}

}  // namespace
}  // namespace lyceum::games::go

int main(int argc, char** argv) try {
  lyceum::games::go::TimeAll(argc > 1 ? std::stoi(argv[1]) : 200'000);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
