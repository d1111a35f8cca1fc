// The vector loops of exact inference.
#pragma once

#include <span>

#include "services/inference/exact/sweep.h"

namespace lyceum::inference {

// Sets `block` to the product of the first `inputs` walks, and adds it to each of the others.
void SweepBlock(Arithmetic arithmetic, std::span<const Sweep::Walk> walks, size_t inputs,
                std::span<double> block);

double Largest(std::span<const double> values);
void MultiplyAll(std::span<double> values, double factor);
// Sets each divisor to `factor * dividend / divisor`, or to zero if it is zero.
void DivideInto(const double* dividends, std::span<double> divisors, double factor);

}  // namespace lyceum::inference
