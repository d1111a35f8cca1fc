// Reads BIF, XMLBIF, Hugin, XDSL, UAI or a joint table, and tells which by the contents. The first
// mistake ends the reading. If the context stops, the result is an error that means nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/core/source_text.h"
#include "services/inference/networks/network.h"

namespace lyceum::inference {

// A row of probabilities whose sum is this close to 1 is divided by it, and any other is refused.
inline constexpr double kRowSumTolerance = 0.002;
inline constexpr size_t kMaxTableCells = size_t{1} << 27;
inline constexpr size_t kMaxStates = 100'000;
inline constexpr size_t kMaxParents = 1000;

enum class NodeKind : uint8_t { kChance, kDecision, kUtility };

// A network that may have decision and utility nodes, as XMLBIF, XDSL and Hugin files can. A
// decision's parents are what is known when it is made, and its table is uniform. A utility node
// has one state, and its table holds the utilities.
struct Diagram {
  Network network;
  std::vector<NodeKind> kinds;  // Of each variable.
};

absl::StatusOr<Diagram> ReadDiagram(const SourceText& source, Context& context);

// Refuses decision and utility nodes.
absl::StatusOr<Network> ReadNetwork(const SourceText& source, Context& context);

}  // namespace lyceum::inference
