#include "services/inference/exact/junction_tree.h"

#include <algorithm>

namespace lyceum::inference {

JunctionTree::JunctionTree(const Network& network, TreeShape shape, Context& context)
    : shape_(std::move(shape)), clique_of_(network.size()) {
  Triangulation triangulation = Triangulate(network, shape_, context);
  cells_ = triangulation.cells;
  if (!is_feasible()) return;
  variables_ = std::move(triangulation.cliques);
  cliques_.resize(variables_.size());
  const auto all = IdsBelow<CliqueId>(size());
  for (const CliqueId clique : all) clique_of_[variables_[clique].front()] = clique;
  for (const CliqueId clique : all) {
    std::ranges::sort(variables_[clique], {},
                      [&](VariableId variable) -> uint32_t { return clique_of_[variable]; });
  }
  tables_.reserve(shape_.tables.size());
  for (const uint32_t index : shape_.tables) {
    const CliqueId home = HomeOf(network.tables[index].variables);
    Part part = PartOver(network.tables[index].variables, home);
    part.start = std::exchange(table_cells_, table_cells_ + part.cells);
    tables_.push_back({index, home, part});
  }
  for (const CliqueId clique : all) {
    auto& [parent, message] = cliques_[clique];
    const std::span<const VariableId> separator = Variables(clique).subspan(1);
    parent = HomeOf(separator);
    message = PartOver(separator, parent);
    message.start = table_cells_ + std::exchange(message_cells_, message_cells_ + message.cells);
  }
  children_ = JaggedArray<CliqueId>::Grouped(size(), [&](auto add) {
    for (const CliqueId clique : all) {
      if (cliques_[clique].parent.valid()) add(cliques_[clique].parent, clique);
    }
  });
  tables_in_ = JaggedArray<uint32_t>::Grouped(size(), [&](auto add) {
    for (uint32_t i = 0; i < tables_.size(); ++i) {
      if (tables_[i].home.valid()) add(tables_[i].home, i);
    }
  });
}

CliqueId JunctionTree::HomeOf(std::span<const VariableId> variables) const {
  CliqueId home;  // None is above every other id.
  for (const VariableId variable : variables) home = std::min(home, clique_of_[variable]);
  return home;
}

JunctionTree::Part JunctionTree::PartOver(std::span<const VariableId> variables,
                                          CliqueId home) const {
  Part part;
  for (const VariableId variable : variables) {
    if (shape_.sizes[variable] == 1) continue;
    const std::span<const VariableId> all = Variables(home);
    part.axes |= uint64_t{1} << (std::ranges::find(all, variable) - all.begin());
    part.cells *= shape_.sizes[variable];
  }
  return part;
}

size_t JunctionTree::StrideOf(VariableId variable, CliqueId clique, const Part& part) const {
  const std::span<const VariableId> all = Variables(clique);
  size_t stride = 1;
  for (size_t axis = all.size() - 1; all[axis] != variable; --axis) {
    if ((part.axes >> axis & 1) != 0) stride *= shape_.sizes[all[axis]];
  }
  return stride;
}

size_t JunctionTree::MemoryBytes() const {
  const size_t words = 2 * shape_.sizes.size() + 2 * shape_.tables.size() +
                       2 * variables_.value_count() + 5 * size();
  return sizeof(*this) + words * sizeof(uint32_t) + size() * sizeof(Clique) +
         tables_.size() * sizeof(Table);
}

}  // namespace lyceum::inference
