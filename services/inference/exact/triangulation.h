// Finds an order in which to eliminate variables that keeps the tables small.
#pragma once

#include <cstdint>
#include <vector>

#include "services/core/context.h"
#include "services/core/jagged_array.h"
#include "services/inference/networks/network.h"

namespace lyceum::inference {

// Beyond this the search does not finish an order, since no machine could use it.
inline constexpr double kHopelessCells = 1e15;

enum class Ordering : uint8_t {
  // Tries the next four and random variations of them, for a fixed share of the time that the best
  // order so far would take to run. The result is the same on any machine.
  kSearch,
  kWeightedFill,
  kMinFill,
  kMinWeight,
  kFront,  // The least weight next to those that are gone, which suits grids and time slices.
  kDeclared,
};

// What a junction tree is built for. It holds no probabilities and no observed states.
struct TreeShape {
  // For each variable, the most states that it may take. With 1 it is in no clique.
  std::vector<uint32_t> sizes;
  std::vector<uint32_t> tables;  // Those that take part.
  std::vector<VariableId> kept;  // They are eliminated last, and share a clique.
  Ordering ordering = Ordering::kSearch;
  double runs = 1;  // How often the tree will be used, which makes a longer search pay.

  bool operator==(const TreeShape&) const = default;
};

// For all the tables, and any evidence.
TreeShape WholeShape(const Network& network);

struct Triangulation {
  // For each step, the variable that goes and then its neighbours at that time.
  JaggedArray<VariableId> cliques;
  double cells = 0;  // Of them all. At `kHopelessCells` or more, some cliques are missing.
};

// If the context stops, the result may be a hopeless one.
Triangulation Triangulate(const Network& network, const TreeShape& shape, Context& context);

}  // namespace lyceum::inference
