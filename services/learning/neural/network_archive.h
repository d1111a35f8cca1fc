// The stored form of a network: the hidden and the output activation (a byte each), the number of
// layers (64 bits), and for each layer a matrix with a row for each input, then a row of biases.
#pragma once

#include <optional>

#include "services/learning/data/archive.h"
#include "services/learning/neural/network.h"

namespace lyceum::learning {

void SaveNetwork(const Network& network, ArchiveWriter& writer);
// Has a value if and only if the reader is still `ok()`.
std::optional<Network> LoadNetwork(ArchiveReader& reader);

}  // namespace lyceum::learning
