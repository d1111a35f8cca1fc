#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "services/core/context.h"
#include "services/core/jagged_array.h"
#include "services/inference/networks/cells.h"
#include "services/inference/networks/network.h"

namespace lyceum::inference {

// The states that each variable may still take, in rising order.
class Domains {
 public:
  // Every state of every variable.
  explicit Domains(const Network& network);

  // Starts again, with one state for each observed variable and all for the others.
  void Observe(const Evidence& evidence);

  // Drops each state that some table allows in no remaining cell, until there is no such state.
  // Only `tables` are looked at; one without zeros need not be among them. False if a variable has
  // no state left, which proves the evidence impossible.
  bool DropImpossible(const Network& network, const JaggedArray<uint32_t>& tables_of,
                      std::span<const uint32_t> tables, Context& context);

  std::span<const uint32_t> operator[](VariableId variable) const {
    return states_[variable].first(sizes_[variable]);
  }
  const std::vector<uint32_t>& sizes() const { return sizes_; }

  // Sets `axes` to walk the remaining cells of `table`, and returns the offset to start from. Only
  // variables with a choice get an axis, whose `to_stride` is `stride_of(variable)`.
  template <typename StrideOf>
  size_t Slice(const Factor& table, std::vector<Axis>& axes, StrideOf stride_of) const {
    axes.clear();
    size_t start = 0;
    size_t stride = 1;
    for (size_t i = table.variables.size(); i-- > 0; stride *= table.sizes[i]) {
      const std::span<const uint32_t> states = (*this)[table.variables[i]];
      if (states.size() == 1) {
        start += states[0] * stride;
      } else {
        axes.push_back({static_cast<uint32_t>(states.size()), stride, stride_of(table.variables[i]),
                        states.size() == table.sizes[i] ? nullptr : states.data()});
      }
    }
    std::ranges::reverse(axes);
    return start;
  }

 private:
  JaggedArray<uint32_t> states_;
  std::vector<uint32_t> sizes_;
};

}  // namespace lyceum::inference
