#include <fmt/core.h>

#include "services/worlds/terrarium/world.h"

namespace lyceum::terrarium {
namespace {

constexpr OptionSpec kWidth{
    .name = "width", .help = "In cells", .default_value = 48, .max = 500, .min = 8};
constexpr OptionSpec kHeight{
    .name = "height", .help = "In cells", .default_value = 32, .max = 500, .min = 8};
constexpr OptionSpec kTicks{
    .name = "ticks", .help = "How long it runs", .default_value = 1200, .max = 100'000, .min = 1};
constexpr OptionSpec kHerbivores{.name = "herbivores",
                                 .help = "Of each species, at the start",
                                 .default_value = 15,
                                 .max = 10'000,
                                 .min = 1};
constexpr OptionSpec kCarnivores{"carnivores", "At the start; newcomers keep up this number", 3,
                                 10'000};
constexpr OptionSpec kPlants{"plants", "At the start, in 1,000 cells", 60, 200};
constexpr OptionSpec kRocks{"rocks", "In 1,000 cells", 80, 300};
constexpr OptionSpec kWind{"wind", "Seeds that blow onto 1,000 cells in 100 ticks", 80, 1000};

}  // namespace

const Description& Settings::Describe() {
  static const Description description{
      "terrarium",
      "Plants, herbivores and carnivores on a grid",
      {kWidth, kHeight, kTicks, kHerbivores, kCarnivores, kPlants, kRocks, kWind}};
  return description;
}

absl::StatusOr<Settings> Settings::Parse(const OptionTexts& options, int species) {
  LYCEUM_ASSIGN_OR_RETURN(const OptionValues values, OptionValues::Parse(Describe(), options));
  const auto get = [&](const OptionSpec& option) { return static_cast<int>(values.Get(option)); };
  const Settings settings{.width = get(kWidth),
                          .height = get(kHeight),
                          .ticks = get(kTicks),
                          .species = species,
                          .herbivores = get(kHerbivores),
                          .carnivores = get(kCarnivores),
                          .plants = get(kPlants),
                          .rocks = get(kRocks),
                          .wind = get(kWind)};
  const int animals = species * settings.herbivores + settings.carnivores;
  const int room = settings.width * settings.height / 4;
  if (animals <= room) return settings;
  return BadInput("INVALID_OPTION",
                  fmt::format("{} animals do not fit; {} by {} cells start with at most {}",
                              animals, settings.width, settings.height, room));
}

}  // namespace lyceum::terrarium
