#include "services/inference/sequences/emissions.h"

#include <cmath>
#include <numbers>

namespace lyceum::sequences {

Emissions::Emissions(const Model& model, const Observations& observations, Scale scale)
    : model_(model),
      observations_(observations),
      scale_(scale),
      table_(std::max(model.symbols.size(), kBlockSteps), model.size()),
      offsets_(std::max(model.symbols.size(), kBlockSteps)),
      gaussians_{Padded(model.dimensions(), model.size()), Padded(model.dimensions(), model.size()),
                 Padded(1, model.size())} {
  if (model.dimensions() > 0) {
    PrepareGaussians();
  } else {
    TabulateSymbols();
  }
}

void Emissions::TabulateSymbols() {
  for (size_t symbol = 0; symbol < model_.symbols.size(); ++symbol) {
    const double most = model_.emissions.col(symbol).maxCoeff();
    offsets_[symbol] = std::log(most);
    for (size_t state = 0; state < model_.size(); ++state) {
      const double ratio = most > 0 ? model_.emissions(state, symbol) / most : 0;
      table_[symbol][state] = scale_ == Scale::kLinear ? ratio : std::log(ratio);
    }
  }
}

void Emissions::PrepareGaussians() {
  for (size_t column = 0; column < table_.width(); ++column) {
    // The padding repeats a state, so that it changes no maximum.
    const size_t state = std::min(column, model_.size() - 1);
    for (size_t d = 0; d < model_.dimensions(); ++d) {
      const double variance = model_.variances(state, d);
      gaussians_.means[d][column] = model_.means(state, d);
      gaussians_.inverse_deviations[d][column] = 1 / std::sqrt(variance);
      gaussians_.log_peaks[0][column] -= std::log(2 * std::numbers::pi * variance) / 2;
    }
  }
  for (size_t step = 0; step < kBlockSteps; ++step) rows_[step] = table_[step];
}

// Far from every mean, the squares are so large that rounding hides their differences. Taken as
// (a - b)(a + b), those survive.
void Emissions::RefineOutlier(std::span<const double> point, double* row) const {
  const auto advantage = [&](size_t state, size_t other) {
    double sum = gaussians_.log_peaks[0][state] - gaussians_.log_peaks[0][other];
    for (size_t d = 0; d < point.size(); ++d) {
      const double* const mean = gaussians_.means[d];
      const double* const inverse = gaussians_.inverse_deviations[d];
      const double away = point[d] - mean[other];
      const double difference =
          away * (inverse[state] - inverse[other]) + (mean[other] - mean[state]) * inverse[state];
      sum -= difference * (difference + 2 * away * inverse[other]) / 2;
    }
    return sum;
  };
  size_t best = 0;
  for (size_t state = 1; state < model_.size(); ++state) {
    if (advantage(state, best) > 0) best = state;
  }
  for (size_t state = 0; state < model_.size(); ++state)
    row[state] = std::min(advantage(state, best), 0.0);
}

EmissionRows Emissions::Rows(Steps steps) {
  constexpr double kOutlier = -1e5;
  double log_offset = 0;
  if (model_.dimensions() == 0) {
    for (size_t i = 0; i < steps.size(); ++i) {
      const uint32_t symbol = observations_.symbols[steps.first + i];
      rows_[i] = table_[symbol];
      log_offset += offsets_[symbol];
    }
  } else {
    LogDensities(gaussians_, observations_.At(steps.first).data(), model_.dimensions(),
                 steps.size(), table_, offsets_.data());
    for (size_t i = 0; i < steps.size(); ++i) {
      if (offsets_[i] < kOutlier) RefineOutlier(observations_.At(steps.first + i), table_[i]);
      log_offset += offsets_[i];
    }
    if (scale_ == Scale::kLinear) Exponentiate(table_, steps.size());
  }
  log_offset_ = log_offset;
  return {rows_.data(), steps.size()};
}

}  // namespace lyceum::sequences
