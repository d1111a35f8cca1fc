// A tree for people to read. It must have no tests of ranks.
#pragma once

#include <string>

#include "services/learning/data/schema.h"
#include "services/learning/trees/tree.h"

namespace lyceum::learning {

// A line for each branch, in the manner of C4.5.
std::string TreeText(const Tree& tree, const Schema& schema);
std::string TreeGraphviz(const Tree& tree, const Schema& schema);

// "<= 2.45" or "= sunny".
std::string Condition(const Tree& tree, const Node& fork, size_t child, const Column& column);

// Leaves out the leaves for categories that no training row had, as the printed forms do.
struct TreeSize {
  size_t nodes = 0;
  size_t leaves = 0;
};
TreeSize SizeOf(const Tree& tree);

}  // namespace lyceum::learning
