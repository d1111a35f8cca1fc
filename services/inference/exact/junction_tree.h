// The structure of a junction tree: a clique for each variable, in the order of elimination. It
// holds no numbers, so one tree serves any tables and observed states that fit its shape, and any
// number of threads. `Propagation` runs it.
//
// A clique lists its variables in the order of elimination too, and so does every table and
// message. The message to the parent is over all but the first.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/inference/exact/triangulation.h"

namespace lyceum::inference {

using CliqueId = StrongId<struct CliqueTag>;

class JunctionTree {
 public:
  // A table or a message, as its clique sees it.
  struct Part {
    uint64_t axes = 0;  // A bit for each of the clique's variables that it has.
    size_t cells = 1;
    size_t start = 0;  // In one array of all the tables, and then all the messages.
  };

  struct Table {
    uint32_t index;  // In the network.
    CliqueId home;   // None if all its variables are fixed.
    Part part;
  };

  struct Clique {
    CliqueId parent;  // A later one. None for the root of a component.
    Part message;     // As the parent sees it.
  };

  // Only `shape` and `cells` mean anything unless `is_feasible`.
  JunctionTree(const Network& network, TreeShape shape, Context& context);

  bool is_feasible() const { return cells_ < kHopelessCells; }
  const TreeShape& shape() const { return shape_; }
  // In all the cliques, to which the time of a run is proportional.
  double cells() const { return cells_; }
  size_t table_cells() const { return table_cells_; }
  size_t message_cells() const { return message_cells_; }
  size_t MemoryBytes() const;

  size_t size() const { return cliques_.size(); }
  const Clique& operator[](CliqueId clique) const { return cliques_[clique]; }
  std::span<const VariableId> Variables(CliqueId clique) const { return variables_[clique]; }
  std::span<const CliqueId> Children(CliqueId clique) const { return children_[clique]; }
  // Indices into `tables`.
  std::span<const uint32_t> TablesIn(CliqueId clique) const { return tables_in_[clique]; }
  const std::vector<Table>& tables() const { return tables_; }
  // The one where it is eliminated, or none.
  CliqueId CliqueOf(VariableId variable) const { return clique_of_[variable]; }
  // The earliest where one of them is.
  CliqueId HomeOf(std::span<const VariableId> variables) const;

  Part PartOver(std::span<const VariableId> variables, CliqueId home) const;
  // How far apart a variable's states are in a part of `clique` that has it.
  size_t StrideOf(VariableId variable, CliqueId clique, const Part& part) const;

 private:
  TreeShape shape_;
  double cells_ = 0;
  size_t table_cells_ = 0;
  size_t message_cells_ = 0;
  std::vector<Clique> cliques_;
  std::vector<Table> tables_;
  std::vector<CliqueId> clique_of_;
  JaggedArray<VariableId> variables_;
  JaggedArray<CliqueId> children_;
  JaggedArray<uint32_t> tables_in_;
};

}  // namespace lyceum::inference
