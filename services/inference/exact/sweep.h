// The inner loop of exact inference: multiplies tables and sums the product onto others. The
// product exists only a block at a time, in the processor's first cache.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/core/context.h"

namespace lyceum::inference {

enum class Arithmetic : uint8_t {
  kSum,     // Of probabilities.
  kLogSum,  // The same on their logarithms: much slower, but it cannot underflow.
  kLogMax,  // The largest in place of the sum, on logarithms.
};

class Sweep {
 public:
  // A table over some of the axes, in their order, the last varying fastest.
  struct Operand {
    double* values;
    uint64_t axes;  // A bit for each.
  };

  // How an operand lies against a block: in runs of cells that follow each other or are one cell.
  struct Walk {
    double* values;
    const uint32_t* starts;  // Of each run.
    size_t run;
    bool is_constant;
  };

  // The caller fills these before each `Run`. There is at least one axis.
  std::vector<uint32_t> sizes;
  std::vector<Operand> inputs;
  std::vector<Operand> outputs;  // The product is added to what they hold.

  void Run(Arithmetic arithmetic, Context& context);

 private:
  void AddWalk(const Operand& operand, size_t outer_axes);
  bool NextBlock(size_t outer_axes);

  std::vector<double> block_;
  std::vector<Walk> walks_;
  std::vector<uint32_t> starts_;
  size_t starts_used_ = 0;
  std::vector<size_t> outer_strides_;  // For each walk and outer axis.
  std::vector<uint32_t> counters_;
};

}  // namespace lyceum::inference
