// The product of two matrices of floats, at the processor's widest vectors and without packing.
#pragma once

#include "services/learning/neural/padded_matrix.h"

namespace lyceum::learning {

// out = start + left * right. The rows of all but `left` must have room for `Padded(columns)`
// numbers, and the padding is computed like the rest. Rows that start on a cache line are faster.
struct Product {
  size_t rows = 0;
  size_t depth = 0;
  size_t columns = 0;
  ConstRows left;        // rows x depth.
  ConstRows right;       // depth x columns; finite.
  Rows out;              // rows x columns.
  ConstRows start;       // Zeros if it has no data. It may be `out`.
  bool rectify = false;  // Makes negative results zero.
  ConstRows gate;        // If it has data, makes a result zero unless its number here is positive.
};

// Skips the zeros of `left` where that is faster. Terms are always added in order, so a row's
// result does not depend on the other rows.
void Multiply(const Product& product);

// Needs no padding.
void Transpose(ConstRows from, size_t rows, size_t columns, Rows to);

}  // namespace lyceum::learning
