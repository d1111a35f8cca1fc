#include "services/worlds/terrarium/species.h"

#include <fmt/core.h>

#include "services/worlds/terrarium/planner.h"

namespace lyceum::terrarium {
namespace {

Offset NearestPlant(const Sight& sight) {
  return sight.Nearest(Sight::kRange, [](char thing) { return thing == kPlant; });
}

Move WalkAtRandom(const Sight& /*sight*/, Move /*heading*/, Random& random) {
  return static_cast<Move>(random.Below(8));
}

Move HeadForFood(const Sight& sight, Move heading, Random& random) {
  const Offset plant = NearestPlant(sight);
  return plant.length() > 0 ? Toward(plant) : Wander(sight, heading, random, IsOpenToHerbivores);
}

bool IsOpenOrMoves(char thing) { return thing != kRock; }

// Looks a few steps along the straight path, and then along ever wider angles to either side.
template <bool (*kIsOpen)(char)>
Move SteerAround(const Sight& sight, Move heading, Random& random) {
  constexpr int kLookAhead = 2;
  const Offset plant = NearestPlant(sight);
  if (plant.length() == 0) return Wander(sight, heading, random, kIsOpen);
  const auto is_clear = [&](auto next_move) {
    Offset at;
    for (int step = 0; step < kLookAhead && at != plant; ++step) {
      at = at + kSteps[next_move(at)];
      if (!kIsOpen(sight[at])) return false;
    }
    return true;
  };
  if (is_clear([&](Offset at) { return Toward(plant - at); })) return Toward(plant);
  // It keeps to the side that it has taken, or it would swing to and fro before a wall.
  const int side = Turned(heading, -Toward(plant)) < 4 ? 1 : -1;
  for (const int eighths : {1, -1, 2, -2, 3, -3}) {
    const Move move = Turned(Toward(plant), side * eighths);
    if (is_clear([&](Offset /*at*/) { return move; })) return move;
  }
  return Wander(sight, heading, random, kIsOpen);
}

absl::StatusOr<const SpeciesEntry*> FindSpecies(std::string_view name) {
  return FindByName(AllSpecies(), "species", name.empty() ? "learner" : name);
}

}  // namespace

const std::vector<SpeciesEntry>& AllSpecies() {
  static const std::vector<SpeciesEntry> all = {
      {{"random", "Walks at random"}, WalkAtRandom},
      {{"greedy", "Heads straight for the nearest plant"}, HeadForFood},
      {{"bold", "As reflex, but ignores obstacles that move"}, SteerAround<IsOpenOrMoves>},
      {{"reflex", "Tries angles off a path that is blocked"}, SteerAround<IsOpenToHerbivores>},
      {{"planner", "Plans with A*, around obstacles and carnivores"}, PlanRoute},
      {{"q-learner", "Has learnt the value of each move by Q-learning"},
       nullptr,
       shipped::terrarium_q},
      {{"learner", "Has learnt the value of a place by TD(lambda)"},
       nullptr,
       shipped::terrarium_td},
  };
  return all;
}

absl::StatusOr<Model> ModelOf(std::string_view name, const std::optional<SourceText>& model) {
  LYCEUM_ASSIGN_OR_RETURN(const SpeciesEntry* entry, FindSpecies(name));
  if (entry->shipped_model == nullptr) {
    return BadInput("INVALID_MODEL", fmt::format("'{}' does not learn, so it has no model",
                                                 entry->description.name));
  }
  return model ? LoadModel(*model) : LoadModel({"", std::string(entry->shipped_model())});
}

absl::StatusOr<Species> MakeSpecies(std::string_view name, const std::optional<SourceText>& model) {
  LYCEUM_ASSIGN_OR_RETURN(const SpeciesEntry* entry, FindSpecies(name));
  if (entry->instinct != nullptr && !model)
    return Species{entry->description.name, entry->instinct};
  LYCEUM_ASSIGN_OR_RETURN(Model loaded, ModelOf(name, model));
  const std::string_view method = loaded.values_moves() ? "q-learner" : "learner";
  auto network = std::make_shared<const learning::Network>(std::move(loaded.network));
  return Species{method, [network, judge = Judge(*network)](const Sight& sight, Move heading,
                                                            Random& random) mutable {
                   return judge.Choose(sight, heading, random).move;
                 }};
}

void Decide(const World& world, int species, const Instinct& instinct, Random& random,
            std::span<Move> moves) {
  for (size_t i = 0; i < moves.size(); ++i) {
    const Animal& animal = world.herbivores()[i];
    if (animal.species == species)
      moves[i] = instinct(world.ground().SightFrom(animal.cell), animal.heading, random);
  }
}

}  // namespace lyceum::terrarium
