// The task over finite-domain variables. A variable is a group of basic facts of which at most one
// holds on the way to the goal; its value is that fact's place, or else one past the last. Groups
// may overlap. Each variable has its own view of each action, in which whatever depends on other
// facts may or may not happen.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/core/row_interner.h"
#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

using VariableId = StrongId<struct MutexGroupTag>;
using Value = uint16_t;

// Those of the task's facts that can be true, each in one group or more.
JaggedArray<FactId> FindMutexGroups(const AnalysedTask& analysed);

class Variables {
 public:
  // What the actions do to one variable. Those that do the same share a behaviour.
  struct Dynamics {
    std::vector<uint32_t> behaviour_of;  // By action.
    RowInterner<Value> steps;            // By behaviour: values before and after, in turn.
  };

  explicit Variables(const AnalysedTask& task);

  size_t size() const { return groups_.size(); }
  size_t DomainSize(VariableId variable) const { return groups_[variable].size() + 1; }
  // Writes the value of each.
  void Read(BitsView state, std::vector<Value>& values) const;

  // Whether a state on the way to the goal can have this value along with those facts.
  bool Allows(VariableId variable, Value value, Facts facts) const;
  bool Allows(VariableId variable, Value value, VariableId other, Value other_value) const;

  // The variables that these facts, or their negations, are values of.
  std::vector<VariableId> Mentioned(Facts facts) const;
  std::span<const ActionId> changers(VariableId variable) const { return changers_[variable]; }
  // Worked out on first use.
  const Dynamics& DynamicsOf(VariableId variable);

 private:
  struct Membership {
    VariableId variable;
    Value value;
  };

  Value NoneOf(VariableId variable) const { return static_cast<Value>(groups_[variable].size()); }
  // None if the fact is not in its group.
  Value ValueOf(VariableId variable, FactId fact) const;
  void AddSteps(VariableId variable, Value before, ActionId action,
                std::vector<Value>& steps) const;

  const AnalysedTask& analysed_;
  const GroundTask& task_;
  JaggedArray<FactId> groups_;
  JaggedArray<Membership> memberships_;  // By fact.
  JaggedArray<ActionId> changers_;
  std::vector<Value> nones_;
  std::vector<Dynamics> dynamics_;
};

}  // namespace lyceum::planning
