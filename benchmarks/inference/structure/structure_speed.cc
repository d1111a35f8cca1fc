// Usage: structure_speed TABLE bic|bdeu SEEDS
// For each seed, shuffles the columns, learns a network, and prints its score and the CPU seconds.
// Reading the table is not timed.
#include <fmt/core.h>

#include "benchmarks/inference/queries/corpus.h"
#include "services/core/random.h"
#include "services/inference/fitting/study.h"
#include "services/inference/structure/learn.h"

namespace lyceum::inference {
namespace {

void Time(Study study, Criterion::Kind kind, uint64_t seed) {
  Random(seed).Shuffle(study.network.variables);
  Random(seed).Shuffle(study.observations.columns);
  Network network;
  for (const Variable& variable : study.network.variables) network.Add(variable);
  Context context({.seed = seed});
  const Learned learned =
      test::Must(LearnNetwork(network, study.observations, {.criterion = {kind}}, {}, context));
  const Scores scores = learned.scores.value_or(Scores(learned.fitted, study.observations, 1));
  fmt::print("{:.2f} {:.4f}\n",
             kind == Criterion::Kind::kBic ? scores.bic : scores.bdeu.value_or(0),
             context.CpuSeconds());
}

}  // namespace
}  // namespace lyceum::inference

int main(int argc, char** argv) try {
  namespace inference = lyceum::inference;
  if (argc != 4) throw std::runtime_error("usage: structure_speed TABLE bic|bdeu SEEDS");
  lyceum::Context context;
  const inference::Study study =
      lyceum::test::Must(inference::StudyOfColumns(inference::TextOf(argv[1]), {}, context));
  using enum inference::Criterion::Kind;
  for (int seed = 0; seed < std::stoi(argv[3]); ++seed)
    inference::Time(study, std::string_view(argv[2]) == "bic" ? kBic : kBdeu, seed);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
