#include "services/inference/exact/triangulation.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <optional>

#include "services/core/random.h"
#include "services/inference/exact/elimination_graph.h"

namespace lyceum::inference {
namespace {

// Effort is counted in steps that take about as long as propagating through one cell.
constexpr double kSearchShare = 0.2;
constexpr double kMostEffort = 1e8;
constexpr uint64_t kEffortPerCandidate = 12;
constexpr uint64_t kEffortPerCopy = 4;
constexpr std::array kHeuristics = {Ordering::kWeightedFill, Ordering::kMinFill, Ordering::kFront,
                                    Ordering::kMinWeight};
constexpr double kNever = std::numeric_limits<double>::infinity();

// Gives the vertex with the lowest score. A score that rises is put right only when it comes up.
class Ranking {
 public:
  void Reset(size_t vertices) {
    heap_.clear();
    scores_.assign(vertices, kNever);
    queued_ = scores_;
  }

  void Set(uint32_t vertex, double score) {
    scores_[vertex] = score;
    if (score >= queued_[vertex]) return;
    heap_.emplace_back(queued_[vertex] = score, vertex);
    std::ranges::push_heap(heap_, std::greater());
  }

  // None if all that are left have the score `kNever`.
  std::optional<uint32_t> Take() {
    while (!heap_.empty()) {
      std::ranges::pop_heap(heap_, std::greater());
      const auto [score, vertex] = heap_.back();
      heap_.pop_back();
      if (score != queued_[vertex]) continue;
      queued_[vertex] = kNever;
      if (score == scores_[vertex]) return vertex;
      Set(vertex, scores_[vertex]);
    }
    return std::nullopt;
  }

 private:
  std::vector<std::pair<double, uint32_t>> heap_;
  std::vector<double> scores_;
  std::vector<double> queued_;  // The score of each vertex's one entry that counts.
};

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
    // Eliminating a vertex without fill costs nothing that another order could avoid, so all trials
    // start where no such vertex is left.
    const bool goes_on =
        shape_.ordering == Ordering::kDeclared || Extend(start_, prefix_, [&](uint32_t vertex) {
          return is_kept_[vertex] || start_[vertex].fill.plain > 0 ? kNever
                                                                   : start_[vertex].log_cells;
        });
    if (!goes_on) return std::move(best_);
    if (prefix_.cliques.size() == sizes_.size()) return std::move(prefix_);
    effort_ = 0;
    Ordering leader = shape_.ordering == Ordering::kSearch ? kHeuristics[0] : shape_.ordering;
    Try(leader, 0);
    for (size_t trial = 1; shape_.ordering == Ordering::kSearch && IsWorthMore(trial); ++trial) {
      const bool is_plain = trial < kHeuristics.size();
      const Ordering next = is_plain         ? kHeuristics[trial]
                            : trial % 2 == 0 ? leader
                                             : kHeuristics[trial / 2 % kHeuristics.size()];
      if (Try(next, is_plain ? 0 : random_.Fraction())) leader = next;
    }
    return std::move(best_);
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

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
    return !context_.stopped() &&
           after_one_more < std::min(kSearchShare * best_.cells * shape_.runs, kMostEffort);
  }

  double Score(uint32_t index, Ordering heuristic, double noise) {
    constexpr double kDecisive = 1e9;
    const EliminationGraph::Vertex& vertex = graph_[index];
    if (is_kept_[index]) return std::numeric_limits<double>::max();
    if (heuristic == Ordering::kDeclared) return variables_[index];
    if (vertex.fill.plain == 0) return vertex.log_cells - kDecisive;
    const double jitter = noise * random_.Fraction();
    if (heuristic == Ordering::kMinWeight) return vertex.log_cells + 2 * jitter;
    if (heuristic == Ordering::kFront) {
      return vertex.log_cells + jitter + (is_at_front_[index] ? 0 : kDecisive);
    }
    const double fill = heuristic == Ordering::kMinFill ? vertex.fill.plain : vertex.fill.weighted;
    return fill * (1 + jitter) + vertex.log_cells * 1e-3;
  }

  // Eliminates greedily by `score`. False once the order cannot be the best.
  template <typename ScoreOf>
  bool Extend(EliminationGraph& graph, Triangulation& found, ScoreOf score) {
    const auto rank = [&](uint32_t vertex) {
      ranking_.Set(vertex, score(vertex));
      effort_ += kEffortPerCandidate;
    };
    ranking_.Reset(graph.size());
    is_at_front_.assign(graph.size(), false);
    graph.TakeChanged([](uint32_t) {});
    for (uint32_t vertex = 0; vertex < graph.size(); ++vertex) {
      if (!graph[vertex].is_gone) rank(vertex);
    }
    while (const std::optional<uint32_t> vertex = ranking_.Take()) {
      double cells = sizes_[*vertex];
      found.cliques.Append(variables_[*vertex]);
      for (const uint32_t neighbour : graph.Neighbours(*vertex)) {
        cells *= sizes_[neighbour];
        found.cliques.Append(variables_[neighbour]);
        is_at_front_[neighbour] = true;
      }
      found.cliques.EndRow();
      found.cells += cells;
      if (found.cells >= best_.cells) return false;
      const uint64_t before = graph.effort();
      graph.Eliminate(*vertex);
      const uint64_t spent = graph.effort() - before + kEffortPerCandidate;
      effort_ += static_cast<double>(spent);
      if (context_.ShouldStop(spent)) return false;
      graph.TakeChanged(rank);
    }
    return true;
  }

  // One greedy order, which is kept if it is the best so far.
  bool Try(Ordering heuristic, double noise) {
    graph_ = start_;
    effort_ += static_cast<double>(kEffortPerCopy * graph_.size());
    Triangulation found = prefix_;
    if (!Extend(graph_, found, [&](uint32_t vertex) { return Score(vertex, heuristic, noise); }))
      return false;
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
  Triangulation prefix_;
  Ranking ranking_;
  std::vector<bool> is_at_front_;
  Random random_{1};
  double effort_ = 0;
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
