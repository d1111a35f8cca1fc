// Usage: pacman_speed LAYOUT...
// Prints the successors that each search generates in a second of CPU time, from a layout's start.
#include <fmt/core.h>

#include "benchmarks/games/pacman/layouts.h"

int main(int argc, char** argv) try {
  constexpr uint64_t kNodes = 20'000'000;
  for (int i = 1; i < argc; ++i) {
    const auto position = lyceum::games::OpenLayout(argv[i]);
    fmt::print("{}\n", argv[i]);
    for (const char* algorithm : {"minimax", "alphabeta", "expectimax"}) {
      for (const char* evaluator : {"score", "forager"}) {
        lyceum::Context context;
        const auto analysis = lyceum::test::Must(
            position->Search({algorithm, evaluator, {.nodes = kNodes}}, context, {}));
        fmt::print("  {} with {}: {:.1f} M/s\n", algorithm, evaluator,
                   static_cast<double>(analysis.nodes) / 1e6 / context.CpuSeconds());
      }
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
