#pragma once

#include <array>

#include "services/inference/sequences/kernels.h"
#include "services/inference/sequences/model.h"

namespace lyceum::sequences {

// How well each state explains each observation, relative to the state that explains it best. The
// model and the observations must outlive it.
class Emissions {
 public:
  enum class Scale : uint8_t { kLinear, kLogarithmic };

  Emissions(const Model& model, const Observations& observations, Scale scale);

  // For at most `kBlockSteps`. The rows are valid until the next call.
  EmissionRows Rows(Steps steps);
  // The sum over those steps of the best state's log likelihood.
  double log_offset() const { return log_offset_; }

 private:
  void TabulateSymbols();
  void PrepareGaussians();
  void RefineOutlier(std::span<const double> point, double* row) const;

  const Model& model_;
  const Observations& observations_;
  Scale scale_;
  Padded table_;                 // A row for each symbol, or for each step of a block.
  std::vector<double> offsets_;  // For each of those rows.
  Gaussians gaussians_;
  std::array<const double*, kBlockSteps> rows_ = {};
  double log_offset_ = 0;
};

// The blocks of a sequence are cut from its start, in both directions.
inline size_t BlockCount(Steps sequence) {
  return (sequence.size() + kBlockSteps - 1) / kBlockSteps;
}
inline Steps BlockOf(Steps sequence, size_t index) {
  const size_t first = sequence.first + index * kBlockSteps;
  return {first, std::min(first + kBlockSteps, sequence.end)};
}

// A bound on what the tables of any one algorithm take.
inline uint64_t WorkingBytes(const Model& model) {
  const size_t rows =
      8 * (model.size() + model.dimensions() + kBlockSteps) + 4 * model.symbols.size();
  return rows * Padded::WidthFor(model.size()) * sizeof(double);
}

}  // namespace lyceum::sequences
