// The best policies of a decision network. Utilities add up, and nothing that is known or decided
// is forgotten.
#pragma once

#include <string>
#include <vector>

#include "services/inference/decisions/schedule.h"

namespace lyceum::inference {

struct DecisionQuery {
  Evidence evidence;  // It may fix decisions, too.
  std::vector<VariableId> order;
  std::vector<VariableId> information;
};

struct Policy {
  struct Rule {
    uint32_t action = 0;       // Of equally good ones, the first.
    bool is_possible = false;  // Under some policies.
    double probability = 0;    // Under the best ones.
  };

  // Over what it depends on, and then the decision. Only in the first policy are the numbers whole
  // expected utilities.
  Factor values;
  std::vector<Rule> rules;  // One for each row of `values`.

  VariableId decision() const { return values.variables.back(); }
};

struct InformationValue {
  double value = 0;
  VariableId before;  // The first decision that it can precede, or none.
};

struct Advice {
  Outcome outcome = Outcome::kSolved;  // `kUnsolvable` if the evidence is impossible.
  std::string remark;
  double cells = 0;
  double expected_utility = 0;
  std::vector<Policy> policies;  // Of the open decisions, in order.
  std::vector<InformationValue> information;
  bool is_order_assumed = false;
};

// It works out the size first, and refuses what is beyond the context's memory. The policies are
// checked by following them in a junction tree. If the context stops, the result means nothing.
absl::StatusOr<Advice> Advise(const Diagram& diagram, const DecisionQuery& query, Context& context);

}  // namespace lyceum::inference
