// Species that share a world, over many seeds.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "services/core/context.h"
#include "services/worlds/terrarium/species.h"

namespace lyceum::terrarium {

// A mean over worlds.
struct Mean {
  static Mean Of(std::span<const double> samples);

  double value = 0;
  std::optional<double> margin;  // Of its 95% interval, by Student's t; none for one world.
};

struct SpeciesReport {
  Mean population;  // Averaged over the ticks.
  Mean survivors;
  Mean births;
  Mean meal_rate;
  Mean attack_rate;
  std::vector<Mean> curve;  // The population at each of the report's ticks.
};

struct Report {
  size_t worlds = 0;
  std::vector<int> ticks;
  std::vector<SpeciesReport> species;
  std::optional<Mean> lead;  // The first species' population less the second's.
};

struct Experiment {
  Settings settings;
  std::vector<Instinct> species;
  uint64_t seed;  // Of the first world. The next has the next number.
  size_t worlds = 1;
  std::function<void(const World&)> watch_first;  // At the start and after each tick.
};

// A unit of work is a world. If the context stops, the report is of those that were finished.
Report Run(const Experiment& experiment, Context& context);

}  // namespace lyceum::terrarium
