// Usage: dominoes_fit HANDS SEED FOLDER
// Learns the seven networks from one position of each simulated hand, and writes them as BIF.
#include <fmt/core.h>

#include <fstream>

#include "benchmarks/games/dominoes/simulation.h"
#include "services/games/dominoes/networks.h"
#include "services/inference/fitting/fit.h"
#include "services/inference/formats/writers.h"

namespace lyceum::games::dominoes {
namespace {

using inference::Observations;

void AddRows(const Dominoes::State& state, std::array<Observations, kNumbers>& all) {
  const Seat viewer = state.hand.mover;
  auto rows = Observe(Dominoes::View(state, viewer), viewer);
  for (int number = 0; number < kNumbers; ++number) {
    inference::Evidence& row = rows[number];
    for (int steps = 1; steps < kSeats; ++steps)
      row[HeldBy(steps)] =
          std::popcount(state.hand.held[SeatAfter(viewer, steps)] & kSuits[number]);
    // The one variable that is still unknown is what the last two players hold between them.
    *std::ranges::find(row, inference::kUnobserved) = row[HeldBy(2)] + row[HeldBy(3)];
    all[number].columns.resize(row.size());
    for (size_t i = 0; i < row.size(); ++i) all[number].columns[i].push_back(row[i]);
    all[number].lines.push_back(0);
  }
}

void Fit(int hands, uint64_t seed, const std::string& folder) {
  std::array<Observations, kNumbers> all;
  Random random(seed);
  for (int hand = 0; hand < hands; ++hand) AddRows(SimulatedPosition(random), all);
  for (int number = 0; number < kNumbers; ++number) {
    Context context;
    const inference::Estimator estimator{.kind = inference::Estimator::Kind::kBayesian,
                                         .alpha = 0.1};
    inference::Network network =
        FitByCounting(BlankNetwork(number), all[number], estimator, context).network;
    // Further digits would be noise, and would double the files.
    for (inference::Factor& table : network.tables) {
      for (double& value : table.values) value = std::stod(fmt::format("{:.4g}", value));
    }
    std::ofstream file(fmt::format("{}/{}.bif", folder, number));
    if (!(file << WriteBif(network)).flush()) throw std::runtime_error("cannot write to " + folder);
  }
}

}  // namespace
}  // namespace lyceum::games::dominoes

int main(int argc, char** argv) try {
  if (argc != 4) throw std::invalid_argument("usage: dominoes_fit HANDS SEED FOLDER");
  lyceum::games::dominoes::Fit(std::stoi(argv[1]), std::stoull(argv[2]), argv[3]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
