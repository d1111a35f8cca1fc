// The inner loops of HMM inference, at the widest vectors that the processor has. Each works on a
// block of steps that fits in the cache.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

namespace lyceum::sequences {

inline constexpr size_t kBlockSteps = 64;
inline constexpr double kLogZero = -std::numeric_limits<double>::infinity();

// A matrix whose rows are aligned and padded to whole vectors.
class Padded {
 public:
  static constexpr size_t kMultiple = 8;
  static size_t WidthFor(size_t columns) {
    return (columns + kMultiple - 1) / kMultiple * kMultiple;
  }

  Padded(size_t rows, size_t columns, double fill = 0)
      : columns_(columns), width_(WidthFor(columns)), cells_(rows * width_ + kMultiple, fill) {
    void* first = cells_.data();
    size_t space = cells_.size() * sizeof(double);
    first_ = static_cast<double*>(std::align(kMultiple * sizeof(double), 0, first, space));
  }
  Padded(Padded&&) = default;

  double* operator[](size_t row) { return first_ + row * width_; }
  const double* operator[](size_t row) const { return first_ + row * width_; }
  size_t columns() const { return columns_; }
  size_t width() const { return width_; }

  // To and from rows without padding.
  void CopyOut(size_t rows, double* to) const { Copy(first_, width_, rows, to, columns_); }
  void CopyIn(size_t rows, const double* from) { Copy(from, columns_, rows, first_, width_); }

 private:
  void Copy(const double* from, size_t from_width, size_t rows, double* to, size_t to_width) const;

  size_t columns_;
  size_t width_;
  std::vector<double> cells_;
  double* first_;
};

// The emission likelihoods of some consecutive steps, or their logarithms: a padded row for each.
struct EmissionRows {
  const double* const* rows;
  size_t steps;
};

// The least probabilities of any state that a forward pass has predicted.
struct Extremes {
  double least = 1;
  double least_positive = 1;
};

// `predicted` is the distribution of the block's first state before its observation, and becomes
// that of the next block's. `totals` gets each observation's probability, given the earlier ones.
void ForwardBlock(const Padded& transitions, EmissionRows emissions, double* predicted,
                  Padded& filtered, double* totals, Extremes& extremes);

// Smooths from the last step of the block to its first. Row `steps` of
// `weights` comes from the next block, and the others are set: each step's smoothed probabilities
// over its predicted ones.
void BackwardBlock(const Padded& transposed, EmissionRows emissions, const double* totals,
                   const Padded& filtered, Padded& weights, Padded& smoothed);

// sums[i][j] += filtered[t][i] * weights[t + 1][j], for each step t.
void AddOuterProducts(const Padded& filtered, const Padded& weights, size_t steps, Padded& sums);

inline constexpr double kLowestScore = -256;

// As `ForwardBlock`, with logarithms and maxima. Returns what it took out of the scores to keep
// the best above `kLowestScore`; from an impossible step on, they are all `kLogZero`.
double ViterbiBlock(const Padded& log_transitions, EmissionRows emissions, double* predicted,
                    Padded& scores);

// Sets `path` from its last step to its first. `next` is the state after the block, or the number
// of states at the end of a sequence, for which `log_transposed` has a row of zeros.
void TraceBackBlock(const Padded& log_transposed, const Padded& scores, size_t steps, uint32_t next,
                    uint32_t* path);

// For each of `steps` points, each state's log density less the largest, which goes in `offsets`.
// `means` and `inverse_deviations` have a row for each dimension.
struct Gaussians {
  Padded means;
  Padded inverse_deviations;
  Padded log_peaks;
};
void LogDensities(const Gaussians& gaussians, const double* points, size_t dimensions, size_t steps,
                  Padded& rows, double* offsets);

// For logarithms up to 0. A result that is too small raises the processor's underflow flag.
void Exponentiate(Padded& rows, size_t steps);

}  // namespace lyceum::sequences
