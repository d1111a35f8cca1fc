// The task as a pattern's variables see it: a small graph, whose distances to the goal never exceed
// the task's own.
#pragma once

#include <span>
#include <vector>

#include "services/planning/abstractions/patterns.h"

namespace lyceum::planning {

// By abstract state. One that leads to no goal, or cannot be reached, has `kInfiniteUnits`.
using Distances = std::vector<Units>;

class Projection {
 public:
  // The result is empty if the graph is too large.
  Projection(const AnalysedTask& task, Variables& variables, Pattern pattern);

  bool empty() const { return arrivals_.size() == 0; }
  // About how many memory accesses each of the next functions takes.
  size_t size() const {
    return arrivals_.size() + arrivals_.value_count() + actions_.value_count();
  }

  uint32_t StateOf(std::span<const Value> values) const {
    uint32_t state = 0;
    for (const Digit digit : digits_) state += values[digit.variable] * digit.weight;
    return state;
  }

  // `costs` is by action.
  Distances DistancesUnder(std::span<const Units> costs) const;
  // Takes off each action's cost just what it takes to keep these distances, which may be negative.
  // Returns the sum of what was positive.
  double Saturate(const Distances& distances, std::span<Units> costs) const;

 private:
  struct Digit {
    VariableId variable;
    uint32_t weight;
  };
  struct Arc {
    uint32_t state;  // At its other end.
    uint32_t label;
  };
  class Builder;

  std::vector<Digit> digits_;
  JaggedArray<ActionId> actions_;  // By label. Those that look alike from here share one.
  std::vector<bool> has_loop_;     // By label.
  JaggedArray<Arc> arrivals_;      // By state, without loops.
  std::vector<uint32_t> goals_;
};

}  // namespace lyceum::planning
