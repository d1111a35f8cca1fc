// Usage: dominoes_strength beliefs POSITIONS | levels PAIRS | random|heaviest|counting PAIRS NODES
#include "benchmarks/games/dominoes/simulation.h"
#include "benchmarks/games/levels.h"
#include "services/games/dominoes/beliefs.h"
#include "services/games/match_interval.h"
#include "services/games/registry.h"

namespace lyceum::games::dominoes {
namespace {

// How well each method says which numbers the other players lack, on hands of a seed of their own.
void RateBeliefs(int positions) {
  constexpr std::array kMethods = {"counting", "networks"};
  std::array<double, 2> squared_errors{};
  Random random(2);
  for (int i = 0; i < positions; ++i) {
    const Dominoes::State state = SimulatedPosition(random);
    const Seat viewer = state.hand.mover;
    const Dominoes::State view = Dominoes::View(state, viewer);
    const Deals counted(view.hand);
    const Deals believed = BelievedDeals(view, viewer);
    for (int pair = 0; pair < 3 * kNumbers; ++pair) {
      const Seat seat = SeatAfter(viewer, 1 + pair / kNumbers);
      const Tiles suit = kSuits[pair % kNumbers];
      const std::array guesses = {counted.ChanceOfNone(seat, suit),
                                  believed.ChanceOfNone(seat, suit)};
      for (size_t k = 0; k < guesses.size(); ++k)
        squared_errors[k] +=
            std::pow(guesses[k] - ((state.hand.held[seat] & suit) == 0 ? 1 : 0), 2);
    }
  }
  for (size_t k = 0; k < kMethods.size(); ++k)
    fmt::print("{}: Brier score {:.4f}\n", kMethods[k],
               squared_errors[k] / positions / 3 / kNumbers);
}

// The opponents choose from the list of legal moves, which has the heaviest tile first.
bool WinsMatch(const std::string& opponent, int side, uint64_t nodes, uint64_t seed) {
  const GameEntry game = DominoesEntry();
  const OptionValues counting =
      test::Must(OptionValues::Parse(game.description, {{"beliefs", "counting"}}));
  const PositionPtr position = test::Must(game.open({"", {}}));
  Random luck(seed);
  Random choices(~seed);
  while (!position->Payoff()) {
    const std::vector<LegalMove> moves = position->LegalMoves();
    const bool is_ours = position->ToMove() % 2 == side;
    std::string move = moves.front().text;
    if (position->IsAutomatic()) {
      move = DrawMove(*position, luck);
    } else if (!is_ours && opponent == "random") {
      move = DrawMove(*position, choices);
    } else if (moves.size() > 1 && (is_ours || opponent == "counting")) {
      Context context;
      const SearchSettings settings{.limits = {.nodes = nodes, .seed = choices.Next()}};
      const PositionPtr seat =
          is_ours ? position->Clone()
                  : test::Must(game.open({position->Text(std::nullopt), counting}));
      move = test::Must(seat->Search(settings, context, {})).best.front().moves.front();
    }
    test::Must(position->Play(move));
  }
  return position->Payoff() == position->SignOf(side);
}

void Play(const std::string& opponent, int pairs, uint64_t nodes) {
  const Context clock;
  MatchResult result;
  for (int match = 0; match < 2 * pairs; ++match)
    ++(WinsMatch(opponent, match % 2, nodes, match / 2) ? result.wins : result.losses);
  result.score = result.wins / (2.0 * pairs);
  AddInterval(result, pairs);
  fmt::print("against {}: +{} -{}, {:.1f}% ({:.1f} to {:.1f}) in {:.0f} s\n", opponent, result.wins,
             result.losses, 100 * result.score, 100 * result.lowest, 100 * result.highest,
             clock.CpuSeconds());
}

}  // namespace
}  // namespace lyceum::games::dominoes

int main(int argc, char** argv) try {
  namespace games = lyceum::games;
  const std::string what = argc > 2 ? argv[1] : "";
  if (what == "beliefs") {
    games::dominoes::RateBeliefs(std::stoi(argv[2]));
  } else if (what == "levels") {
    const games::GameEntry game = games::DominoesEntry();
    PrintLevelLadder(game, *lyceum::test::Must(game.open({"", {}})), std::stoi(argv[2]));
  } else if (argc == 4 && (what == "random" || what == "heaviest" || what == "counting")) {
    games::dominoes::Play(what, std::stoi(argv[2]), std::stoull(argv[3]));
  } else {
    throw std::invalid_argument(
        "usage: dominoes_strength beliefs POSITIONS | levels PAIRS | random|heaviest|counting "
        "PAIRS NODES");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
