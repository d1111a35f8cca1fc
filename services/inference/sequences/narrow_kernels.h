// The kernels of kernels.h for a model whose states fit in one vector. With so few, the time goes
// into each step's wait for the one before, so these keep all that it needs in registers.
#pragma once

#include "services/inference/sequences/kernels.h"

namespace lyceum::sequences {

struct NarrowKernels {
  decltype(&ForwardBlock) forward;
  decltype(&BackwardBlock) backward;
  decltype(&ViterbiBlock) viterbi;
  decltype(&TraceBackBlock) trace_back;
};

// Null if the processor's vectors are too short.
const NarrowKernels* NarrowKernelsFor(size_t states);

}  // namespace lyceum::sequences
