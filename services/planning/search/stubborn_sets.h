// Where actions do not affect each other, only one of their orders needs trying. A strong stubborn
// set holds the first action of some cheapest plan; it is found fact by fact, as by Röger, Helmert,
// Seipp and Sievers (2020).
#pragma once

#include <vector>

#include "services/planning/heuristics/heuristic.h"

namespace lyceum::planning {

class StubbornSets {
 public:
  explicit StubbornSets(const AnalysedTask& task);

  // Removes from a state's applicable actions. It does nothing in a task with conditional effects
  // or derived facts, or once it has turned out to remove few.
  void Prune(BitsView state, std::vector<ActionId>& applicable);

 private:
  // The actions that are related to each fact in one way.
  struct Relation {
    JaggedArray<ActionId> actions;
    Bits is_included;
  };

  void Include(Relation& relation, FactId fact);
  // For facts that must become true: includes all that make one of the false ones so.
  void IncludeEnablers(BitsView state, Facts needed);

  const GroundTask& task_;
  Context& context_;
  bool is_on_;
  Relation makers_;
  Relation breakers_;
  Relation users_;
  Bits is_stubborn_;
  std::vector<ActionId> stubborn_;
  uint64_t calls_ = 0;
  uint64_t offered_ = 0;
  uint64_t removed_ = 0;
};

}  // namespace lyceum::planning
