// Prints, as JSON, the least CPU time of each HMM algorithm over a few runs, and what it found.
#include <fmt/core.h>

#include "benchmarks/inference/timing.h"
#include "services/inference/sequences/baum_welch.h"
#include "services/inference/sequences/inference.h"
#include "services/inference/sequences/model_file.h"
#include "services/inference/sequences/observation_file.h"
#include "tests/support/scratch.h"

int main(int argc, char** argv) try {
  namespace hmm = lyceum::sequences;
  using lyceum::benchmark::LeastSeconds;
  using lyceum::test::Contents;
  using lyceum::test::Must;
  if (argc != 3) throw std::runtime_error("usage: hmm_speed MODEL OBSERVATIONS");
  lyceum::Context context;
  const hmm::Model model = Must(hmm::ReadModel({argv[1], Contents(argv[1])}, context));
  const hmm::Observations seen = Must(hmm::ReadObservations({argv[2], Contents(argv[2])},
                                                            hmm::Alphabet::Of(model), {}, context))
                                     .observations;
  double posterior = 0;
  double path = 0;
  double transition = 0;
  const double smooth = LeastSeconds([&] {
    posterior = hmm::Infer(model, seen, hmm::Posterior::kSmoothed, context).probabilities(1, 0);
  });
  const double step = LeastSeconds([&] {
    hmm::Model next = model;
    hmm::Reestimate(next, seen, context);
    transition = next.transitions(0, 0);
  });
  const double viterbi = LeastSeconds([&] {
    path = 0;
    for (const double each : hmm::Decode(model, seen, context).log_likelihoods) path += each;
  });
  fmt::print(R"({{"smooth": [{}, {}], "em": [{}, {}], "viterbi": [{}, {}]}})", smooth, posterior,
             step, transition, viterbi, path);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
