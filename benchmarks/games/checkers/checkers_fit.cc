// Fits the evaluator's weights to the results of its own games, by logistic regression, and prints
// them as rows for evaluator.cc: checkers_fit GAMES NODES_A_MOVE
#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "benchmarks/games/checkers/open.h"
#include "services/games/checkers/checkers.h"
#include "services/games/checkers/terms.h"
#include "services/games/player.h"

namespace lyceum::games::checkers {
namespace {

constexpr size_t kWeightCount = 2 * size_t{kTermCount};
using Vector = std::array<double, kWeightCount>;

struct Sample {
  State state;
  double score;  // Black's, from 0 to 1.
};

double Logistic(double logit) { return 1 / (1 + std::exp(-logit)); }

// Undoes the evaluator's scaling. A man more then scores 92%.
double ScoreOf(double value) { return Logistic(25 * value / (1.001 - std::abs(value))); }

// Random moves at the start give uneven positions, without which material could not be weighed.
// A position's score is a fading mean of the searches after it, which is less noisy than the
// result.
void PlayGame(uint64_t nodes, Random& random, std::vector<Sample>& samples) {
  constexpr int kLongestWait = 30;
  constexpr double kFading = 0.93;
  const PositionPtr position = OpenAt("");
  for (size_t left = 4 + random.Below(7); left > 0 && !position->Payoff(); --left)
    test::Must(position->Play(DrawMove(*position, random)));
  State state = test::Must(ReadFen(position->Text(std::nullopt)));
  std::vector<Sample> seen;
  while (!position->Payoff() && state.quiet_plies < kLongestWait) {
    Context context;
    const Analysis analysis = test::Must(
        position->Search({.evaluator = "classic", .limits = {.nodes = nodes}}, context, {}));
    seen.push_back({state, ScoreOf(analysis.best[0].value)});
    const std::string move = test::Must(position->Play(analysis.best[0].moves[0]));
    state = After(state, test::Must(ReadMove(state, move)));
  }
  double score = ScoreOf(position->Payoff().value_or(0));
  for (; !seen.empty(); seen.pop_back()) {
    const State& earlier = seen.back().state;
    score = kFading * score + (1 - kFading) * seen.back().score;
    if (Jumpers(earlier) == 0 && earlier.quiet_plies < kLongestWait / 3)
      samples.push_back({earlier, score});
  }
}

Vector InputsOf(const State& state) {
  const Terms black = TermCounter<kBlack>(state).Count();
  const Terms white = TermCounter<kWhite>(state).Count();
  const double fullness = std::popcount(state.own | state.other) / (2.0 * kMostPiecesASide);
  Vector inputs;
  for (size_t term = 0; term < kTermCount; ++term) {
    inputs[2 * term] = (black[term] - white[term]) * fullness;
    inputs[2 * term + 1] = (black[term] - white[term]) * (1 - fullness);
  }
  return inputs;
}

double Dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// One step of Newton's method. A penalty holds the two weights of a rare term together.
void Improve(const std::vector<Sample>& samples, Vector& weights) {
  constexpr double kPenalty = 200;
  Vector slope{};
  std::vector<Vector> curvature(kWeightCount);
  for (const Sample& sample : samples) {
    const Vector inputs = InputsOf(sample.state);
    const double expected = Logistic(Dot(inputs, weights));
    for (size_t i = 0; i < kWeightCount; ++i) {
      if (inputs[i] == 0) continue;
      slope[i] += (sample.score - expected) * inputs[i];
      for (size_t j = 0; j < kWeightCount; ++j)
        curvature[i][j] += expected * (1 - expected) * inputs[i] * inputs[j];
    }
  }
  for (size_t i = 0; i < kWeightCount; ++i) {
    slope[i] -= kPenalty * (weights[i] - weights[i ^ 1]);
    curvature[i][i] += kPenalty;
    curvature[i][i ^ 1] -= kPenalty;
  }
  Vector step{};
  for (int sweep = 0; sweep < 20'000; ++sweep) {
    for (size_t i = 0; i < kWeightCount; ++i)
      step[i] += (slope[i] - Dot(curvature[i], step)) / curvature[i][i];
  }
  for (size_t i = 0; i < kWeightCount; ++i) weights[i] += step[i];
}

void Fit(int games, uint64_t nodes) {
  std::vector<Sample> samples;
  Random random(1);
  for (int game = 0; game < games; ++game) PlayGame(nodes, random, samples);
  Vector weights{};
  for (int round = 0; round < 8; ++round) Improve(samples, weights);
  const double scale = 100 / weights[2 * kMen + 1];
  for (size_t i = 0; i < kWeightCount; i += 2)
    fmt::print("{{{}, {}}},\n", std::lround(scale * weights[i]),
               std::lround(scale * weights[i + 1]));
}

}  // namespace
}  // namespace lyceum::games::checkers

int main(int count, char** arguments) try {
  if (count != 3) throw std::runtime_error("usage: checkers_fit GAMES NODES_A_MOVE");
  lyceum::games::checkers::Fit(std::stoi(arguments[1]), std::stoull(arguments[2]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
