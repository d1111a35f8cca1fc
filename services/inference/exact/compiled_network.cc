#include "services/inference/exact/compiled_network.h"

#include "services/inference/networks/graph.h"

namespace lyceum::inference {

CompiledNetwork::CompiledNetwork(Network network)
    : network_(std::move(network)),
      tables_of_(TablesByVariable(network_)),
      own_bytes_(network_.MemoryBytes() + 2 * sizeof(uint32_t) * tables_of_.value_count()) {
  has_zeros_.reserve(network_.tables.size());
  for (const Factor& table : network_.tables) has_zeros_.push_back(Contains(table.values, 0.0));
}

size_t CompiledNetwork::MemoryBytes() const {
  const std::lock_guard lock(mutex_);
  return own_bytes_ + tree_bytes_;
}

std::shared_ptr<const JunctionTree> CompiledNetwork::TreeFor(TreeShape shape,
                                                             Context& context) const {
  std::unique_lock lock(mutex_);
  for (const auto& tree : trees_) {
    // Shapes mostly differ in their tables, which are the shorter list.
    if (tree->shape().tables == shape.tables && tree->shape() == shape) return tree;
  }
  lock.unlock();
  auto tree = std::make_shared<const JunctionTree>(network_, std::move(shape), context);
  if (context.stopped()) return tree;  // Its search was cut short.
  lock.lock();
  trees_.push_back(tree);
  tree_bytes_ += tree->MemoryBytes();
  // About sixteen trees of the whole network, or many more of its parts.
  const size_t allowance = (64 << 10) + 1200 * (network_.size() + network_.tables.size());
  for (; tree_bytes_ > allowance; trees_.pop_front()) {
    tree_bytes_ -= trees_.front()->MemoryBytes();
  }
  return tree;
}

}  // namespace lyceum::inference
