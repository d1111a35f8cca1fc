// The built-in drivers. Each lasts one round, and knows only its observations.
#pragma once

#include <memory>
#include <vector>

#include "services/core/options.h"
#include "services/worlds/tanks/rules.h"

namespace lyceum::tanks {

class Bot {
 public:
  virtual ~Bot() = default;
  // Once a tick.
  virtual Orders Decide(const Observation& seen) = 0;
};

struct BotEntry {
  Description description;
  std::unique_ptr<Bot> (*make)(uint64_t seed);
};

// By their scores in a melee, the lowest first. That is also the order of their levels.
const std::vector<BotEntry>& Bots();

}  // namespace lyceum::tanks
