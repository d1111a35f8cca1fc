// Usage: prediction_corpus GAMES_DATA [PEER_THROWS]
// Net wins a throw against people's sequences. PEER_THROWS has a line of another bot's throws for
// each sequence, in the file's order. It fails if the default does not beat Greenberg's +0.092 on
// the half that it was not tuned on.
#include <fmt/core.h>

#include <cmath>

#include "benchmarks/games/prediction/people.h"
#include "services/core/context.h"
#include "services/games/prediction/thrower.h"

namespace lyceum::games::prediction {
namespace {

using Sequences = std::vector<std::vector<Throw>>;

Sequences Play(const ThrowGame& game, size_t predictor, const Sequences& people) {
  Sequences played;
  for (const std::vector<Throw>& throws : people) {
    Thrower thrower(game, predictor, played.size());
    std::vector<Throw>& own = played.emplace_back();
    for (const Throw theirs : throws) thrower.Add(own.emplace_back(thrower.choice().play), theirs);
  }
  return played;
}

// Prints the mean, with a 95% interval from the spread between people.
double Rate(const ThrowGame& game, const Sequences& played, const Sequences& people) {
  std::vector<double> nets(people.size());
  double rounds = 0;
  double mean = 0;
  for (size_t person = 0; person < people.size(); ++person) {
    for (size_t round = 0; round < people[person].size(); ++round, ++rounds)
      nets[person] += game.Payoff(played.at(person).at(round), people[person][round]);
    mean += nets[person];
  }
  mean /= rounds;
  double squares = 0;
  for (size_t person = 0; person < people.size(); ++person)
    squares += std::pow(nets[person] - mean * static_cast<double>(people[person].size()), 2);
  fmt::print("  {:+.3f} +- {:.3f}", mean, 2.05 * std::sqrt(squares) / rounds);
  return mean;
}

void RatePeer(const ThrowGame& game, const Halves& people, const std::string& path) {
  Halves peer;
  size_t index = 0;
  const std::string text = test::Contents(path);
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty()))
    (index++ % 4 < 2 ? peer.tuning : peer.held_out)
        .push_back(test::Must(game.Parse(std::string(line))));
  fmt::print("{:10}", "peer");
  Rate(game, peer.tuning, people.tuning);
  Rate(game, peer.held_out, people.held_out);
  fmt::print("\n");
}

bool Run(const std::string& data, const char* peer) {
  const ThrowGame game = test::Must(ThrowGame::Named("rps"));
  const Halves people = ReadPeople(game, data);
  fmt::print("{:12}{:17}{}\n", "", "tuning half", "held-out half");
  if (peer != nullptr) RatePeer(game, people, peer);
  double held_out = 0;
  for (size_t predictor = 0; predictor <= kAuto; ++predictor) {
    const Context clock;
    fmt::print("{:10}", PredictorEntries()[predictor].description.name);
    Rate(game, Play(game, predictor, people.tuning), people.tuning);
    held_out = Rate(game, Play(game, predictor, people.held_out), people.held_out);
    fmt::print("  {:.0f} ms\n", 1000 * clock.CpuSeconds());
  }
  return held_out > 0.092;
}

}  // namespace
}  // namespace lyceum::games::prediction

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: prediction_corpus GAMES_DATA [PEER_THROWS]");
  return lyceum::games::prediction::Run(argv[1], argv[2]) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
