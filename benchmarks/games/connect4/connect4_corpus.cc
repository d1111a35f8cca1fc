// Checks the solver and the book against the test sets in the games data folder.
#include "benchmarks/games/connect4/test_set.h"
#include "services/games/connect4/book.h"

namespace lyceum::games::connect4 {
namespace {

int CountMismatches(const std::filesystem::path& folder) {
  constexpr size_t kAll = SIZE_MAX;
  int mismatches = 0;
  const auto check = [&](std::string_view name, const std::vector<Example>& examples,
                         SolveOptions options, uint32_t threads) {
    Context context({.threads = threads});
    const int wrong = CountWrongScores(examples, options, context);
    fmt::print("connect4 {}: {} positions, {} wrong\n", name, examples.size(), wrong);
    mismatches += wrong;
  };
  std::vector<Example> in_book;
  for (const auto& [name, lines] : {std::pair("L3_R1", kAll),
                                    {"L2_R1", kAll},
                                    {"L2_R2", kAll},
                                    {"L1_R1", kAll},
                                    {"L1_R2", 200},
                                    {"L1_R3", 10}}) {
    const std::filesystem::path file = folder / fmt::format("Test_{}.tsv", name);
    check(name, ReadTestSet(file, lines), {.use_book = false}, lines == kAll ? 1 : 2);
    for (const Example& each : ReadTestSet(file, kAll)) {
      if (each.moves.size() <= kBookPlies) in_book.push_back(each);
    }
  }
  check("book", in_book, {}, 1);
  return mismatches;
}

}  // namespace
}  // namespace lyceum::games::connect4

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: connect4_corpus GAMES_DATA_FOLDER");
  const std::filesystem::path folder = argv[1];
  return lyceum::games::connect4::CountMismatches(folder / "connect4") == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
