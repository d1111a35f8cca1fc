#include <fmt/format.h>

#include "services/worlds/operations/tanks.h"
#include "services/worlds/tanks/orders_text.h"
#include "services/worlds/tanks/round.h"

namespace lyceum::worlds {
namespace {

// A game is one round. The built-in bots think as each tick ends, also in a game that is resumed,
// which is how they regain their memory. What counts is still the move that was stored.
class TankContest final : public Contest {
 public:
  TankContest(std::span<const tanks::BotEntry* const> drivers, uint64_t seed)
      : round_(drivers, seed) {}

  std::vector<int> Awaited() const override {
    std::vector<int> sides;
    for (size_t side = 0; side < field().sides() && !field().is_over(); ++side) {
      if (field().is_alive(side) && !has_moved_[side]) sides.push_back(static_cast<int>(side));
    }
    return sides;
  }

  absl::StatusOr<std::string> Play(int side, std::string_view move) override {
    LYCEUM_ASSIGN_OR_RETURN(round_.orders(side), tanks::ReadOrders(move));
    std::string spelt = Spell(round_.orders(side));
    has_moved_[side] = true;
    if (Awaited().empty()) {
      round_.Tick();
      has_moved_.reset();
    }
    return spelt;
  }

  std::string Draw() const override { return ""; }  // Chance is never awaited.

  Thought Think(int side) const override {
    return [orders = round_.orders(side)](Context& /*context*/) { return Spell(orders); };
  }

  v1::View Show(std::optional<int> side) const override {
    v1::View view;
    if (side) view.mutable_world()->PackFrom(ObservationOf(field(), *side));
    if (!side) view.mutable_world()->PackFrom(FrameOf(field()));
    return view;
  }

  bool has_secrets() const override { return true; }
  bool is_frame() const override { return has_moved_.none(); }

  std::vector<double> Scores() const override {
    std::vector<double> totals(field().sides());
    for (size_t side = 0; side < totals.size(); ++side) totals[side] = field().score(side).total();
    return totals;
  }

  std::string Record() const override {
    std::vector<std::string> parts = {fmt::format("{} ticks", field().tick())};
    for (size_t side = 0; side < field().sides(); ++side) {
      const tanks::Score& score = field().score(side);
      parts.push_back(fmt::format(
          "side {}: survival {:.0f}+{:.0f}, bullets {:.0f}+{:.0f}, ramming {:.0f}+{:.0f}", side + 1,
          score.survival, score.last_survivor, score.bullet_damage, score.bullet_bonus,
          score.ram_damage, score.ram_bonus));
    }
    return fmt::format("{}", fmt::join(parts, "; "));
  }

 private:
  const tanks::Field& field() const { return round_.field(); }

  tanks::Round round_;
  std::bitset<tanks::kMostTanks> has_moved_;
};

absl::StatusOr<const tanks::BotEntry*> DriverOf(const v1::Entrant& entrant) {
  if (!entrant.has_built_in()) return nullptr;
  const v1::PlayerConfig& player = entrant.built_in();
  const std::vector<tanks::BotEntry>& bots = tanks::Bots();
  if (player.level() > bots.size())
    return BadInput("INVALID_LEVEL", fmt::format("tanks has {} levels", bots.size()));
  if (!player.algorithm().empty()) return FindByName(bots, "bot", player.algorithm());
  return player.level() == 0 ? &bots.back() : &bots[player.level() - 1];
}

absl::StatusOr<std::unique_ptr<Contest>> Open(const ContestSetup& setup) {
  const v1::GamePosition& game = setup.tournament.game();
  if (!game.options().empty() || !game.position().empty() || !game.moves().empty())
    return BadInput("INVALID_OPTION", "tanks takes no options, position or moves");
  std::vector<const tanks::BotEntry*> drivers;
  for (const v1::Entrant* side : setup.sides) {
    LYCEUM_ASSIGN_OR_RETURN(drivers.emplace_back(), DriverOf(*side));
  }
  // The starting places are hidden, so they are luck rather than an opening.
  return std::make_unique<TankContest>(drivers, setup.luck_seed);
}

absl::Status CheckPlayer(const v1::Tournament& /*tournament*/, const v1::Entrant& entrant) {
  v1::PlayerConfig rest = entrant.built_in();
  rest.algorithm().empty() ? rest.clear_level() : rest.clear_algorithm();
  if (rest.ByteSizeLong() > 0 || entrant.has_model())
    return BadInput("INVALID_OPTION", "a built-in tank takes a name or a level, and nothing else");
  return DriverOf(entrant).status();
}

}  // namespace

ContestKind TankContests() {
  ContestKind kind{
      .name = "tanks", .most_sides = tanks::kMostTanks, .open = Open, .check_player = CheckPlayer};
  for (const tanks::BotEntry& bot : tanks::Bots()) {
    v1::Entrant& gatekeeper = kind.gatekeepers.emplace_back();
    gatekeeper.set_name(std::string(bot.description.name));
    gatekeeper.mutable_built_in()->set_algorithm(gatekeeper.name());
  }
  return kind;
}

}  // namespace lyceum::worlds
