// Prints, as JSON, the least CPU time that solving and checking a model takes, and the values.
#include <fmt/format.h>

#include "benchmarks/inference/timing.h"
#include "services/inference/mdp/formats.h"
#include "services/inference/mdp/solver.h"
#include "tests/support/scratch.h"

int main(int argc, char** argv) try {
  namespace mdp = lyceum::mdp;
  using lyceum::test::Must;
  if (argc != 3) throw std::runtime_error("usage: mdp_speed MODEL TOLERANCE");
  lyceum::Context context;
  const mdp::Model model =
      Must(mdp::ReadModel({argv[1], lyceum::test::Contents(argv[1])}, std::nullopt, context));
  mdp::Solution solution;
  const double seconds = lyceum::benchmark::LeastSeconds([&] {
    solution = Must(mdp::Solve(model, mdp::Solvers()[0], {}, std::stod(argv[2]), context));
  });
  fmt::print(R"({{"seconds": {}, "iterations": {}, "values": [{}]}})", seconds, solution.iterations,
             fmt::join(solution.values, ","));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
