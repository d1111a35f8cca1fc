#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "services/core/bits.h"

namespace lyceum::inference {

// An undirected graph from which vertices are eliminated: the neighbours of one are joined, and it
// goes. It keeps each vertex's fill up to date at a cost of the smaller degree for each new edge,
// so a hub with thousands of neighbours is no slower than any other vertex.
class EliminationGraph {
 public:
  // A sum over vertices or edges. Each counts once in `plain`, and by its states in `weighted`.
  struct Tally {
    double plain = 0;
    double weighted = 0;
  };

  struct Vertex {
    double size = 0;
    double log_size = 0;
    double log_cells = 0;  // Of it and its neighbours.
    Tally degree;
    Tally fill;  // The edges that eliminating it would add.
    bool is_gone = false;
    bool has_changed = false;
    std::vector<uint32_t> neighbours;  // It may still list some that are gone.
  };

  EliminationGraph() = default;
  explicit EliminationGraph(std::span<const uint32_t> sizes);

  void JoinAll(std::span<const uint32_t> vertices);
  // Valid until the graph changes.
  std::span<const uint32_t> Neighbours(uint32_t vertex);
  void Eliminate(uint32_t vertex);

  // Visits each vertex whose figures have changed since the last call, and at first all.
  template <typename Visit>
  void TakeChanged(Visit visit) {
    for (const uint32_t vertex : changed_) {
      vertices_[vertex].has_changed = false;
      if (!vertices_[vertex].is_gone) visit(vertex);
    }
    changed_.clear();
  }

  const Vertex& operator[](uint32_t vertex) const { return vertices_[vertex]; }
  size_t size() const { return vertices_.size(); }
  // Grows by one for each edge that is looked at.
  uint64_t effort() const { return effort_; }

 private:
  bool AreJoined(uint32_t a, uint32_t b) const;
  void Join(uint32_t a, uint32_t b);
  void Attach(uint32_t vertex, uint32_t neighbour, Tally common);
  Vertex& Change(uint32_t vertex);

  std::vector<Vertex> vertices_;
  std::vector<uint32_t> changed_;
  BitMatrix matrix_;                                        // The edges of a small graph,
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> set_;  // or of a large one.
  uint64_t effort_ = 0;
};

}  // namespace lyceum::inference
