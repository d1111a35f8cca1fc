// Markov chains, hidden Markov models, and what is observed of them.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

#include "services/inference/reading/names.h"

namespace lyceum::sequences {

using reading::Names;
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline constexpr size_t kMaxStates = 4096;
inline constexpr double kLeastVariance = 1e-100;

inline std::span<double> RowOf(Matrix& matrix, size_t row) {
  return {matrix.data() + row * matrix.cols(), static_cast<size_t>(matrix.cols())};
}
inline std::span<const double> RowOf(const Matrix& matrix, size_t row) {
  return {matrix.data() + row * matrix.cols(), static_cast<size_t>(matrix.cols())};
}

// Every matrix has a row for each state, and every distribution adds up to 1. A chain has neither
// symbols nor means; an HMM has one of the two.
struct Model {
  size_t size() const { return states.size(); }
  // The numbers in one observation; zero for symbols.
  size_t dimensions() const { return means.cols(); }
  bool is_hidden() const { return symbols.size() > 0 || dimensions() > 0; }

  Names states;
  std::vector<double> start;  // Of the state at the first step.
  Matrix transitions;

  Names symbols;
  Matrix emissions;

  Matrix means;
  Matrix variances;  // The dimensions are independent, given the state.
};

// The steps from `first` up to `end`, counted through all sequences.
struct Steps {
  size_t size() const { return end - first; }

  size_t first = 0;
  size_t end = 0;
};

// One sequence after another. None is empty.
struct Observations {
  size_t steps() const { return sequences.empty() ? 0 : sequences.back().end; }
  std::span<const double> At(size_t step) const {
    return {numbers.data() + step * dimensions, dimensions};
  }

  std::vector<Steps> sequences;
  std::vector<uint32_t> symbols;
  std::vector<double> numbers;
  size_t dimensions = 0;
};

}  // namespace lyceum::sequences
