// The stored form of a tree, which docs/learning/trees.md lays out. It holds no links, so no file
// can describe a cycle.
#pragma once

#include "services/learning/data/schema.h"
#include "services/learning/trees/tree.h"

namespace lyceum::learning {

void SaveTree(const Tree& tree, ArchiveWriter& writer);
Tree LoadTree(ArchiveReader& reader, const Schema& schema);

}  // namespace lyceum::learning
