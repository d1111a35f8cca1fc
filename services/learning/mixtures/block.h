// Rows of a dataset in the form that mixtures work on.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/learning/data/dataset.h"
#include "services/learning/mixtures/kernels.h"

namespace lyceum::learning {

// The features that a mixture models.
struct Variables {
  std::vector<uint32_t> numbers;  // A network's variables, in its numbering.
  std::vector<uint32_t> categories;
  // A number that never varied says nothing, and has its value here. All others have NaN.
  std::vector<float> constants;

  static Variables From(const Schema& schema, std::vector<float> constants);
  static Variables Of(const Dataset& data);
};

// Up to `kBlockRows` rows. The rest of each column is zeros.
struct Block {
  struct Gap {
    uint32_t row;
    std::vector<uint32_t> missing;  // Of the numbers, which are zero in their place.
  };

  size_t size;
  std::vector<BlockColumn> numbers;
  std::vector<Gap> gaps;
  Matrix categories;  // A row for each row, with NaN for a missing one.

  Block(const Dataset& data, std::span<const uint32_t> rows, const Variables& variables);
};

}  // namespace lyceum::learning
