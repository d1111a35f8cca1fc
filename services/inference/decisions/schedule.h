// The order of a diagram's decisions, and what becomes known before each.
#pragma once

#include <span>
#include <vector>

#include "services/inference/formats/reader.h"

namespace lyceum::inference {

struct Stage {
  std::vector<VariableId> observed;  // Chance variables that no earlier stage has.
  VariableId decision;
};

struct Schedule {
  std::vector<Stage> stages;
  bool is_assumed = false;  // Neither the arcs nor the user gave this order.
};

// `order` is empty or has all the decisions. Where no path orders two decisions, the one that
// observes nothing beyond the other goes first. If each observes something of its own, the order
// decides which may use the other's knowledge, and the diagram is refused.
absl::StatusOr<Schedule> ScheduleOf(const Diagram& diagram, std::span<const VariableId> order,
                                    Context& context);

}  // namespace lyceum::inference
