#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/core/strong_id.h"

namespace lyceum::inference {

using VariableId = StrongId<struct VariableTag>;

// A number for each combination of some variables' states. The last variable varies fastest, and
// without variables there is one number.
struct Factor {
  std::vector<VariableId> variables;
  std::vector<uint32_t> sizes;  // How many states each variable has.
  std::vector<double> values;

  // Zero for a variable that it lacks.
  size_t StrideOf(VariableId variable) const;

  // `states` has a state for every variable of the network.
  size_t IndexAt(std::span<const uint32_t> states) const {
    size_t index = 0;
    for (size_t i = 0; i < variables.size(); ++i) index = index * sizes[i] + states[variables[i]];
    return index;
  }
  double At(std::span<const uint32_t> states) const { return values[IndexAt(states)]; }
};

// The operations take any finite numbers, such as utilities. They do not scale against underflow,
// and the caller checks that a product fits in memory.

// Over the variables of `a`, and then the others of `b`.
Factor Product(const Factor& a, const Factor& b);
Factor Sum(const Factor& a, const Factor& b);

// Over the other variables, in their order.
Factor SumOut(const Factor& factor, VariableId variable);
Factor MaxOut(const Factor& factor, VariableId variable);

// `order` has the factor's variables.
Factor Reordered(const Factor& factor, std::span<const VariableId> order);

}  // namespace lyceum::inference
