#include "services/worlds/terrarium/world.h"

#include <numeric>

namespace lyceum::terrarium {

// Every animal spends one unit of energy a tick.
struct World::Metabolism {
  int at_birth;
  int to_breed;  // Also the most that it can hold.
  int adult_age;
};

namespace {

constexpr int kMeal = 30;
constexpr int kBite = 40;
constexpr int kCarnivoreSight = 4;
constexpr int kSeedingInterval = 60;
constexpr int kSeedReach = 4;
constexpr int kLongestWall = 5;

constexpr int kHerbivoreAtBirth = 60;
constexpr int kHerbivoreToBreed = 160;
constexpr int kCarnivoreAtBirth = 250;
constexpr int kCarnivoreToBreed = 600;

bool IsBare(char thing) { return thing == kBare; }

}  // namespace

Move Wander(const Sight& sight, Move heading, Random& random, bool (*is_open)(char)) {
  const Move wish = random.Below(6) == 0 ? Turned(heading, random.Below(2) == 0 ? 1 : -1) : heading;
  if (is_open(sight[kSteps[wish]])) return wish;
  const auto first = static_cast<Move>(random.Below(8));
  for (int turn = 0; turn < 8; ++turn) {
    if (is_open(sight[kSteps[Turned(first, turn)]])) return Turned(first, turn);
  }
  return kStay;
}

World::World(const Settings& settings, uint64_t seed)
    : settings_(settings),
      random_(seed),
      ground_(settings.width, settings.height, kRock),
      plant_ages_(ground_.cell_count()),
      herbivore_here_(ground_.cell_count()) {
  ScatterRocks();
  // Of mixed ages, so that they do not all die at once.
  const auto any_age = [&] { return static_cast<int>(random_.Below(kLifeSpan / 2)); };
  for (int i = 0; i < settings.species * settings.herbivores; ++i) {
    const int species = i % settings.species;
    Add(herbivores_, HerbivoreOf(species),
        {.cell = AnyBareCell(), .species = species, .energy = kHerbivoreAtBirth, .age = any_age()});
    ++tallies_[species].population;
  }
  for (int i = 0; i < settings.carnivores; ++i) {
    Add(carnivores_, kCarnivore,
        {.cell = AnyBareCell(), .energy = kCarnivoreAtBirth, .age = any_age()});
  }
  for (int i = 0; i < settings.plants * settings.width * settings.height / 1000; ++i) {
    const Ground::Cell cell = AnyBareCell();
    Sow(cell, any_age());
  }
}

Ground::Cell World::AnyCell() {
  const auto index = static_cast<int>(random_.Below(settings_.width * settings_.height));
  return ground_.CellAt({index % settings_.width, index / settings_.width});
}

// The settings leave a quarter of the cells bare.
Ground::Cell World::AnyBareCell() {
  for (;;) {
    if (const Ground::Cell cell = AnyCell(); ground_[cell] == kBare) return cell;
  }
}

// In short walls, which a straight walk does not get past.
void World::ScatterRocks() {
  for (int left = settings_.rocks * settings_.width * settings_.height / 1000; left > 0;) {
    Ground::Cell cell = AnyBareCell();
    const Offset along = kSteps[2 * random_.Below(4)];
    for (int length = std::min(left, 1 + static_cast<int>(random_.Below(kLongestWall)));
         length > 0 && ground_[cell] == kBare; --length, --left) {
      ground_[cell] = kRock;
      cell = ground_.Beside(cell, along);
    }
  }
}

void World::Sow(Ground::Cell cell, int age) {
  ground_[cell] = kPlant;
  plant_ages_[cell] = static_cast<uint16_t>(age);
}

void World::Add(std::vector<Animal>& kind, char thing, Animal animal) {
  animal.id = next_id_++;
  animal.heading = static_cast<Move>(random_.Below(8));
  ground_[animal.cell] = thing;
  kind.push_back(animal);
}

void World::Walk(Animal& animal, Ground::Cell to) {
  ground_[to] = std::exchange(ground_[animal.cell], kBare);
  animal.cell = to;
}

void World::Tick(std::span<const Move> moves) {
  fates_.assign(herbivores_.size(), {});
  turns_.resize(herbivores_.size());
  std::iota(turns_.begin(), turns_.end(), 0);
  random_.Shuffle(turns_);
  for (const uint32_t index : turns_) Graze(index, moves[index]);
  for (Animal& carnivore : carnivores_) Hunt(carnivore);

  for (size_t i = 0; i < fates_.size(); ++i) {
    const Animal& herbivore = herbivores_[i];
    fates_[i].died = herbivore.energy <= 1 || herbivore.age + 1 == kLifeSpan;
    Tally& tally = tallies_[herbivore.species];
    ++tally.ticks_lived;
    tally.meals += fates_[i].ate ? 1 : 0;
    tally.attacks += fates_[i].was_attacked ? 1 : 0;
  }
  AgeAndBreed(herbivores_, {kHerbivoreAtBirth, kHerbivoreToBreed, kLifeSpan / 10});
  AgeAndBreed(carnivores_, {kCarnivoreAtBirth, kCarnivoreToBreed, kLifeSpan / 2});
  for (Tally& tally : tallies_) tally.population = 0;
  for (const Animal& herbivore : herbivores_) {
    ++tallies_[herbivore.species].population;
    tallies_[herbivore.species].births += herbivore.age == 0 ? 1 : 0;
  }
  GrowPlants();
  // Or a species that eludes them would soon have nothing to fear.
  if (std::ssize(carnivores_) < settings_.carnivores) {
    if (const Ground::Cell cell = AnyCell(); ground_[cell] == kBare)
      Add(carnivores_, kCarnivore, {.cell = cell, .energy = kCarnivoreAtBirth});
  }
  ++tick_;
}

void World::Graze(uint32_t index, Move move) {
  Animal& herbivore = herbivores_[index];
  if (move != kStay) herbivore.heading = move;
  const Ground::Cell to = ground_.Beside(herbivore.cell, kSteps[move]);
  if (ground_[to] == kPlant) {
    herbivore.energy += kMeal;
    fates_[index].ate = true;
  }
  if (IsOpenToHerbivores(ground_[to])) Walk(herbivore, to);
  herbivore_here_[herbivore.cell] = index;
}

// It bites in any tick, but walks only in every second one, so that flight can succeed.
void World::Hunt(Animal& carnivore) {
  const Sight sight = ground_.SightFrom(carnivore.cell);
  const bool is_hungry = carnivore.energy < kCarnivoreToBreed;
  const Offset prey = is_hungry ? sight.Nearest(kCarnivoreSight, IsHerbivore) : Offset();
  if (prey.length() == 1) {
    const uint32_t index = herbivore_here_[ground_.Beside(carnivore.cell, prey)];
    const int taken = std::min(kBite, herbivores_[index].energy);
    herbivores_[index].energy -= taken;
    carnivore.energy += taken / 2;
    fates_[index].was_attacked = true;
    return;
  }
  if (carnivore.age % 2 != 0) return;
  const bool can_close_in = prey.length() > 0 && IsBare(sight[kSteps[Toward(prey)]]);
  const Move move = can_close_in ? Toward(prey) : Wander(sight, carnivore.heading, random_, IsBare);
  if (move == kStay) return;
  carnivore.heading = move;
  Walk(carnivore, ground_.Beside(carnivore.cell, kSteps[move]));
}

void World::AgeAndBreed(std::vector<Animal>& kind, const Metabolism& metabolism) {
  for (Animal& animal : kind) {
    animal.energy = std::min(animal.energy - 1, metabolism.to_breed);
    if (++animal.age == kLifeSpan) animal.energy = 0;
    if (animal.energy <= 0) ground_[animal.cell] = kBare;
  }
  std::erase_if(kind, [](const Animal& animal) { return animal.energy <= 0; });
  for (size_t i = 0, parents = kind.size(); i < parents; ++i) {
    const Animal parent = kind[i];
    if (parent.energy < metabolism.to_breed || parent.age < metabolism.adult_age) continue;
    const Move move = Wander(ground_.SightFrom(parent.cell), parent.heading, random_, IsBare);
    if (move == kStay) continue;
    kind[i].energy -= metabolism.at_birth;
    Add(kind, ground_[parent.cell],
        {.cell = ground_.Beside(parent.cell, kSteps[move]),
         .species = parent.species,
         .energy = metabolism.at_birth});
  }
}

void World::GrowPlants() {
  const auto land = [&](Ground::Cell cell) {
    const auto is_plant = [](char thing) { return thing == kPlant; };
    if (ground_[cell] == kBare && ground_.SightFrom(cell).Nearest(1, is_plant).length() == 0)
      Sow(cell, 0);
  };
  const auto stray = [&] {
    return static_cast<int>(random_.Below(2 * kSeedReach + 1)) - kSeedReach;
  };
  for (Ground::Cell cell = 0; cell < static_cast<int>(ground_.cell_count()); ++cell) {
    if (ground_[cell] != kPlant) continue;
    if (++plant_ages_[cell] == kLifeSpan) {
      ground_[cell] = kBare;
    } else if (plant_ages_[cell] % kSeedingInterval == 0) {
      land(ground_.Beside(cell, {stray(), stray()}));
    }
  }
  const int64_t rate = int64_t{settings_.wind} * settings_.width * settings_.height;
  const auto blown_by = [&](int tick) { return rate * tick / 100'000; };
  for (int64_t seed = blown_by(tick_); seed < blown_by(tick_ + 1); ++seed) land(AnyCell());
}

}  // namespace lyceum::terrarium
