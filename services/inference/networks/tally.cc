#include "services/inference/networks/tally.h"

#include <algorithm>
#include <cmath>

namespace lyceum::inference {

Tally::Tally(const Network& network, const Query& query) {
  for (std::vector<VariableId>& scope : PosteriorScopes(query)) {
    squares_.emplace_back(static_cast<size_t>(network.CellsOver(scope)));
    sums_.push_back(network.FactorOver(std::move(scope)));
    sums_.back().values = squares_.back();
  }
}

uint64_t Tally::MemoryBytes(const Network& network, const Query& query) {
  double cells = 0;
  for (const auto& scope : PosteriorScopes(query)) cells += network.CellsOver(scope);
  return static_cast<uint64_t>(std::min(4 * sizeof(double) * cells, 1e19));
}

void Tally::Rebase(double log_unit) {
  const double factor = std::exp(log_unit_ - log_unit);
  log_unit_ = log_unit;
  total_ *= factor;
  total_of_squares_ *= factor * factor;
  for (size_t i = 0; i < sums_.size(); ++i) {
    for (double& sum : sums_[i].values) sum *= factor;
    for (double& square : squares_[i]) square *= factor * factor;
  }
}

void Tally::Add(std::span<const uint32_t> states, double log_weight) {
  constexpr double kHeadroom = 100;
  if (log_weight > log_unit_ + kHeadroom) Rebase(log_weight);
  const double weight = std::exp(log_weight - log_unit_);
  total_ += weight;
  total_of_squares_ += weight * weight;
  for (size_t i = 0; i < sums_.size(); ++i) {
    const size_t cell = sums_[i].IndexAt(states);
    sums_[i].values[cell] += weight;
    squares_[i][cell] += weight * weight;
  }
}

double Tally::LogTotal() const { return log_unit_ + std::log(total_); }

std::vector<Factor> Tally::Posteriors() const {
  std::vector<Factor> posteriors = sums_;
  for (Factor& posterior : posteriors) {
    for (double& value : posterior.values) value /= total_;
  }
  return posteriors;
}

// A posterior is a ratio of two sums, and this is its variance to first order.
std::vector<std::vector<double>> Tally::Variances() const {
  std::vector<std::vector<double>> variances = squares_;
  for (size_t i = 0; i < sums_.size(); ++i) {
    for (size_t cell = 0; cell < squares_[i].size(); ++cell) {
      const double p = sums_[i].values[cell] / total_;
      const double inside = squares_[i][cell];
      const double outside = std::max(0.0, total_of_squares_ - inside);
      variances[i][cell] = (inside * (1 - p) * (1 - p) + outside * p * p) / (total_ * total_);
    }
  }
  return variances;
}

}  // namespace lyceum::inference
