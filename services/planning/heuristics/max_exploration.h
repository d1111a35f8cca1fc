#pragma once

#include <span>
#include <vector>

#include "services/planning/heuristics/bucket_queue.h"
#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

// The h-max values of Bonet and Geffner (2001): an operator's value is its cost plus that of its
// dearest condition, and a node's is that of its cheapest operator. Costs may then be lowered.
class MaxExploration {
 public:
  explicit MaxExploration(AnalysedTask& task);

  // Starts from the actions' full costs.
  void Run(BitsView state);
  // Takes `amount` off the cost of each, and brings the values up to date.
  void Lower(std::span<const OperatorId> operators, Units amount);

  const RelaxedTask& relaxed() const { return relaxed_; }
  // Stands for the state, as the condition of operators that have none.
  FactId start() const { return FactId(relaxed_.node_count); }
  FactId DearestOf(Facts nodes) const;

  Units value(FactId node) const { return values_[node]; }
  Units cost(OperatorId op) const { return operators_[op].cost; }
  // Invalid if the operator has not been reached.
  FactId dearest_condition(OperatorId op) const { return operators_[op].dearest; }

 private:
  struct Operator {
    Units cost;
    uint32_t unmet;
    FactId dearest;
  };

  void Trigger(OperatorId op, Units condition_value);

  RelaxedTask relaxed_;
  Context& context_;
  std::vector<Operator> fresh_;
  std::vector<Operator> operators_;
  std::vector<Units> values_;
  BucketQueue<FactId> queue_;
};

}  // namespace lyceum::planning
