#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/inference/networks/query.h"

namespace lyceum::inference {

// Adds up weighted assignments into the posteriors that a query asks for. The sums are kept
// relative to a recent weight, so the weights may be far beyond the range of a double.
class Tally {
 public:
  Tally(const Network& network, const Query& query);

  static uint64_t MemoryBytes(const Network& network, const Query& query);

  // `log_weight` is above `kLogZero`.
  void Add(std::span<const uint32_t> states, double log_weight);

  // The rest need at least one assignment.
  double LogTotal() const;
  std::vector<Factor> Posteriors() const;
  // How many assignments of equal weight would be as informative, if they are independent samples.
  double EffectiveCount() const { return total_ * total_ / total_of_squares_; }
  // The variance of each number of each posterior, in that case.
  std::vector<std::vector<double>> Variances() const;

 private:
  void Rebase(double log_unit);

  std::vector<Factor> sums_;
  std::vector<std::vector<double>> squares_;
  double log_unit_ = kLogZero;
  double total_ = 0;
  double total_of_squares_ = 0;
};

}  // namespace lyceum::inference
