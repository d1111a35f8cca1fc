// Checks that every file listed in files/shapes.tsv is read with its known rows and columns.
#include "benchmarks/learning/harness.h"
#include "services/learning/input/formats.h"

int main(int argc, char** argv) try {
  using lyceum::learning::Table;
  using lyceum::learning::benchmark::ReadUnpacked;
  using lyceum::test::Must;
  if (argc != 2) throw std::invalid_argument("usage: learning_corpus DATA/learning");
  const std::string folder = std::string(argv[1]) + "/files/";
  lyceum::Context context;
  const Table shapes = Must(ReadTable(ReadUnpacked(folder + "shapes.tsv"), nullptr,
                                      lyceum::learning::LayoutHints(), context));
  size_t right = 0;
  for (size_t row = 0; row < shapes.size(); ++row) {
    const std::string name(shapes.columns[0][row]);
    const Table table = Must(
        ReadTable(ReadUnpacked(folder + name), nullptr, lyceum::learning::LayoutHints(), context));
    if (std::to_string(table.size()) == shapes.columns[1][row] &&
        std::to_string(table.columns.size()) == shapes.columns[2][row]) {
      ++right;
    } else {
      fmt::print("{}: read {} rows of {} columns\n", name, table.size(), table.columns.size());
    }
  }
  fmt::print("shapes of data files: {} of {}\n", right, shapes.size());
  return right == shapes.size() && right > 0 ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
