// What follows from a network's structure alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/core/jagged_array.h"
#include "services/inference/networks/network.h"

namespace lyceum::inference {

// For each variable, the tables that have it.
JaggedArray<uint32_t> TablesByVariable(const Network& network);

// Parents before their children. A variable on a cycle, or below one, is left out.
std::vector<VariableId> TopologicalOrder(const Network& network);

// A flag for each variable: whether it is one of `variables` or an ancestor of one. The others are
// barren: they sum to 1 and cannot affect these. In a Markov network no variable is barren.
std::vector<bool> WithAncestors(const Network& network, std::vector<VariableId> variables);

std::vector<VariableId> ObservedIn(const Evidence& evidence);

// The variables that share a table with it: its parents, its children and their other parents.
std::vector<VariableId> MarkovBlanket(const Network& network,
                                      const JaggedArray<uint32_t>& tables_of, VariableId variable);

// A shortest path from one of `from` to one of `to` that `given` does not block. Empty if there is
// none: they are d-separated, or in a Markov network separated.
std::vector<VariableId> OpenPath(const Network& network, std::span<const VariableId> from,
                                 std::span<const VariableId> to, std::span<const VariableId> given);

}  // namespace lyceum::inference
