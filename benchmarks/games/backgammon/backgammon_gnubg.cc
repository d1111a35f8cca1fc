// Usage: backgammon_gnubg GNUBG speed | backgammon_gnubg GNUBG match PAIRS MS_A_MOVE
// Measures the shipped networks beside GNU Backgammon without look-ahead.
#include <cmath>

#include "benchmarks/games/backgammon/gnubg.h"
#include "services/games/backgammon/learner.h"
#include "services/games/match.h"
#include "services/games/registry.h"
#include "services/games/training/network_evaluator.h"

namespace lyceum::games {
namespace {

using State = Backgammon::State;
using Network = NetworkEvaluator<BackgammonLearner>;

State Start() { return test::Must(Backgammon::Open({"", {}})).state; }

State Rolled(State state, Random& dice) {
  const auto first = static_cast<uint8_t>(1 + dice.Below(6));
  const auto second = static_cast<uint8_t>(1 + dice.Below(6));
  state.dice = {std::max(first, second), std::min(first, second)};
  return state;
}

// The position that the network likes best after each play, and its value for the first player.
std::pair<State, double> Favourite(Network& network, const State& state,
                                   std::vector<State>* seen = nullptr) {
  Backgammon::Moves plays;
  Backgammon::LegalMoves(state, plays);
  const double sign = state.on_roll == 0 ? 1 : -1;
  std::pair<State, double> best = {state, -sign * kInfinity};
  for (const Backgammon::Move& play : plays) {
    const State next = Backgammon::After(state, play);
    const double value = Backgammon::IsOver(next) ? Backgammon::Payoff(next) : network(next);
    if (sign * value > sign * best.second) best = {next, value};
    if (seen != nullptr && !BackgammonLearner::IsRace(next)) seen->push_back(next);
  }
  return best;
}

void CompareSpeed(const std::string& gnubg) {
  const Backgammon game;
  Network network(game);
  std::vector<State> states;
  Random random(1);
  while (states.size() < 500'000) {
    for (State state = Start(); !Backgammon::IsOver(state);)
      state = Favourite(network, Rolled(state, random), &states).first;
  }
  for (const char* order : {"in the order of a search", "shuffled"}) {
    const Context stopwatch;
    for (const State& state : states) network(state);
    fmt::print("Lyceum, {}: {:.0f} evaluations a second\n", order,
               static_cast<double>(states.size()) / stopwatch.CpuSeconds());
    random.Shuffle(states);
  }
  fmt::print("gnubg: {:.0f} evaluations a second\n", Gnubg::EvaluationsPerSecond(gnubg));
}

class Mean {
 public:
  void Add(double value) {
    sum_ += value;
    squares_ += value * value;
    ++count_;
  }
  std::string WithInterval() const {
    const double mean = sum_ / count_;
    const double reach = 1.96 * std::sqrt((squares_ / count_ - mean * mean) / (count_ - 1));
    return fmt::format("{:.4f} (95% interval {:.4f} to {:.4f})", mean, mean - reach, mean + reach);
  }

 private:
  double sum_ = 0;
  double squares_ = 0;
  double count_ = 0;
};

class Match {
 public:
  Match(const std::string& gnubg, double milliseconds)
      : gnubg_(gnubg), lyceum_{.time_per_move = Seconds(milliseconds / 1000)} {}

  // Both games of a pair have the same dice, with the sides swapped.
  void Play(int pairs) {
    Mean points;
    Mean wins;
    Mean without_luck;
    for (int pair = 1; pair <= pairs; ++pair) {
      const Result there = PlayGame(pair, 0);
      const Result back = PlayGame(pair, 1);
      points.Add((there.points - back.points) / 2);
      wins.Add(((there.points > 0 ? 1 : 0) + (back.points < 0 ? 1 : 0)) / 2.0);
      without_luck.Add((there.points - there.luck - back.points + back.luck) / 2);
    }
    fmt::print("{} games\npoints a game: {}\nless the luck: {}\nshare won: {}\nms a move: {}\n",
               2 * pairs, points.WithInterval(), without_luck.WithInterval(), wins.WithInterval(),
               milliseconds_.WithInterval());
  }

 private:
  // For the first player.
  struct Result {
    double points = 0;
    double luck = 0;
  };

  Result PlayGame(uint64_t seed, Player lyceum) {
    Random dice(seed);
    Result result;
    State state = Start();
    while (!Backgammon::IsOver(state)) {
      state = Rolled(state, dice);
      result.luck += Luck(state);
      state =
          Backgammon::After(state, state.on_roll == lyceum ? Choose(state) : gnubg_.Choose(state));
    }
    result.points = Backgammon::Payoff(state);
    return result;
  }

  // What this roll is worth above the mean of all rolls. That averages to zero whoever judges it,
  // so taking it from a result narrows the interval and biases nothing.
  double Luck(State state) {
    double luck = Favourite(network_, state).second;
    for (uint8_t high = 1; high <= 6; ++high) {
      for (uint8_t low = 1; low <= high; ++low) {
        state.dice = {high, low};
        luck -= Favourite(network_, state).second * (high == low ? 1 : 2) / 36;
      }
    }
    return luck;
  }

  Backgammon::Move Choose(const State& state) {
    Context context;
    const PlayerSettings settings = lyceum_.SettingsForNow();
    const PositionPtr position = test::Must(entry_.open({Backgammon::PositionText(state), {}}));
    const Analysis analysis = test::Must(ChooseMove(entry_, *position, settings, context));
    milliseconds_.Add(1000 * context.CpuSeconds());
    return test::Must(Backgammon::ParseMove(state, analysis.best.front().moves.front()));
  }

  Backgammon game_;
  Network network_{game_};
  GameEntry entry_ = BackgammonEntry();
  Gnubg gnubg_;
  Contestant lyceum_;
  Mean milliseconds_;
};

}  // namespace
}  // namespace lyceum::games

int main(int argc, char** argv) try {
  const std::string_view what = argc > 2 ? argv[2] : "";
  if (what == "speed" && argc == 3) {
    lyceum::games::CompareSpeed(argv[1]);
  } else if (what == "match" && argc == 5) {
    lyceum::games::Match(argv[1], std::stod(argv[4])).Play(std::stoi(argv[3]));
  } else {
    throw std::invalid_argument(
        "usage: backgammon_gnubg GNUBG speed | GNUBG match PAIRS MS_A_MOVE");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
