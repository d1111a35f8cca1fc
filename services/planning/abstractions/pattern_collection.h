// The projections that have proved useful so far. They are chosen as by Seipp (2019): each round
// goes through the patterns with fresh costs, and keeps those that still see a distance in what the
// round's earlier ones have left over.
#pragma once

#include <vector>

#include "services/planning/abstractions/projection.h"

namespace lyceum::planning {

class PatternCollection {
 public:
  struct Member {
    Projection projection;
    Distances distances;  // Under the full costs.
    double appetite;      // How much cost it takes to keep those.
  };

  PatternCollection(AnalysedTask& task, Variables& variables);

  // Goes on with the round in hand, for about this effort.
  void Grow(uint64_t effort);
  const std::vector<Member>& members() const { return members_; }
  // The sum of the projections' sizes.
  size_t size() const { return size_; }

 private:
  void StartRound();
  void Consider(Pattern pattern);

  AnalysedTask& task_;
  Variables& variables_;
  SystematicPatterns patterns_;
  std::vector<Member> members_;
  size_t size_ = 0;
  std::vector<bool> is_settled_;  // By pattern: kept, or of no use under any costs.
  size_t next_ = 0;
  std::vector<Units> remaining_;
  uint64_t round_effort_ = 0;
  uint64_t spent_in_round_ = 0;
  bool has_grown_in_round_ = true;
  bool is_complete_ = false;
};

}  // namespace lyceum::planning
