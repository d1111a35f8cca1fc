#include "services/learning/mixtures/fitting.h"

#include <fmt/core.h>

#include <cmath>
#include <ranges>

#include "services/core/jagged_array.h"
#include "services/learning/mixtures/em.h"

namespace lyceum::learning {
namespace {

constexpr size_t kMostChosenComponents = 16;

std::vector<Block> BlocksOf(const Dataset& data, std::span<const uint32_t> rows,
                            const Variables& variables) {
  std::vector<Block> blocks;
  for (size_t first = 0; first < rows.size(); first += kBlockRows)
    blocks.emplace_back(data, rows.subspan(first, std::min(kBlockRows, rows.size() - first)),
                        variables);
  return blocks;
}

// The rows of one class, and how to fit them.
struct Task {
  uint32_t label;
  size_t rows;
  std::vector<Block> blocks;
  size_t components = 0;
  ComponentRules rules;
  Component start;
};

// A density should follow its rows closely. A classifier gains from wider components, the more so
// the fewer rows each has for its variables.
void SetRules(const MixtureSettings& settings, const Spread& whole, bool is_classifier,
              Task& task) {
  constexpr double kLeastRidge = 1e-6;
  constexpr double kRidgeWhenScarce = 0.07;
  const auto width = static_cast<double>(whole.means.size());
  const auto rows = static_cast<double>(task.rows);
  task.components = settings.components > 0
                        ? settings.components
                        : std::clamp<size_t>(rows / (3 * width + 20), 1, kMostChosenComponents);
  const Spread own = Spread::Of(task.blocks);
  task.rules = {.shape = settings.shape,
                .ridge = std::max(settings.ridge.value_or(0), kLeastRidge) * whole.variances,
                .category_prior = is_classifier ? 0.5 : kLeastRidge};
  if (is_classifier && !settings.ridge) {
    const double scarcity = std::min(1.0, width * static_cast<double>(task.components) / rows);
    task.rules.ridge =
        kRidgeWhenScarce * scarcity * (own.variances + whole.variances) + task.rules.ridge;
  }
  task.start.network.means = own.means;
  for (uint32_t i = 0; i < whole.means.size(); ++i)
    task.start.network.nodes.push_back({.variable = i, .variance = whole.variances[i]});
}

std::vector<Task> TasksOf(const Dataset& data, const Variables& variables,
                          const MixtureSettings& settings) {
  const auto classes = JaggedArray<uint32_t>::Grouped(data.schema->class_count(), [&](auto add) {
    for (uint32_t row = 0; row < data.size(); ++row) add(data.labels[row], row);
  });
  const Spread whole = Spread::Of(BlocksOf(data, classes.values(), variables));
  std::vector<Task> tasks;
  for (uint32_t label = 0; label < classes.size(); ++label) {
    if (classes[label].empty()) continue;
    Task& task =
        tasks.emplace_back(label, classes[label].size(), BlocksOf(data, classes[label], variables));
    SetRules(settings, whole, classes.size() > 1, task);
    for (const uint32_t feature : variables.categories) {
      const size_t count = data.schema->features[feature].categories.size();
      task.start.category_shares.emplace_back(count, 1.0 / static_cast<double>(count));
    }
  }
  return tasks;
}

// Three mixtures and the sums of the E step, beside the rows.
uint64_t BytesFor(const Task& task, const MixtureSettings& settings) {
  const uint64_t width = task.start.network.nodes.size();
  uint64_t numbers = width * (10 + (settings.shape.allows_arcs() ? width : 0));
  for (const std::vector<double>& shares : task.start.category_shares) numbers += shares.size();
  return (4 * settings.restarts * std::min(task.components, task.rows) * numbers +
          task.blocks.size() * kBlockRows * width) *
         sizeof(double);
}

size_t ParametersOf(const Mixture& mixture, const NetworkShapeRules& shape) {
  size_t count = 0;
  for (const Component& component : mixture) {
    const size_t width = component.network.nodes.size();
    const size_t variances = shape.fixed_variance ? 0 : (shape.shares_variance ? 1 : width);
    count += 1 + width + variances + component.network.ArcCount();
    for (const std::vector<double>& shares : component.category_shares) count += shares.size() - 1;
  }
  return count - 1;
}

const EmRun& BestOf(const std::vector<EmRun>& runs) {
  return *std::ranges::max_element(runs, {},
                                   [](const EmRun& run) { return run.log_likelihoods().back(); });
}

// All runs keep in step, so that a limit leaves no class without a mixture.
MixtureFit RunAll(const Dataset& data, const std::vector<Task>& tasks,
                  const MixtureSettings& settings, Context& context) {
  uint64_t bytes = 0;
  for (const Task& task : tasks) bytes += BytesFor(task, settings);
  if (!context.FitsInMemory(bytes)) return {};
  Random random(SeedOf(context));
  std::vector<std::vector<EmRun>> runs(tasks.size());
  for (size_t i = 0; i < tasks.size(); ++i) {
    const Task& task = tasks[i];
    while (runs[i].size() < (task.components == 1 ? 1 : settings.restarts))
      runs[i].emplace_back(task.blocks, task.rules, task.start, task.components, random, context);
  }
  MixtureFit fit{.has_converged = false};
  while (!fit.has_converged && fit.log_likelihoods.size() < settings.iterations &&
         context.SpendWork()) {
    for (EmRun& run : runs | std::views::join) {
      if (!run.has_converged()) run.Step(settings.tolerance, context);
    }
    if (context.stopped()) break;
    fit.has_converged = std::ranges::all_of(runs | std::views::join, &EmRun::has_converged);
    double& sum = fit.log_likelihoods.emplace_back();
    for (const std::vector<EmRun>& own : runs) sum += BestOf(own).log_likelihoods().back();
    const size_t iteration = fit.log_likelihoods.size();
    context.ReportProgress([&] {
      return Progress{"fitting",
                      {{"iteration", static_cast<double>(iteration)}, {"log-likelihood", sum}}};
    });
    context.RecordStep([&] {
      return TraceStep{"em", 0, fmt::format("iteration {}", iteration),
                       fmt::format("log-likelihood {:.10g}", sum)};
    });
  }
  if (fit.log_likelihoods.empty()) return fit;
  fit.mixtures.resize(data.schema->class_count());
  fit.log_likelihoods.back() = 0;  // A stop may have come amid a further iteration.
  for (size_t i = 0; i < tasks.size(); ++i) {
    fit.log_likelihoods.back() += BestOf(runs[i]).log_likelihoods().back();
    Mixture& mixture = fit.mixtures[tasks[i].label] = BestOf(runs[i]).mixture();
    fit.parameters += ParametersOf(mixture, settings.shape);
    for (Component& component : mixture)
      component.weight *= static_cast<double>(tasks[i].rows) / static_cast<double>(data.size());
  }
  return fit;
}

}  // namespace

double MixtureFit::Bic(size_t rows) const {
  return log_likelihoods.back() - 0.5 * static_cast<double>(parameters) * std::log(rows);
}

MixtureFit FitMixtures(const Dataset& data, const Variables& variables,
                       const MixtureSettings& settings, Context& context) {
  constexpr size_t kPatience = 2;
  std::vector<Task> tasks = TasksOf(data, variables, settings);
  if (settings.components > 0 || data.schema->class_count() > 1)
    return RunAll(data, tasks, settings, context);
  // A component that shrinks onto a few rows has a likelihood that BIC cannot outweigh.
  const auto is_too_small = [&](const Component& component) {
    const size_t needed = settings.shape.allows_arcs() ? variables.numbers.size() : 1;
    return component.weight * static_cast<double>(data.size()) < static_cast<double>(needed) + 1.5;
  };
  MixtureFit best;
  for (size_t count = 1, best_count = 1;
       count <= std::min(best_count + kPatience, kMostChosenComponents) && !context.stopped();
       ++count) {
    tasks.front().components = count;
    MixtureFit fit = RunAll(data, tasks, settings, context);
    if (count > 1 && (fit.mixtures.empty() || fit.Bic(data.size()) <= best.Bic(data.size()) ||
                      std::ranges::any_of(fit.mixtures.front(), is_too_small))) {
      continue;
    }
    best = std::move(fit);
    best_count = count;
  }
  return best;
}

}  // namespace lyceum::learning
