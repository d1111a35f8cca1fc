#pragma once

#include <string>

#include "services/inference/networks/network.h"

namespace lyceum::inference {

// These two take a Bayesian network. Reading their text gives the same names and numbers.
// In bnlearn's dialect, with quotes around the names that need them.
std::string WriteBif(const Network& network);
std::string WriteXmlBif(const Network& network);

// The graph alone, for `dot`. A Markov network's edges have no direction.
std::string WriteGraphviz(const Network& network);

}  // namespace lyceum::inference
