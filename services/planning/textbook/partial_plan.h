// Steps that are ordered only as far as they must be, and the reasons for which each is there.
#pragma once

#include <cstdint>
#include <vector>

#include "services/planning/search/planner.h"

namespace lyceum::planning {

struct PartialPlan {
  using Step = uint8_t;
  static constexpr Step kStart = 0;
  static constexpr Step kFinish = 1;
  static constexpr size_t kMostSteps = 64;

  struct Need {
    FactId fact;
    Step consumer;
  };
  // The fact must hold from its producer on, until its consumer.
  struct Link {
    Step producer;
    Need need;
  };

  bool IsBefore(Step first, Step second) const { return Test({&predecessors[second], 1}, first); }
  bool MayPrecede(Step first, Step second) const {
    return first != second && !IsBefore(second, first);
  }
  // For steps that may have that order.
  void Order(Step first, Step second);
  // It comes between the start and the finish, and its conditions are open.
  Step Add(ActionId action, Facts conditions);

  // For a plan without flaws.
  SearchResult ToResult(const GroundTask& task, Context& context) const;

  std::vector<ActionId> actions = {{}, {}};              // By step, like the next.
  std::vector<Word> predecessors = {0, MaskOf(kStart)};  // The indirect ones too.
  std::vector<Link> links;
  std::vector<Need> open;
};

}  // namespace lyceum::planning
