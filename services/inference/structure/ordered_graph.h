// An order of the variables, in which each has the best parents that are known among those before
// it. Moving one variable may add, drop and reverse many arcs at once, and never makes a cycle.
#pragma once

#include <span>
#include <vector>

#include "services/core/random.h"
#include "services/inference/structure/families.h"

namespace lyceum::inference {

class OrderedGraph {
 public:
  // The order has each required parent before its child. `families` must outlive it.
  OrderedGraph(std::span<const VariableId> order, Families& families);

  Score score() const { return score_; }
  size_t size() const { return order_.size(); }
  const VariableSet& Parents(uint32_t child) const { return chosen_[child].parents; }
  std::vector<uint32_t> Neighbours(uint32_t variable) const;

  // Moves the variable to where the score is highest, and draws among ties.
  void Reinsert(uint32_t variable, Random& random);
  // Puts the later of two variables, with its ancestors between them, just before the earlier one,
  // whatever that costs. It does nothing if a required arc is in the way.
  void Exchange(uint32_t a, uint32_t b);

  // The ends of the arcs that have changed since the last call.
  std::vector<uint32_t> TakeTouched() { return std::exchange(touched_, {}); }

 private:
  // The family that a variable would have if the moving one were on its other side.
  struct Alternative {
    uint32_t child;
    Family family;
  };

  // Among the other variables: at `place`, so many of them are before it.
  struct Range {
    uint32_t first;
    uint32_t last;
  };

  uint32_t PlaceWithout(uint32_t moving, uint32_t other) const {
    return places_[other] - (places_[other] > places_[moving] ? 1 : 0);
  }
  Range LegalPlaces(uint32_t moving) const;
  std::vector<Alternative> AlternativesTo(uint32_t moving, Range range);
  void Move(uint32_t moving, uint32_t place);
  void Choose(uint32_t child, const Family& family);
  void Refresh(uint32_t child);

  Families* families_;
  std::vector<uint32_t> order_;
  std::vector<uint32_t> places_;
  std::vector<Family> chosen_;
  std::vector<uint32_t> touched_;
  Score score_ = 0;
};

}  // namespace lyceum::inference
