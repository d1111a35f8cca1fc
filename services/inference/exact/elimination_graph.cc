#include "services/inference/exact/elimination_graph.h"

#include <algorithm>
#include <cmath>

namespace lyceum::inference {
namespace {

constexpr size_t kLargestMatrix = 4096;

}  // namespace

EliminationGraph::EliminationGraph(std::span<const uint32_t> sizes) : vertices_(sizes.size()) {
  if (size() <= kLargestMatrix) matrix_ = BitMatrix(size(), size());
  for (uint32_t i = 0; i < size(); ++i) {
    Vertex& vertex = Change(i);
    vertex.size = sizes[i];
    vertex.log_cells = vertex.log_size = std::log2(vertex.size);
    vertex.neighbours.reserve(6);
  }
}

EliminationGraph::Vertex& EliminationGraph::Change(uint32_t vertex) {
  if (!std::exchange(vertices_[vertex].has_changed, true)) changed_.push_back(vertex);
  return vertices_[vertex];
}

bool EliminationGraph::AreJoined(uint32_t a, uint32_t b) const {
  return matrix_.empty() ? set_.contains({std::min(a, b), std::max(a, b)}) : Test(matrix_[a], b);
}

std::span<const uint32_t> EliminationGraph::Neighbours(uint32_t vertex) {
  std::vector<uint32_t>& neighbours = vertices_[vertex].neighbours;
  if (static_cast<double>(neighbours.size()) != vertices_[vertex].degree.plain) {
    std::erase_if(neighbours, [&](uint32_t each) { return vertices_[each].is_gone; });
  }
  return neighbours;
}

void EliminationGraph::Attach(uint32_t vertex, uint32_t neighbour, Tally common) {
  Vertex& changed = Change(vertex);
  const Vertex& added = vertices_[neighbour];
  changed.fill.plain += changed.degree.plain - common.plain;
  changed.fill.weighted += added.size * (changed.degree.weighted - common.weighted);
  changed.degree.plain += 1;
  changed.degree.weighted += added.size;
  changed.log_cells += added.log_size;
  changed.neighbours.push_back(neighbour);
  if (!matrix_.empty()) Set(matrix_[vertex], neighbour);
}

void EliminationGraph::Join(uint32_t a, uint32_t b) {
  if (vertices_[a].degree.plain > vertices_[b].degree.plain) std::swap(a, b);
  const double weight = vertices_[a].size * vertices_[b].size;
  Tally common;
  for (const uint32_t other : Neighbours(a)) {
    ++effort_;
    if (!AreJoined(b, other)) continue;
    Vertex& shared = Change(other);
    shared.fill.plain -= 1;
    shared.fill.weighted -= weight;
    common.plain += 1;
    common.weighted += shared.size;
  }
  Attach(a, b, common);
  Attach(b, a, common);
  if (matrix_.empty()) set_.emplace(std::min(a, b), std::max(a, b));
}

void EliminationGraph::JoinAll(std::span<const uint32_t> vertices) {
  for (size_t i = 1; i < vertices.size(); ++i) {
    effort_ += i;
    for (size_t j = 0; j < i; ++j) {
      if (!AreJoined(vertices[i], vertices[j])) Join(vertices[i], vertices[j]);
    }
  }
}

void EliminationGraph::Eliminate(uint32_t vertex) {
  Vertex& gone = vertices_[vertex];
  const std::span<const uint32_t> neighbours = Neighbours(vertex);
  if (gone.fill.plain > 0) JoinAll(neighbours);
  gone.is_gone = true;
  for (const uint32_t neighbour : neighbours) {
    Vertex& left = Change(neighbour);
    left.degree.plain -= 1;
    left.degree.weighted -= gone.size;
    left.log_cells -= gone.log_size;
    // The missing edges that go with it led to the neighbours that it did not share.
    left.fill.plain -= left.degree.plain - (gone.degree.plain - 1);
    left.fill.weighted -= gone.size * (left.degree.weighted - (gone.degree.weighted - left.size));
  }
}

}  // namespace lyceum::inference
