// A round from a seed: the starting places, the built-in bots, and who moves first in each tick.
#pragma once

#include "services/core/random.h"
#include "services/worlds/tanks/bots.h"
#include "services/worlds/tanks/field.h"

namespace lyceum::tanks {

class Round {
 public:
  // Two to `kMostTanks`. A side without a bot gets its orders from outside.
  Round(std::span<const BotEntry* const> drivers, uint64_t seed);

  const Field& field() const { return field_; }
  // For the next tick. Those of a built-in bot are in place.
  Orders& orders(size_t side) { return orders_[side]; }
  const Orders& orders(size_t side) const { return orders_[side]; }
  void Tick();

 private:
  void AskBots();

  Random random_;
  Field field_;
  std::vector<std::unique_ptr<Bot>> bots_;
  std::vector<Orders> orders_;
  std::vector<size_t> sequence_;
};

// Of one round of a battle, counted from 1. No round depends on another.
inline uint64_t RoundSeed(uint64_t battle_seed, uint32_t round) {
  return Scramble(battle_seed) + round;
}

}  // namespace lyceum::tanks
