// What a split is judged by. Each criterion gives a set of rows a purity, and the gain of a split
// is the purity of its parts less that of the whole, for each row.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

namespace lyceum::learning {

enum class Criterion : uint8_t {
  kGain,       // Minus the entropy in bits, times the rows.
  kGainRatio,  // The same, but features are compared by gain over the entropy of the split.
  kGini,       // One minus the Gini index, times the rows.
  kCorrect,    // The rows of the commonest class.
};

constexpr bool UsesEntropy(Criterion criterion) { return criterion <= Criterion::kGainRatio; }

struct Scoring {
  Criterion criterion;
  int32_t least_leaf_rows;
  const float* n_log_n;  // For every number of rows, if the criterion uses entropy.

  bool uses_entropy() const { return UsesEntropy(criterion); }
};

// A row of a `TrainingTable`, and how many times it was drawn.
struct Sample {
  uint32_t row;
  uint32_t label;
  int32_t weight;
};

struct ClassRun {
  uint32_t end;  // Among the node's samples.
  int32_t weight;
};

// The samples of a node, in order of class.
struct NodeRows {
  std::span<const Sample> samples;
  std::span<const ClassRun> runs;
  int32_t weight = 0;
  double purity = 0;
};

// Purity, built up class by class or row by row.
struct Tally {
  double sum = 0;
  int32_t weight = 0;

  // A class that had `before` rows gets `more`.
  void Add(int32_t before, int32_t more, const Scoring& scoring) {
    weight += more;
    if (scoring.uses_entropy()) {
      sum += static_cast<double>(scoring.n_log_n[before + more]) - scoring.n_log_n[before];
    } else if (scoring.criterion == Criterion::kGini) {
      sum += (2.0 * before + more) * more;
    } else {
      sum = std::max<double>(sum, before + more);
    }
  }

  double Purity(const Scoring& scoring) const {
    if (scoring.uses_entropy()) return sum - scoring.n_log_n[weight];
    return scoring.criterion == Criterion::kGini ? sum / weight : sum;
  }
};

// Of cuts with the same gain, the one in the widest gap does best on new rows. So a gap as wide as
// the column's range is worth this much gain: just enough to outweigh rounding.
constexpr float kWorthOfGap = 2e-5;

// The best way that was found to split a node by one column.
struct NodeSplit {
  static constexpr float kImpossible = std::numeric_limits<float>::lowest();

  float merit = kImpossible;  // The gain, and the worth of the gap.
  float gain = 0;
  uint32_t column = 0;
  // For a cut: values up to `below` go left, and `above` is the least of the others.
  float below = 0;
  float above = 0;
  int32_t left_weight = 0;
  // For a branch a category: the entropy of the split, and the category that missing values join.
  float entropy = 0;
  float host_of_missing = -1;

  bool is_possible() const { return merit != kImpossible; }
};

}  // namespace lyceum::learning
