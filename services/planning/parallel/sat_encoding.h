// "There is a plan of so many time steps" as clauses, after Rintanen, Heljanko and Niemelä (2006).
#pragma once

#include <vector>

#include "services/logic/sat/solver.h"
#include "services/planning/heuristics/heuristic.h"
#include "services/planning/model/strips_task.h"

namespace lyceum::planning {

// Whether the actions of one step must work in some order, or in every order.
enum class StepRule : uint8_t { kExists, kForall };

class SatEncoding {
 public:
  SatEncoding(const AnalysedTask& task, StepRule rule);

  // The literals of one step's clauses.
  size_t step_size() const { return step_.value_count(); }
  // The formula is incomplete if the context stops.
  void Write(int horizon, sat::Solver& solver) const;
  std::vector<ActionId> ReadPlan(int horizon, sat::Solver& solver) const;

 private:
  // These are for the first step. Those of the next are further on by `stride_`.
  sat::Literal Before(FactId fact) const;
  sat::Literal Taken(ActionId action) const { return action_variables_[action]; }
  sat::Literal Shifted(sat::Literal literal, int steps) const;

  void OrderActions();
  // No action that deletes the fact comes before one that needs it, in the order or in its reverse.
  void AddChain(FactId fact, bool is_reversed);
  void AddChanges();
  void AddMutexes();
  void Add(std::initializer_list<sat::Literal> clause) { step_.AddRow(clause); }

  const AnalysedTask& task_;
  StripsTask strips_;
  std::vector<ActionId> order_;  // In which a step's actions are taken.
  std::vector<sat::Literal> action_variables_;
  int stride_ = 0;
  JaggedArray<sat::Literal> step_;
};

}  // namespace lyceum::planning
