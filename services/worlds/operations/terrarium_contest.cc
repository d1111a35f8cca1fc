#include "services/worlds/operations/terrarium_contest.h"

#include <fmt/core.h>

#include "services/core/text.h"
#include "services/runtime/interactive_limits.h"
#include "services/worlds/operations/terrarium_messages.h"
#include "services/worlds/terrarium/species.h"

namespace lyceum::worlds {
namespace {

using terrarium::Animal;
using terrarium::Move;
using terrarium::Sight;
using terrarium::World;

// The referee's one thread runs every tick, and the store keeps every move.
constexpr int kMostCells = 64 * 64;
constexpr int kMostTicks = 3000;

absl::StatusOr<terrarium::Instinct> InstinctOf(const v1::Entrant& entrant, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const auto model, LoadIfGiven(entrant.model(), "model", context));
  if (context.stopped()) return BadInput("INVALID_MODEL", "the model is too large for the arena");
  LYCEUM_ASSIGN_OR_RETURN(const terrarium::Species species,
                          terrarium::MakeSpecies(entrant.built_in().algorithm(), model));
  return species.instinct;
}

std::string KeysOf(const World& world, int side, std::span<const Move> moves) {
  std::string keys;
  for (size_t i = 0; i < moves.size(); ++i) {
    if (world.herbivores()[i].species == side) keys += terrarium::kKeys[moves[i]];
  }
  return keys;
}

v1::TerrariumObservation ObservationOf(const World& world, int side) {
  const terrarium::Ground& ground = world.ground();
  v1::TerrariumObservation seen;
  seen.set_tick(world.tick());
  for (int y = 0; y < ground.height(); ++y)
    seen.add_rows(std::string(ground.width(), terrarium::kUnseen));
  for (const Animal& animal : world.herbivores()) {
    if (animal.species != side) continue;
    const auto [x, y] = ground.PlaceOf(animal.cell);
    v1::TerrariumObservation::Animal& own = *seen.add_animals();
    own.set_id(animal.id);
    own.set_x(x);
    own.set_y(y);
    own.set_energy(animal.energy);
    own.set_age(animal.age);
    const int west = std::max(x - Sight::kRange, 0);
    const int south = std::min(y + Sight::kRange, ground.height() - 1);
    for (int row = std::max(y - Sight::kRange, 0); row <= south; ++row)
      ground.Row(row).copy(&(*seen.mutable_rows(row))[west], x + Sight::kRange + 1 - west, west);
  }
  return seen;
}

class Rivalry final : public Contest {
 public:
  Rivalry(const ContestSetup& setup, const terrarium::Settings& settings)
      : world_(settings, setup.luck_seed), seed_(setup.opening_seed) {
    for (const v1::Entrant* side : setup.sides)
      players_.push_back(std::make_shared<v1::Entrant>(*side));
    BeginTick();
  }

  std::vector<int> Awaited() const override { return awaited_; }

  absl::StatusOr<std::string> Play(int side, std::string_view move) override {
    LYCEUM_ASSIGN_OR_RETURN(const std::vector<Move> own, ReadMoves(side, move));
    for (size_t i = 0, next = 0; next < own.size(); ++i) {
      if (world_.herbivores()[i].species == side) moves_[i] = own[next++];
    }
    std::string keys = KeysOf(world_, side, moves_);
    std::erase(awaited_, side);
    is_frame_ = awaited_.empty();
    if (is_frame_) FinishTick();
    return keys;
  }

  std::string Draw() const override { return ""; }

  Thought Think(int side) const override {
    return [world = world_, player = players_[side], side,
            seed = seed_](Context& context) -> absl::StatusOr<std::string> {
      LYCEUM_ASSIGN_OR_RETURN(const terrarium::Instinct instinct, InstinctOf(*player, context));
      std::vector<Move> moves(world.herbivores().size());
      Random random(seed + world.tick() * terrarium::kMostSpecies + side);
      Decide(world, side, instinct, random, moves);
      return KeysOf(world, side, moves);
    };
  }

