#include "services/worlds/terrarium/experiment.h"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

#include "services/core/parallel.h"

namespace lyceum::terrarium {
namespace {

constexpr int kCurveSteps = 60;

// All species' tallies at each tick of the curve; empty if the world was not finished.
using History = std::vector<std::array<Tally, kMostSpecies>>;

History Live(const Experiment& experiment, size_t number, std::span<const int> ticks,
             Context& context) {
  World world(experiment.settings, experiment.seed + number);
  Random random(~(experiment.seed + number));
  const std::vector<Instinct> instincts = experiment.species;
  const bool is_watched = number == 0 && experiment.watch_first;
  if (is_watched) experiment.watch_first(world);
  History history;
  std::vector<Move> moves;
  for (const int tick : ticks) {
    while (world.tick() < tick && !world.is_over()) {
      moves.resize(world.herbivores().size());
      if (context.ShouldStop(world.ground().cell_count() + 500 * moves.size())) return {};
      for (int species = 0; species < experiment.settings.species; ++species)
        Decide(world, species, instincts[species], random, moves);
      world.Tick(moves);
      if (is_watched) experiment.watch_first(world);
    }
    history.push_back(world.tallies());
  }
  context.ReportProgress([&] { return Progress{"living", {{"worlds", number + 1}}}; });
  return history;
}

Mean MeanOver(std::span<const History> histories, auto figure_of) {
  std::vector<double> samples;
  for (const History& history : histories)
    samples.push_back(static_cast<double>(figure_of(history)));
  return Mean::Of(samples);
}

SpeciesReport ReportOn(int species, std::span<const History> histories, int ticks) {
  const auto at_end = [&](auto figure) {
    return MeanOver(histories, [&](const History& history) {
      return std::invoke(figure, history.back()[species]);
    });
  };
  SpeciesReport report{
      .population = at_end([&](const Tally& tally) { return tally.MeanPopulation(ticks); }),
      .survivors = at_end(&Tally::population),
      .births = at_end(&Tally::births),
      .meal_rate = at_end(&Tally::meal_rate),
      .attack_rate = at_end(&Tally::attack_rate)};
  for (size_t point = 0; point < histories.front().size(); ++point) {
    report.curve.push_back(MeanOver(
        histories, [&](const History& history) { return history[point][species].population; }));
  }
  return report;
}

}  // namespace

Mean Mean::Of(std::span<const double> samples) {
  const auto count = static_cast<double>(samples.size());
  const double mean = std::reduce(samples.begin(), samples.end()) / count;
  if (samples.size() < 2) return {mean};
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  const double t = quantile(boost::math::students_t(count - 1), 0.975);
  return {mean, t * std::sqrt(squares / (count - 1) / count)};
}

Report Run(const Experiment& experiment, Context& context) {
  const int ticks = experiment.settings.ticks;
  Report report;
  for (int step = 0, steps = std::min(ticks, kCurveSteps); step <= steps; ++step)
    report.ticks.push_back(ticks * step / steps);
  std::vector<History> histories(experiment.worlds);
  ParallelFor(histories.size(), context, [&](size_t number, Context& own) {
    histories[number] = Live(experiment, number, report.ticks, own);
  });
  // Not those after a gap: a world that dies out early would be the likelier to count.
  histories.erase(std::ranges::find_if(histories, &History::empty), histories.end());
  report.worlds = histories.size();
  if (histories.empty()) return {};
  for (int species = 0; species < experiment.settings.species; ++species)
    report.species.push_back(ReportOn(species, histories, ticks));
  if (report.species.size() > 1) {
    report.lead = MeanOver(histories, [&](const History& history) {
      return history.back()[0].MeanPopulation(ticks) - history.back()[1].MeanPopulation(ticks);
    });
  }
  return report;
}

}  // namespace lyceum::terrarium
