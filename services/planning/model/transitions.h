#pragma once

#include <vector>

#include "services/core/bits.h"
#include "services/planning/model/ground_task.h"

namespace lyceum::planning {

// How states change. A state has a bit for every fact; it is *complete* when the bits of derived
// facts and negations are set too. Conditions are tested on complete states.
class Transitions {
 public:
  explicit Transitions(const GroundTask& task);

  // Complete.
  Bits InitialState();

  bool IsGoal(BitsView state) const { return TestAll(state, task_.goal); }
  bool IsApplicable(ActionId action, BitsView state) const {
    return TestAll(state, task_.actions.conditions[action]);
  }

  // Turns a complete state into its successor, with only basic facts set. Returns the cost.
  double Apply(ActionId action, BitsRef state);
  // Takes a state with only basic facts set.
  void Complete(BitsRef state);

  // About how many memory accesses `Complete` takes.
  size_t completion_effort() const { return negations_.size() + task_.axiom_bodies.value_count(); }

 private:
  struct Negation {
    FactId fact;
    FactId opposite;
    bool ends_stratum;
  };

  void MakeTrue(FactId fact, BitsRef state);
  void FireAxioms(BitsRef state);

  const GroundTask& task_;
  std::vector<Negation> negations_;  // By stratum.
  JaggedArray<uint32_t> axioms_using_;
  std::vector<uint32_t> body_sizes_;
  std::vector<FactId> always_derived_;

  std::vector<EffectId> fired_;
  std::vector<uint32_t> unmet_;
  std::vector<FactId> agenda_;
};

}  // namespace lyceum::planning
