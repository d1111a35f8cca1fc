#include "services/inference/exact/sweep.h"

#include <algorithm>

#include "services/inference/exact/kernels.h"

namespace lyceum::inference {
namespace {

constexpr size_t kBlockCells = 2048;
constexpr size_t kFewestBlockCells = 32;
constexpr size_t kMostStarts = 1 << 20;
constexpr size_t kShortestRun = 4;

}  // namespace

void Sweep::AddWalk(const Operand& operand, size_t outer_axes) {
  const auto has = [&](size_t axis) { return (operand.axes >> axis & 1) != 0; };
  uint32_t* const starts = &starts_[starts_used_];
  Walk walk{operand.values, starts, 1, !has(sizes.size() - 1)};
  size_t axis = sizes.size();
  while (axis > outer_axes && has(axis - 1) != walk.is_constant) walk.run *= sizes[--axis];
  if (walk.run < kShortestRun && axis > outer_axes) {
    walk.run = 1;
    axis = sizes.size();
  }
  size_t stride = walk.is_constant ? 1 : walk.run;
  size_t count = 1;
  starts[0] = 0;
  while (axis-- > outer_axes) {
    const uint32_t step = has(axis) ? stride : 0;
    for (uint32_t state = 1; state < sizes[axis]; ++state) {
      for (size_t i = 0; i < count; ++i) starts[state * count + i] = starts[i] + state * step;
    }
    count *= sizes[axis];
    if (has(axis)) stride *= sizes[axis];
  }
  starts_used_ += count;
  for (axis = outer_axes; axis-- > 0;) {
    outer_strides_[walks_.size() * outer_axes + axis] = has(axis) ? stride : 0;
    if (has(axis)) stride *= sizes[axis];
  }
  walks_.push_back(walk);
}

// The first axis is the one that is summed out, so it turns fastest: the same part of the message
// then stays in the cache.
bool Sweep::NextBlock(size_t outer_axes) {
  for (size_t turn = 0; turn < outer_axes; ++turn) {
    const size_t axis = turn == 0 ? 0 : outer_axes - turn;
    const bool wraps = ++counters_[axis] == sizes[axis];
    const ptrdiff_t steps = wraps ? 1 - ptrdiff_t{sizes[axis]} : 1;
    for (size_t i = 0; i < walks_.size(); ++i) {
      walks_[i].values += steps * static_cast<ptrdiff_t>(outer_strides_[i * outer_axes + axis]);
    }
    if (!wraps) return true;
    counters_[axis] = 0;
  }
  return false;
}

void Sweep::Run(Arithmetic arithmetic, Context& context) {
  const size_t operands = inputs.size() + outputs.size();
  const size_t most = operands * kBlockCells > kMostStarts ? kMostStarts / operands : kBlockCells;
  size_t outer_axes = sizes.size();
  size_t cells = 1;
  while (outer_axes > 0 && (cells < kFewestBlockCells || cells * sizes[outer_axes - 1] <= most)) {
    cells *= sizes[--outer_axes];
  }
  if (block_.size() < cells) block_.resize(cells);
  if (starts_.size() < operands * cells) starts_.resize(operands * cells);
  outer_strides_.resize(operands * outer_axes);
  counters_.assign(outer_axes, 0);
  walks_.clear();
  starts_used_ = 0;
  for (const Operand& input : inputs) AddWalk(input, outer_axes);
  for (const Operand& output : outputs) AddWalk(output, outer_axes);
  do {
    SweepBlock(arithmetic, walks_, inputs.size(), {block_.data(), cells});
  } while (!context.ShouldStop(cells * operands / 8 + 1) && NextBlock(outer_axes));
}

}  // namespace lyceum::inference
