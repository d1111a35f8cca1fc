#include "services/games/dominoes/networks.h"

#include <fmt/core.h>

namespace lyceum::games::dominoes {
namespace {

using inference::VariableId;

// The variables, in order. Those of each other player follow the common ones.
enum Common : uint8_t { kUnseen, kNextSurplus, kPartnerSurplus, kRest, kCommonCount };
enum OfPlayer : uint8_t { kHeld, kPassed, kOpened, kCovered, kAvoided, kPlayerCount };

constexpr int kMostSurplus = 3;
constexpr uint32_t kMostTimes = 2;

VariableId IdOf(int steps, OfPlayer variable) {
  return VariableId(kCommonCount + (steps - 1) * kPlayerCount + variable);
}

inference::Variable Counting(std::string name, int lowest, int highest) {
  inference::Variable variable{std::move(name)};
  for (int count = lowest; count <= highest; ++count)
    variable.states.push_back(std::to_string(count));
  return variable;
}

uint32_t Surplus(int tiles) {
  return std::clamp(tiles, -kMostSurplus, kMostSurplus) + kMostSurplus;
}

}  // namespace

VariableId HeldBy(int steps) { return IdOf(steps, kHeld); }

inference::Network BlankNetwork(int number) {
  inference::Network network{.name = fmt::format("number_{}", number)};
  const VariableId unseen = network.Add(Counting("unseen", 0, kNumbers));
  const VariableId next_surplus =
      network.Add(Counting("next_surplus", -kMostSurplus, kMostSurplus));
  const VariableId partner_surplus =
      network.Add(Counting("partner_surplus", -kMostSurplus, kMostSurplus));
  const VariableId rest = network.Add(Counting("rest", 0, kNumbers));
  for (const std::string player : {"next", "partner", "previous"}) {
    const VariableId held = network.Add(Counting(player + "_holds", 0, kNumbers));
    network.SetTable(network.Add(Counting(player + "_passed", 0, 1)), std::array{unseen, held});
    for (const char* choice : {"_opened", "_covered", "_avoided"})
      network.SetTable(network.Add(Counting(player + choice, 0, kMostTimes)),
                       std::array{unseen, held});
  }
  network.SetTable(HeldBy(1), std::array{unseen, next_surplus});
  network.SetTable(rest, std::array{unseen, HeldBy(1)});
  network.SetTable(HeldBy(2), std::array{rest, partner_surplus});
  network.SetTable(HeldBy(3), std::array{rest, HeldBy(2)});
  return network;
}

std::array<inference::Evidence, kNumbers> Observe(const Dominoes::State& view, Seat viewer) {
  const Hand& hand = view.hand;
  const auto tiles = [&](int steps) { return hand.unknown[SeatAfter(viewer, steps)]; };
  std::array<inference::Evidence, kNumbers> all;
  for (int number = 0; number < kNumbers; ++number) {
    inference::Evidence& evidence = all[number];
    evidence.resize(kCommonCount + (kSeats - 1) * kPlayerCount);
    evidence[kUnseen] = std::popcount(hand.Unseen() & kSuits[number]);
    evidence[kNextSurplus] = Surplus(2 * tiles(1) - tiles(2) - tiles(3));
    evidence[kPartnerSurplus] = Surplus(tiles(2) - tiles(3));
    evidence[kRest] = inference::kUnobserved;
    for (int steps = 1; steps < kSeats; ++steps) {
      evidence[HeldBy(steps)] = inference::kUnobserved;
      evidence[IdOf(steps, kPassed)] = hand.passed_on[SeatAfter(viewer, steps)] >> number & 1;
    }
  }
  view.history.Replay(view.leader, [&](const Hand& table, const Turn& turn) {
    const int steps = (table.mover + kSeats - viewer) % kSeats;
    if (steps == 0 || turn.is_pass()) return;
    const auto count = [&](int number, OfPlayer choice) {
      uint32_t& times = all[number][IdOf(steps, choice)];
      times = std::min(times + 1, kMostTimes);
    };
    const auto [against, outward] = turn.ends;
    count(outward, kOpened);
    if (against != outward) count(against, table.played == 0 ? kOpened : kCovered);
    const int other_end = table.open.first + table.open.second - against;
    if (table.played != 0 && other_end != against) count(other_end, kAvoided);
  });
  return all;
}

inference::Evidence WithoutChoices(inference::Evidence evidence) {
  for (int steps = 1; steps < kSeats; ++steps) {
    for (const OfPlayer choice : {kOpened, kCovered, kAvoided})
      evidence[IdOf(steps, choice)] = inference::kUnobserved;
  }
  return evidence;
}

}  // namespace lyceum::games::dominoes
