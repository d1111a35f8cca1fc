#include "services/inference/fitting/expectation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "services/inference/exact/propagation.h"
#include "services/inference/fitting/estimates.h"

namespace lyceum::inference {
namespace {

// Up to here, going through the combinations is quicker than running a tree.
constexpr double kMostEnumerated = 128;
constexpr double kUsualIterations = 20;

std::vector<uint32_t> OffsetsOf(const GapCluster& cluster, const Network& network) {
  std::vector<uint32_t> offsets;
  std::vector<Axis> axes;
  for (const uint32_t table : cluster.tables) {
    axes.clear();
    for (const VariableId variable : cluster.variables)
      axes.push_back({network.StateCount(variable), network.tables[table].StrideOf(variable), 0});
    ForEachCell(axes, 0, 0, [&](size_t offset, size_t /*unused*/) { offsets.push_back(offset); });
  }
  return offsets;
}

TreeShape ShapeOf(const GapCluster& cluster, const Network& network) {
  TreeShape shape{.sizes = std::vector<uint32_t>(network.size(), 1),
                  .tables = cluster.tables,
                  .runs = kUsualIterations * static_cast<double>(cluster.cases.size())};
  for (const VariableId variable : cluster.variables)
    shape.sizes[variable] = network.StateCount(variable);
  return shape;
}

}  // namespace

Expectation::Expectation(const Network& network, const Observations& observations, Context& context)
    : observations_(observations),
      seen_(CountFamilies(network, observations, context)),
      domains_(network) {
  GapClusters found = FindGapClusters(network, observations, context);
  clusters_ = std::move(found.clusters);
  for (const GapCluster& cluster : clusters_) {
    if (context.ShouldStop(cluster.tables.size()) || !context.FitsInMemory(found.bytes)) return;
    Method& method = methods_.emplace_back();
    if (cluster.variables.size() == 1 || network.CellsOver(cluster.variables) <= kMostEnumerated) {
      method.offsets = OffsetsOf(cluster, network);
      found.bytes += method.offsets.capacity() * sizeof(uint32_t);
      continue;
    }
    method.tree = std::make_unique<JunctionTree>(network, ShapeOf(cluster, network), context);
    if (context.stopped()) return;
    const JunctionTree& tree = *method.tree;
    const double bytes = tree.is_feasible() ? Propagation::MemoryBytes(tree, {.families = true})
                                            : kHopelessCells * sizeof(double);
    found.bytes += tree.MemoryBytes();
    if (context.FitsInMemory(static_cast<uint64_t>(bytes))) continue;
    refusal_ = fmt::format("line {} has {} connected gaps, which need tables of {:.3g} cells",
                           observations.lines[cluster.cases.front().row], cluster.variables.size(),
                           tree.cells());
  }
}

double Expectation::Enumerate(const GapCluster& cluster, std::span<const uint32_t> offsets,
                              std::vector<Factor>& counts, Context& context) {
  const size_t tables = cluster.tables.size();
  const size_t combinations = offsets.size() / tables;
  const uint32_t* corners = cluster.corners.data();
  double log_likelihood = 0;
  for (const GapCluster::Case& each : cluster.cases) {
    if (context.ShouldStop(offsets.size())) break;
    weights_.assign(combinations, 0);
    for (size_t t = 0; t < tables; ++t) {
      const double* const cells = &logarithms_[cluster.tables[t]].values[corners[t]];
      for (size_t i = 0; i < combinations; ++i) weights_[i] += cells[offsets[t * combinations + i]];
    }
    const double largest = std::ranges::max(weights_);
    if (largest == kLogZero) return kLogZero;
    double total = 0;
    for (double& weight : weights_) total += weight = std::exp(weight - largest);
    log_likelihood += each.count * (largest + std::log(total));
    const double scale = each.count / total;
    for (size_t t = 0; t < tables; ++t) {
      double* const cells = &counts[cluster.tables[t]].values[corners[t]];
      for (size_t i = 0; i < combinations; ++i)
        cells[offsets[t * combinations + i]] += scale * weights_[i];
    }
    corners += tables;
  }
  return log_likelihood;
}

double Expectation::Propagate(const GapCluster& cluster, const JunctionTree& tree,
                              const Network& network, std::vector<Factor>& counts,
                              Context& context) {
  Propagation propagation(tree, {.families = true});
  // It keeps the steps of each run out of the trace, unless a run is too long to go unwatched.
  std::optional<Context> quiet;
  if (context.wants_trace() && tree.cells() < 1e7) quiet.emplace();
  Evidence evidence(network.size());
  double log_likelihood = 0;
  for (const GapCluster::Case& each : cluster.cases) {
    for (const uint32_t table : cluster.tables) {
      for (const VariableId variable : network.tables[table].variables) {
        const Observations::State state = observations_.columns[variable][each.row];
        evidence[variable] = state == Observations::kGap ? kUnobserved : state;
      }
    }
    domains_.Observe(evidence);
    log_likelihood += each.count * propagation.Run(network, domains_, quiet ? *quiet : context);
    if (context.ShouldStop(static_cast<size_t>(tree.cells())) || log_likelihood == kLogZero) break;
    propagation.AddFamilies(network, domains_, each.count, counts);
  }
  return log_likelihood;
}

double Expectation::Run(const Network& network, std::vector<Factor>& counts, Context& context) {
  counts = seen_;
  logarithms_ = network.tables;
  for (Factor& table : logarithms_) {
    for (double& value : table.values) value = std::log(value);
    context.ShouldStop(10 * table.values.size());
  }
  double log_likelihood = LogLikelihood(network, seen_);
  for (size_t i = 0; i < clusters_.size() && !context.stopped(); ++i) {
    const auto& [offsets, tree] = methods_[i];
    log_likelihood += tree ? Propagate(clusters_[i], *tree, network, counts, context)
                           : Enumerate(clusters_[i], offsets, counts, context);
  }
  return log_likelihood;
}

}  // namespace lyceum::inference
