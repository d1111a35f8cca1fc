// From a lifted task to a checked plan: ground, search, shorten, validate.
#pragma once

#include <string>

#include "services/core/errors.h"
#include "services/planning/pddl/plan_reader.h"
#include "services/planning/search/planner.h"
#include "services/planning/validation/validator.h"

namespace lyceum::planning {

// What a user asks for. Empty names stand for the defaults.
struct MethodNames {
  std::string planner;
  std::string heuristic;
  bool optimal = false;
  OptionTexts options;
};

struct Method {
  // Refuses unknown names, and choices that contradict each other.
  static absl::StatusOr<Method> Choose(const MethodNames& names);

  const PlannerEntry* planner;
  const HeuristicEntry* heuristic;
  OptionValues options;
};

struct Solution {
  Outcome outcome = Outcome::kGaveUp;
  pddl::Plan plan;
  Verdict verdict;                    // Of the plan, if there is one.
  std::string explanation;            // Of why there is none.
  std::optional<double> lower_bound;  // On the cost of every plan.
  size_t facts = 0;
  size_t actions = 0;
  SearchStatistics statistics;
};

absl::StatusOr<Solution> Solve(const pddl::Task& task, const Method& method, FinalState final_state,
                               Context& context);

}  // namespace lyceum::planning