  v1::View Show(std::optional<int> side) const override {
    v1::View view;
    side ? view.mutable_world()->PackFrom(ObservationOf(world_, *side))
         : view.mutable_world()->PackFrom(FrameOf(world_));
    return view;
  }

  bool has_secrets() const override { return true; }
  bool is_frame() const override { return is_frame_; }

  std::vector<double> Scores() const override {
    std::vector<double> scores(players_.size());
    for (size_t side = 0; side < scores.size(); ++side)
      scores[side] = world_.tallies()[side].MeanPopulation(world_.settings().ticks);
    return scores;
  }

  std::string Record() const override { return record_; }

 private:
  absl::StatusOr<std::vector<Move>> ReadMoves(int side, std::string_view keys) const {
    const uint64_t population = world_.tallies()[side].population;
    std::vector<Move> moves;
    for (const char key : keys) {
      if (key == ' ' || key == ',') continue;
      const size_t move = terrarium::kKeys.find(key);
      if (move == std::string_view::npos) {
        return BadInput(
            "ILLEGAL_MOVE",
            fmt::format("'{}' is not a digit from 1 to 9 for each animal", Abbreviate(keys, 40)));
      }
      moves.push_back(static_cast<Move>(move));
    }
    if (moves.empty() || moves.size() == population) return moves;
    return BadInput("ILLEGAL_MOVE",
                    fmt::format("you have {}, and sent {}", Counted(population, "animal"),
                                Counted(moves.size(), "digit")));
  }

  void BeginTick() {
    moves_.assign(world_.herbivores().size(), terrarium::kStay);
    for (int side = 0; side < world_.settings().species && !world_.is_over(); ++side) {
      if (world_.tallies()[side].population > 0) awaited_.push_back(side);
    }
  }

  void FinishTick() {
    for (int side = 0; side < world_.settings().species; ++side)
      record_.append(side == 0 ? "" : "/").append(KeysOf(world_, side, moves_));
    record_ += '\n';
    world_.Tick(moves_);
    BeginTick();
  }

  World world_;
  uint64_t seed_;
  std::vector<std::shared_ptr<const v1::Entrant>> players_;
  std::vector<int> awaited_;
  std::vector<Move> moves_;
  bool is_frame_ = true;
  std::string record_;
};

absl::StatusOr<std::unique_ptr<Contest>> Open(const ContestSetup& setup) {
  const v1::GamePosition& game = setup.tournament.game();
  if (!game.position().empty() || !game.moves().empty())
    return BadInput("ILLEGAL_POSITION", "a terrarium starts from its options and a seed alone");
  LYCEUM_ASSIGN_OR_RETURN(const auto settings,
                          terrarium::Settings::Parse({game.options().begin(), game.options().end()},
                                                     static_cast<int>(setup.sides.size())));
  if (settings.width * settings.height > kMostCells || settings.ticks > kMostTicks) {
    return BadInput("INVALID_OPTION",
                    fmt::format("in the arena a terrarium has at most {} cells and {} ticks",
                                kMostCells, kMostTicks));
  }
  return std::make_unique<Rivalry>(setup, settings);
}

absl::Status CheckPlayer(const v1::Tournament& /*tournament*/, const v1::Entrant& entrant) {
  v1::PlayerConfig rest = entrant.built_in();
  rest.clear_algorithm();
  if (rest.ByteSizeLong() > 0)
    return BadInput("INVALID_OPTION", "a species has only an algorithm, and a learner a model");
  Context context(InteractiveLimits());
  return InstinctOf(entrant, context).status();
}

}  // namespace

ContestKind TerrariumContest() {
  ContestKind kind{.name = "terrarium",
                   .most_sides = terrarium::kMostSpecies,
                   .open = Open,
                   .check_player = CheckPlayer};
  for (const terrarium::SpeciesEntry& species : terrarium::AllSpecies()) {
    v1::Entrant& gatekeeper = kind.gatekeepers.emplace_back();
    gatekeeper.set_name(std::string(species.description.name));
    gatekeeper.mutable_built_in()->set_algorithm(gatekeeper.name());
  }
  return kind;
}

}  // namespace lyceum::worlds
