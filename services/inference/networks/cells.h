// Walks two tables at once, whose variables may differ in number and order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace lyceum::inference {

// One variable of the walk. A table that lacks it has a stride of zero.
struct Axis {
  uint32_t count;
  size_t from_stride;
  size_t to_stride;
  // Step `i` is at `states[i]` in the first table and at `i` in the second. Null for `i` in both.
  const uint32_t* states = nullptr;

  size_t From(uint32_t step) const { return (states ? states[step] : step) * from_stride; }
};

// Calls `visit(from, to)` with the offsets of each cell. The last axis varies fastest.
template <typename Visit>
void ForEachCell(std::span<const Axis> axes, size_t from, size_t to, const Visit& visit) {
  for (; !axes.empty() && axes.front().count == 1; axes = axes.subspan(1)) from += axes[0].From(0);
  if (axes.empty()) return visit(from, to);
  const Axis axis = axes.front();
  if (axes.size() == 1) {
    for (uint32_t i = 0; i < axis.count; ++i) visit(from + axis.From(i), to + i * axis.to_stride);
    return;
  }
  for (uint32_t i = 0; i < axis.count; ++i) {
    ForEachCell(axes.subspan(1), from + axis.From(i), to + i * axis.to_stride, visit);
  }
}

}  // namespace lyceum::inference
