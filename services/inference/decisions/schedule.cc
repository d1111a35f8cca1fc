#include "services/inference/decisions/schedule.h"

#include <fmt/core.h>

#include <algorithm>

#include "services/inference/networks/graph.h"

namespace lyceum::inference {
namespace {

absl::Status BadOrder(const std::string& message) { return BadInput("INVALID_ORDER", message); }

// The decisions that wait for no other, each with what it would newly observe.
std::vector<Stage> ReadyStages(const Diagram& diagram, const std::vector<VariableId>& downwards,
                               const std::vector<bool>& is_known) {
  const Network& network = diagram.network;
  std::vector<bool> is_ahead(network.size());  // An open decision, or below one.
  std::vector<Stage> ready;
  for (const VariableId variable : downwards) {
    const std::span<const VariableId> parents = network.Parents(variable);
    const bool waits = std::ranges::any_of(parents, [&](auto each) { return is_ahead[each]; });
    const bool is_open = diagram.kinds[variable] == NodeKind::kDecision && !is_known[variable];
    is_ahead[variable] = waits || is_open;
    if (waits || !is_open) continue;
    ready.push_back({.decision = variable});
    std::ranges::copy_if(parents, std::back_inserter(ready.back().observed),
                         [&](auto each) { return !is_known[each]; });
    SortUnique(ready.back().observed);
  }
  std::ranges::sort(ready, {}, [](const Stage& stage) {
    return std::pair<size_t, uint32_t>(stage.observed.size(), stage.decision);
  });
  return ready;
}

}  // namespace

absl::StatusOr<Schedule> ScheduleOf(const Diagram& diagram, std::span<const VariableId> order,
                                    Context& context) {
  const Network& network = diagram.network;
  const auto name_of = [&](VariableId each) { return network.variables[each].name; };
  const size_t count = std::ranges::count(diagram.kinds, NodeKind::kDecision);
  for (const VariableId each : order) {
    if (diagram.kinds[each] != NodeKind::kDecision)
      return BadOrder(fmt::format("'{}' is not a decision", name_of(each)));
  }
  if (!order.empty() && order.size() != count)
    return BadOrder(fmt::format("the order must name each of the {} decisions once", count));

  const std::vector<VariableId> downwards = TopologicalOrder(network);
  std::vector<bool> is_known(network.size());
  Schedule schedule;
  for (size_t step = 0; step < count; ++step) {
    if (context.ShouldStop(10 * network.size())) return absl::CancelledError();
    const std::vector<Stage> ready = ReadyStages(diagram, downwards, is_known);
    const auto next =
        order.empty() ? ready.begin() : std::ranges::find(ready, order[step], &Stage::decision);
    if (next == ready.end()) {
      return BadOrder(
          fmt::format("the arcs put '{}' after a decision that is later in the given order",
                      name_of(order[step])));
    }
    for (const Stage& other : ready) {
      if (!order.empty() || std::ranges::includes(other.observed, next->observed)) continue;
      return BadOrder(fmt::format(
          "no path says whether '{}' or '{}' is decided first, and each observes something that "
          "the other does not; draw an arc between them, or give --order",
          name_of(next->decision), name_of(other.decision)));
    }
    schedule.is_assumed |= order.empty() && ready.size() > 1;
    is_known[next->decision] = true;
    for (const VariableId each : next->observed) is_known[each] = true;
    schedule.stages.push_back(*next);
  }
  return schedule;
}

}  // namespace lyceum::inference
