// What the built-in bots share: remembering enemies, steering and aiming.
#pragma once

#include <array>

#include "services/worlds/tanks/rules.h"

namespace lyceum::tanks {

struct Sighting : Scan {
  int tick = -1;         // Below zero if it was never seen.
  double turn_rate = 0;  // Since the sighting before.
};

class Sightings {
 public:
  void Update(const Observation& seen);
  // Null if it is gone or was never seen.
  const Sighting* Of(size_t side) const { return known_[side] ? &latest_[side] : nullptr; }
  const Sighting* NearestTo(Vector place) const;
  // Grows as a place gets nearer to the enemies.
  double CrowdingAt(Vector place) const;

 private:
  std::array<Sighting, kMostTanks> latest_;
  std::bitset<kMostTanks> known_;
};

// Sets the speed and the turn, in reverse if that is the shorter turn.
void Steer(const Tank& self, double direction, Orders& orders);
// Lowers the speed so that it can stop short of the walls.
void BrakeForWalls(const Tank& self, Orders& orders);

// Turns the gun, after the body's turn is set. Fires if it already points at a tank at `place`.
void Shoot(const Tank& self, Vector place, double power, Orders& orders);
// Where a bullet fired now would meet a target that keeps its speed and its rate of turning.
Vector Intercept(const Observation& seen, const Sighting& target, double power);
// Keeps the radar on a target that it has just seen, after the other turns are set. Else spins it.
void Watch(const Observation& seen, const Sighting* target, Orders& orders);

}  // namespace lyceum::tanks
