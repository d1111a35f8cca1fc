#include "services/learning/models/report.h"

#include <fmt/core.h>

namespace lyceum::learning {
namespace {

double ShareOrZero(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

void Report::Add(const Dataset& data, size_t row, std::span<const float> prediction) {
  constexpr double kLeastProbability = 1e-15;
  ++rows_;
  if (is_regression()) {
    const double target = data.targets[row];
    const double error = prediction.front() - target;
    squared_error_ += error * error;
    absolute_error_ += std::abs(error);
    const double from_old_mean = target - mean_target_;  // Welford's update.
    mean_target_ += Mean(from_old_mean);
    spread_ += from_old_mean * (target - mean_target_);
    return;
  }
  const uint32_t actual = data.labels[row];
  const uint32_t predicted = LargestAt(prediction);
  right_ += actual == predicted ? 1 : 0;
  ++confusion_[{actual, predicted}];
  const double probability = actual < prediction.size() ? prediction[actual] : 0;
  log_loss_ -= std::log(std::clamp(probability, kLeastProbability, 1.0));
}

std::vector<Report::ClassFigures> Report::ByClass() const {
  std::vector<ClassFigures> all(classes_.size());
  for (const auto& [cell, count] : confusion_) {
    all[cell.first].rows += count;
    all[cell.second].predictions += count;
  }
  for (const auto& [cell, count] : confusion_) {
    if (cell.first != cell.second) continue;
    ClassFigures& figures = all[cell.first];
    figures.precision = ShareOrZero(count, figures.predictions);
    figures.recall = ShareOrZero(count, figures.rows);
    figures.f1 = ShareOrZero(2 * count, figures.rows + figures.predictions);
  }
  return all;
}

double Report::Kappa() const {
  double by_chance = 0;
  for (const ClassFigures& figures : ByClass())
    by_chance += ShareOrZero(figures.rows, rows_) * ShareOrZero(figures.predictions, rows_);
  return by_chance < 1 ? (Accuracy() - by_chance) / (1 - by_chance) : 0;
}

std::string Report::Gist() const {
  const std::string figure = is_regression() ? fmt::format("RMSE {:.4g}", RootMeanSquaredError())
                                             : fmt::format("{:.1f}% right", 100 * Accuracy());
  return fmt::format("{} on {} {}", figure, rows_, measured_on_);
}

}  // namespace lyceum::learning
