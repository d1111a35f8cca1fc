#include "services/games/dominoes/beliefs.h"

#include "services/games/dominoes/networks.h"
#include "services/inference/exact/exact.h"
#include "services/inference/formats/reader.h"

namespace lyceum::games {
namespace shipped {
std::string_view Number0();
std::string_view Number1();
std::string_view Number2();
std::string_view Number3();
std::string_view Number4();
std::string_view Number5();
std::string_view Number6();
}  // namespace shipped

namespace dominoes {
namespace {

// A test makes sure that the shipped files are read, and have the variables of a blank network.
const inference::CompiledNetwork& NetworkFor(int number) {
  static const auto& networks = *new std::deque<inference::CompiledNetwork>([] {
    std::deque<inference::CompiledNetwork> all;
    for (const auto bytes : {shipped::Number0, shipped::Number1, shipped::Number2, shipped::Number3,
                             shipped::Number4, shipped::Number5, shipped::Number6}) {
      Context unlimited;
      all.emplace_back(inference::ReadNetwork({"", std::string(bytes())}, unlimited).value());
    }
    return all;
  }());
  return networks[number];
}

// Of how many each other player holds. No table has a zero, so any evidence is possible.
std::vector<inference::Factor> Posteriors(int number, inference::Evidence evidence) {
  Context unlimited;
  const inference::Query query{.evidence = std::move(evidence),
                               .targets = {HeldBy(1), HeldBy(2), HeldBy(3)}};
  return AnswerByJunctionTree(NetworkFor(number), query, unlimited).posteriors;
}

double MeanOf(const inference::Factor& posterior) {
  double mean = 0;
  for (size_t count = 1; count < posterior.values.size(); ++count)
    mean += static_cast<double>(count) * posterior.values[count];
  return mean;
}

}  // namespace

Deals BelievedDeals(const Dominoes::State& view, Seat viewer) {
  const Hand& hand = view.hand;
  const std::array<inference::Evidence, kNumbers> evidence = Observe(view, viewer);
  BySeat<kTiles> weights = EqualWeights();
  for (int number = 0; number < kNumbers; ++number) {
    const Tiles suit = kSuits[number];
    if ((hand.Unseen() & suit) == 0) continue;
    const auto with_choices = Posteriors(number, evidence[number]);
    const auto without = Posteriors(number, WithoutChoices(evidence[number]));
    for (int steps = 1; steps < kSeats; ++steps) {
      const Seat seat = SeatAfter(viewer, steps);
      const double ratio = MeanOf(with_choices[steps - 1]) / MeanOf(without[steps - 1]);
      ForEachTile(suit, [&](Tile tile) { weights[seat][tile] *= ratio; });
    }
  }
  return Deals(hand, weights);
}

}  // namespace dominoes
}  // namespace lyceum::games
