#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "services/inference/exact/junction_tree.h"

namespace lyceum::inference {

// A network with what all queries on it share, and the junction trees of the latest ones. Any
// thread may use it. A tree follows from its shape alone, so no answer depends on what is kept.
class CompiledNetwork {
 public:
  explicit CompiledNetwork(Network network);

  const Network& network() const { return network_; }
  const JaggedArray<uint32_t>& tables_of() const { return tables_of_; }
  bool HasZeros(uint32_t table) const { return has_zeros_[table]; }

  std::shared_ptr<const JunctionTree> TreeFor(TreeShape shape, Context& context) const;

  // With the trees that it keeps now.
  size_t MemoryBytes() const;

 private:
  Network network_;
  JaggedArray<uint32_t> tables_of_;
  std::vector<bool> has_zeros_;
  size_t own_bytes_;
  mutable std::mutex mutex_;
  mutable std::deque<std::shared_ptr<const JunctionTree>> trees_;  // The oldest first.
  mutable size_t tree_bytes_ = 0;
};

}  // namespace lyceum::inference
