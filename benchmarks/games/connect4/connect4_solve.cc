// Prints the mean milliseconds to solve a position without the book. That includes reading the
// position, and making, growing and freeing a table of up to 64 MB.
#include "benchmarks/games/connect4/test_set.h"
#include "services/core/input_limits.h"

int main(int argc, char** argv) try {
  using namespace lyceum::games::connect4;  // NOLINT(google-build-using-namespace)
  if (argc < 3) throw std::runtime_error("usage: connect4_solve TEST_SET LINES [THREADS]");
  const std::vector<Example> examples = ReadTestSet(argv[1], std::stoul(argv[2]));
  lyceum::Context context({.memory_bytes = 128 * lyceum::kMebibyte,
                           .threads = argc > 3 ? static_cast<uint32_t>(std::stoul(argv[3])) : 1});
  const auto start = lyceum::Clock::now();
  const int wrong = CountWrongScores(examples, {.use_book = false}, context);
  fmt::print("{:f}\n", 1000 * lyceum::SecondsSince(start) / static_cast<double>(examples.size()));
  return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
