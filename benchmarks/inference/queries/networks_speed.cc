// Times all marginals for each network's five queries, from a network that is read but not
// compiled. Usage: networks_speed FOLDER [NETWORK]...
#include <fmt/format.h>

#include <algorithm>

#include "benchmarks/inference/queries/corpus.h"
#include "services/inference/exact/exact.h"

namespace lyceum::inference {
namespace {

// The median of as many runs as fit in a fifth of a second, in milliseconds.
template <typename Run>
double Milliseconds(Run run) {
  std::vector<double> times;
  for (const auto start = Clock::now(); SecondsSince(start) < 0.2;) times.push_back(1e3 * run());
  std::ranges::sort(times);
  return times[times.size() / 2];
}

void Measure(const path& folder, const std::string& name) {
  const SourceText text = TextOfNetwork(folder, name);
  const NamedNetwork named(NetworkIn(text));
  std::vector<Query> queries;
  for (const Json& query : QueriesOf(folder, name)) queries.push_back(AllMarginals(named, query));
  const double reading = Milliseconds([&] {
    const auto start = Clock::now();
    const Network network = NetworkIn(text);
    return SecondsSince(start);
  });
  std::vector<double> cells;
  const double answering = Milliseconds([&] {
    Network copy = named.network();
    cells.clear();
    const auto start = Clock::now();
    const CompiledNetwork compiled(std::move(copy));
    for (const Query& query : queries) {
      Context context;
      const Answer answer = AnswerByJunctionTree(compiled, query, context);
      if (answer.outcome != Outcome::kSolved) throw std::runtime_error(answer.remark);
      cells.push_back(answer.cells);
    }
    return SecondsSince(start);
  });
  fmt::print("{}\t{:.4g}\t{:.4g}\t{:.2g}\n", name, answering, reading, fmt::join(cells, " "));
}

}  // namespace
}  // namespace lyceum::inference

int main(int argc, char** argv) try {
  if (argc < 2) throw std::runtime_error("usage: networks_speed FOLDER [NETWORK]...");
  std::vector<std::string> names(argv + 2, argv + argc);
  if (names.empty()) names = lyceum::inference::NetworkNames(argv[1]);
  fmt::print("network\tfive_queries_ms\treading_ms\tcells\n");
  for (const std::string& name : names) lyceum::inference::Measure(argv[1], name);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
