// What a network does between matrix products. All rows are padded.
#pragma once

#include <cstdint>
#include <span>

#include "services/learning/neural/padded_matrix.h"

namespace lyceum::learning {

// The numbers are stored. Softmax is for outputs alone.
enum class Activation : uint8_t { kRelu, kSigmoid, kTanh, kSoftmax };

// Turns sums into values, in place. Even a sum that has overflowed gives a finite value, but for
// ReLU. Sigmoid and softmax never give zero.
void Activate(Activation activation, Rows sums, size_t rows, size_t columns);

// Multiplies each error by the slope that a hidden activation has at the value beside it.
void ScaleBySlope(Activation activation, ConstRows values, Rows errors, size_t rows,
                  size_t columns);

// Adds the chosen rows to `sum`.
void AddRows(ConstRows from, std::span<const uint32_t> chosen, size_t columns, float* sum);

// sum += factor * addend
void AddScaled(float factor, const float* addend, size_t columns, float* sum);

// One step of an optimiser:
//   velocity = momentum * velocity + gain * gradient
//   square = square_memory * square + (1 - square_memory) * gradient^2, if there are squares
//   weight = shrink * weight - rate * velocity / (sqrt(square) + epsilon), or undivided
struct WeightUpdate {
  float rate = 0;
  float shrink = 1;
  float momentum = 0;
  float gain = 1;
  float square_memory = 0;
  float epsilon = 0;
};

// `squares` may be null.
void UpdateWeights(const WeightUpdate& update, size_t count, const float* gradient, float* weights,
                   float* velocities, float* squares);

}  // namespace lyceum::learning
