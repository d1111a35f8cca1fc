#include "services/inference/networks/domains.h"

#include <deque>
#include <numeric>

namespace lyceum::inference {
namespace {

// Flags each step of each axis that is part of a cell above zero. An axis's `to_stride` is where
// its flags start. Returns whether there is any such cell.
bool FlagSupported(std::span<const Axis> axes, const double* values, uint8_t* flags) {
  if (axes.empty()) return *values > 0;
  const Axis axis = axes.front();
  bool has_any = false;
  for (uint32_t i = 0; i < axis.count; ++i) {
    const double* const part = values + axis.From(i);
    const bool has_one = axes.size() == 1 ? *part > 0 : FlagSupported(axes.subspan(1), part, flags);
    flags[axis.to_stride + i] |= has_one;
    has_any |= has_one;
  }
  return has_any;
}

}  // namespace

Domains::Domains(const Network& network) : sizes_(network.size()) {
  for (const VariableId variable : network.ids()) {
    sizes_[variable] = network.StateCount(variable);
    for (uint32_t state = 0; state < sizes_[variable]; ++state) states_.Append(state);
    states_.EndRow();
  }
}

void Domains::Observe(const Evidence& evidence) {
  for (size_t variable = 0; variable < sizes_.size(); ++variable) {
    const std::span<uint32_t> states = states_[variable];
    const bool is_observed = evidence[variable] != kUnobserved;
    sizes_[variable] = is_observed ? 1 : states.size();
    std::iota(states.begin(), states.begin() + sizes_[variable],
              is_observed ? evidence[variable] : 0);
  }
}

bool Domains::DropImpossible(const Network& network, const JaggedArray<uint32_t>& tables_of,
                             std::span<const uint32_t> tables, Context& context) {
  std::deque<uint32_t> queue(tables.begin(), tables.end());
  std::vector<bool> is_resting(network.tables.size());  // Among `tables`, and not in the queue.
  std::vector<Axis> axes;
  std::vector<uint8_t> flags;
  std::vector<VariableId> open;
  for (; !queue.empty(); queue.pop_front()) {
    const Factor& table = network.tables[queue.front()];
    if (context.ShouldStop(table.values.size())) break;
    flags.clear();
    open.clear();
    const size_t start = Slice(table, axes, [&](VariableId variable) {
      open.push_back(variable);
      flags.resize(flags.size() + sizes_[variable]);
      return flags.size() - sizes_[variable];
    });
    if (!FlagSupported(axes, &table.values[start], flags.data())) return false;
    const uint8_t* flag = flags.data();
    for (const VariableId variable : open) {
      const std::span<uint32_t> states = states_[variable];
      uint32_t kept = 0;
      for (uint32_t i = 0; i < sizes_[variable]; ++i) {
        if (*flag++ != 0) states[kept++] = states[i];
      }
      if (std::exchange(sizes_[variable], kept) == kept) continue;
      for (const uint32_t other : tables_of[variable]) {
        if (is_resting[other]) queue.push_back(other);
        is_resting[other] = false;
      }
    }
    is_resting[queue.front()] = true;
  }
  return true;
}

}  // namespace lyceum::inference
