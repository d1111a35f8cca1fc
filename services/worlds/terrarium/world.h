// Plants, herbivores and carnivores on a grid. Only herbivores take orders. All its arithmetic is
// in whole numbers, so a seed and the orders give the same history on any machine.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/core/options.h"
#include "services/core/random.h"
#include "services/worlds/terrarium/ground.h"

namespace lyceum::terrarium {

inline constexpr int kLifeSpan = 600;

struct Settings {
  static const Description& Describe();
  static absl::StatusOr<Settings> Parse(const OptionTexts& options, int species);

  int width;
  int height;
  int ticks;
  int species;
  int herbivores;  // Of each species.
  int carnivores;
  int plants;  // Like the next two, for each 1,000 cells.
  int rocks;
  int wind;  // Seeds in 100 ticks.
};

struct Animal {
  uint32_t id;
  Ground::Cell cell;
  int species;  // Of a herbivore.
  int energy;
  int age = 0;
  Move heading = 0;  // The direction that it last tried.
};

// What befell a herbivore in one tick.
struct Fate {
  bool ate = false;
  bool was_attacked = false;
  bool died = false;
};

// A species so far.
struct Tally {
  double MeanPopulation(int ticks) const { return static_cast<double>(ticks_lived) / ticks; }
  // In 100 ticks of one member's life.
  double meal_rate() const { return static_cast<double>(meals) / MeanPopulation(100); }
  double attack_rate() const { return static_cast<double>(attacks) / MeanPopulation(100); }

  uint64_t population = 0;
  uint64_t ticks_lived = 0;  // By all its members.
  uint64_t births = 0;
  uint64_t meals = 0;
  uint64_t attacks = 0;  // Ticks in which a member was attacked.
};

// Keeps going the same way, mostly, and turns from what is not `is_open`.
Move Wander(const Sight& sight, Move heading, Random& random, bool (*is_open)(char));

class World {
 public:
  World(const Settings& settings, uint64_t seed);

  // `moves` has one for each of `herbivores()`. They act in a random order, and then the carnivores
  // do. Survivors keep their order, and the newborn follow them.
  void Tick(std::span<const Move> moves);

  const Settings& settings() const { return settings_; }
  const Ground& ground() const { return ground_; }
  int tick() const { return tick_; }
  bool is_over() const { return tick_ == settings_.ticks || herbivores_.empty(); }
  const std::vector<Animal>& herbivores() const { return herbivores_; }
  const std::vector<Animal>& carnivores() const { return carnivores_; }
  // Of the herbivores that the last tick began with.
  const std::vector<Fate>& fates() const { return fates_; }
  const std::array<Tally, kMostSpecies>& tallies() const { return tallies_; }

 private:
  struct Metabolism;

  Ground::Cell AnyCell();
  Ground::Cell AnyBareCell();
  void ScatterRocks();
  void Sow(Ground::Cell cell, int age);
  void Add(std::vector<Animal>& kind, char thing, Animal animal);
  void Walk(Animal& animal, Ground::Cell to);

  void Graze(uint32_t index, Move move);
  void Hunt(Animal& carnivore);
  void AgeAndBreed(std::vector<Animal>& kind, const Metabolism& metabolism);
  void GrowPlants();

  Settings settings_;
  Random random_;
  Ground ground_;
  int tick_ = 0;
  uint32_t next_id_ = 1;
  std::vector<Animal> herbivores_;
  std::vector<Animal> carnivores_;
  std::vector<uint16_t> plant_ages_;      // By cell.
  std::vector<uint32_t> herbivore_here_;  // By cell, once the herbivores have moved.
  std::vector<uint32_t> turns_;
  std::vector<Fate> fates_;
  std::array<Tally, kMostSpecies> tallies_;
};

}  // namespace lyceum::terrarium
