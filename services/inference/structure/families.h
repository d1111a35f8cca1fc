// The sets of parents that have been scored for each variable. They are found on demand: when a set
// is the best that some order allows, its neighbours with a parent more, fewer or exchanged are
// scored too. So the search pays for counting only where it goes, and forgets nothing good.
#pragma once

#include <algorithm>
#include <vector>

#include "services/inference/fitting/arcs.h"
#include "services/inference/structure/set_scores.h"

namespace lyceum::inference {

struct Family {
  Score score = 0;
  VariableSet parents;
};

struct ArcRules {
  uint32_t max_parents = kMaxLearnedParents;
  std::vector<Arc> required;
  std::vector<Arc> forbidden;
};

class Families {
 public:
  // The network's arcs are the required ones, and are within the limits.
  Families(const Network& network, const ArcRules& rules, SetScores& scores, Context& context);

  size_t size() const { return known_.size(); }
  const VariableSet& Required(uint32_t child) const { return least_[child].parents; }

  // `is_allowed` takes a variable, and accepts the required parents.
  template <typename IsAllowed>
  Family BestKnown(uint32_t child, IsAllowed is_allowed) {
    return FirstAllowed(child, is_allowed).family;
  }

  // The same, after scoring as many more as it takes for no neighbour to be better.
  template <typename IsAllowed>
  Family Best(uint32_t child, IsAllowed is_allowed) {
    while (true) {
      Candidate& best = FirstAllowed(child, is_allowed);
      if (context_.stopped() || std::exchange(best.is_explored, true)) return best.family;
      Explore(child, Family(best.family));
    }
  }

  // Whether an allowed family with this parent is known to score more. It is the quickest test.
  template <typename IsAllowed>
  bool CanBeat(Score score, uint32_t child, uint32_t parent, IsAllowed is_allowed) const {
    for (const Family& family : with_parent_[lists_[parent * size() + child]]) {
      if (family.score <= score) break;
      if (std::ranges::all_of(family.parents, is_allowed)) return true;
    }
    return false;
  }

  static uint64_t FixedBytes(size_t variables) { return variables * variables * 5; }

 private:
  struct Candidate {
    Family family;
    bool is_explored = false;
  };

  template <typename IsAllowed>
  Candidate& FirstAllowed(uint32_t child, IsAllowed is_allowed) {
    const auto first = std::ranges::find_if(known_[child], [&](const Candidate& each) {
      return std::ranges::all_of(each.family.parents, is_allowed);
    });
    context_.ShouldStop(first - known_[child].begin());
    return *first;
  }

  bool IsForbidden(uint32_t child, uint32_t parent) const {
    return is_forbidden_[child * size() + parent];
  }
  void Keep(uint32_t child, const Family& family);
  void KeepIfLegal(uint32_t child, const Family& family);
  Family KeepLargerOnes(uint32_t child, const VariableSet& parents, Score to_beat);
  void Explore(uint32_t child, const Family& family);

  SetScores& scores_;
  Context& context_;
  uint32_t max_parents_;
  std::vector<bool> is_forbidden_;
  std::vector<Family> least_;                  // The required parents alone.
  std::vector<std::vector<Candidate>> known_;  // The best first.
  // The same for each arc. Those that no family has share the first list, which stays empty.
  std::vector<std::vector<Family>> with_parent_ = {{}};
  std::vector<uint32_t> lists_;
  uint64_t bytes_;
};

}  // namespace lyceum::inference
