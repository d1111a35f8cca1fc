#include "services/inference/exact/triangulation.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "services/core/random.h"
#include "services/inference/exact/elimination_graph.h"

namespace lyceum::inference {
namespace {

// Effort is counted in steps that take about as long as propagating through one cell.
constexpr double kSearchShare = 0.2;
constexpr double kMostEffort = 1e8;
constexpr uint64_t kEffortPerCandidate = 12;
constexpr std::array kHeuristics = {Ordering::kWeightedFill, Ordering::kMinFill,
                                    Ordering::kMinWeight};

class Triangulator {
 public:
  Triangulator(const Network& network, const TreeShape& shape, Context& context)
      : shape_(shape), context_(context), vertex_of_(network.size(), kNone) {
    JaggedArray<uint32_t> scopes;
    for (const uint32_t table : shape.tables) AddScope(network.tables[table].variables, scopes);
    AddScope(shape.kept, scopes);
    start_ = EliminationGraph(sizes_);
    for (size_t i = 0; i < scopes.size() && !context.ShouldStop(scopes[i].size()); ++i) {
      start_.JoinAll(scopes[i]);
    }
    is_kept_.resize(sizes_.size());
    for (const uint32_t vertex : scopes[scopes.size() - 1]) is_kept_[vertex] = true;
  }

  Triangulation Run() && {
    Ordering leader = shape_.ordering == Ordering::kSearch ? kHeuristics[0] : shape_.ordering;
    Try(leader, 0);
    for (size_t trial = 1; shape_.ordering == Ordering::kSearch && IsWorthMore(trial); ++trial) {
      const bool is_plain = trial < kHeuristics.size();
      const Ordering next = is_plain || trial % 2 == 0 ? kHeuristics[trial % 3] : leader;
      if (Try(next, is_plain ? 0 : random_.Fraction())) leader = next;
    }
    return std::move(best_);
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Candidate {
    double score;
    uint32_t vertex;
    bool operator<(const Candidate& other) const {
      return score != other.score ? score > other.score : vertex > other.vertex;
    }
  };

  void AddScope(std::span<const VariableId> variables, JaggedArray<uint32_t>& scopes) {
    for (const VariableId variable : variables) {
      if (shape_.sizes[variable] == 1) continue;
      if (vertex_of_[variable] == kNone) {
        vertex_of_[variable] = variables_.size();
        variables_.push_back(variable);
        sizes_.push_back(shape_.sizes[variable]);
      }
      scopes.Append(vertex_of_[variable]);
    }
    scopes.EndRow();
  }

  bool IsWorthMore(size_t trials) const {
    const double after_one_more = effort_ + effort_ / static_cast<double>(trials);
    return has_fill_ && !context_.stopped() &&
           after_one_more < std::min(kSearchShare * best_.cells * shape_.runs, kMostEffort);
  }

  double Score(const EliminationGraph::Vertex& vertex, Ordering heuristic, double noise) {
    // Eliminating a vertex without fill costs nothing that another order could avoid.
    if (vertex.fill.plain == 0) return vertex.log_cells - 1e6;
    const double jitter = noise * random_.Fraction();
    if (heuristic == Ordering::kMinWeight) return vertex.log_cells + 2 * jitter;
    const double fill = heuristic == Ordering::kMinFill ? vertex.fill.plain : vertex.fill.weighted;
    return fill * (1 + jitter) + vertex.log_cells * 1e-3;
  }

  void Rescore(Ordering heuristic, double noise) {
    graph_.TakeChanged([&](uint32_t vertex) {
      scores_[vertex] = is_kept_[vertex] ? 1e300
                        : heuristic == Ordering::kDeclared
                            ? static_cast<double>(variables_[vertex])
                            : Score(graph_[vertex], heuristic, noise);
      heap_.push_back({scores_[vertex], vertex});
      std::push_heap(heap_.begin(), heap_.end());
      effort_ += kEffortPerCandidate;
    });
  }

  uint32_t TakeBest() {
    while (true) {
      std::pop_heap(heap_.begin(), heap_.end());
      const auto [score, vertex] = heap_.back();
      heap_.pop_back();
      if (!graph_[vertex].is_gone && score == scores_[vertex]) return vertex;
    }
  }

  // One greedy order. It is given up once it cannot be the best, and kept if it is.
  bool Try(Ordering heuristic, double noise) {
    graph_ = start_;
    heap_.clear();
    scores_.resize(graph_.size());
    Triangulation found;
    for (size_t step = 0; step < graph_.size(); ++step) {
      Rescore(heuristic, noise);
      const uint32_t vertex = TakeBest();
      has_fill_ |= graph_[vertex].fill.plain > 0;
      double cells = sizes_[vertex];
      found.cliques.Append(variables_[vertex]);
      for (const uint32_t neighbour : graph_.Neighbours(vertex)) {
        cells *= sizes_[neighbour];
        found.cliques.Append(variables_[neighbour]);
      }
      found.cliques.EndRow();
      found.cells += cells;
      if (found.cells >= best_.cells) return false;
      const uint64_t before = graph_.effort();
      graph_.Eliminate(vertex);
      const uint64_t spent = graph_.effort() - before + kEffortPerCandidate;
      effort_ += static_cast<double>(spent);
      if (context_.ShouldStop(spent)) return false;
    }
    best_ = std::move(found);
    return true;
  }

  const TreeShape& shape_;
  Context& context_;
  std::vector<uint32_t> vertex_of_;
  std::vector<VariableId> variables_;  // Of each vertex.
  std::vector<uint32_t> sizes_;
  std::vector<bool> is_kept_;
  EliminationGraph start_;
  EliminationGraph graph_;
  std::vector<double> scores_;
  std::vector<Candidate> heap_;  // With stale entries, whose score is no longer the vertex's.
  Random random_{1};
  double effort_ = 0;
  bool has_fill_ = false;
  Triangulation best_{.cells = kHopelessCells};
};

}  // namespace

TreeShape WholeShape(const Network& network) {
  TreeShape shape{.tables = std::vector<uint32_t>(network.tables.size())};
  std::iota(shape.tables.begin(), shape.tables.end(), 0);
  for (const VariableId variable : network.ids())
    shape.sizes.push_back(network.StateCount(variable));
  return shape;
}

Triangulation Triangulate(const Network& network, const TreeShape& shape, Context& context) {
  double kept_cells = 1;
  for (const VariableId variable : shape.kept) kept_cells *= shape.sizes[variable];
  if (kept_cells >= kHopelessCells) return {.cells = kHopelessCells};
  return Triangulator(network, shape, context).Run();
}

}  // namespace lyceum::inference
