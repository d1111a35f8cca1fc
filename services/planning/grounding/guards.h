#pragma once

#include <vector>

#include "services/planning/pddl/task.h"

namespace lyceum::planning {

// A test that needs no state: an equality, an inequality, or that an atom is not always true.
struct StaticTest {
  const pddl::Atom* atom;  // Without a predicate for an (in)equality.
  bool negated;
};

// A conjunction that can be answered by a join. It points into the condition that it came from.
struct Guard {
  std::vector<const pddl::Atom*> atoms;
  std::vector<StaticTest> tests;
  std::vector<pddl::VariableId> locals;  // Existentially quantified.
};

// Whenever the condition (or with `negated`, its negation) holds in some state, one of its guards
// holds among the reachable atoms. Each guard has all literals of the outermost conjunction that
// a join can decide; universal parts, and disjunctions that would multiply too far, are left out.
std::vector<Guard> GuardsOf(const pddl::Task& task, const pddl::Condition& condition, bool negated);

// Whether a junction or quantifier, negated or not, needs all of its parts to hold.
inline bool IsConjunctive(const pddl::Condition& condition, bool negated) {
  using enum pddl::Condition::Kind;
  return (condition.kind == kAnd || condition.kind == kForall) != negated;
}

}  // namespace lyceum::planning
