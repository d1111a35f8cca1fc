// Robocode's figures, and what passes between a tank's driver and the field. Time is in ticks.
#pragma once

#include <algorithm>
#include <bitset>
#include <vector>

#include "services/core/fixed_list.h"
#include "services/worlds/tanks/geometry.h"

namespace lyceum::tanks {

inline constexpr size_t kMostTanks = 10;
inline constexpr int kMostTicks = 10'000;  // Ours: a round that lasts so long has no last survivor.
inline constexpr Vector kField = {800, 600};  // The radar's range of 1,200 covers all of it.
inline constexpr double kHalfTank = 18;
inline constexpr double kTopSpeed = 8;
inline constexpr double kBodyTurn = 10;
inline constexpr double kGunTurn = 20;
inline constexpr double kRadarTurn = 45;
inline constexpr double kLeastPower = 0.1;
inline constexpr double kMostPower = 3;

inline double BodyTurn(double speed) { return kBodyTurn - 0.75 * std::abs(speed); }
inline double BulletSpeed(double power) { return 20 - 3 * power; }
inline double BulletDamage(double power) { return 4 * power + 2 * std::max(power - 1, 0.0); }

// The nearest place that is at least `margin` from every wall.
inline Vector WithinWalls(Vector place, double margin = kHalfTank) {
  return {std::clamp(place.x, margin, kField.x - margin),
          std::clamp(place.y, margin, kField.y - margin)};
}

struct Tank {
  Vector place;
  double heading = 0;
  double gun_heading = 0;
  double radar_heading = 0;
  double speed = 0;     // Below zero in reverse.
  double energy = 100;  // Without any, a round ignores its orders.
  double gun_heat = 3;
};

// For one tick. Each is finite, and is cut to what the rules allow. The body carries the gun, and
// the gun the radar.
struct Orders {
  double speed = 0;  // To speed up or brake toward.
  double turn = 0;
  double gun_turn = 0;
  double radar_turn = 0;
  double fire = 0;  // The power, if above zero. The shot leaves before anything turns.
};

// The turn that the body makes of the one that was ordered, if nothing holds it.
inline double AllowedTurn(const Tank& tank, double turn) {
  return std::clamp(turn, -BodyTurn(tank.speed), BodyTurn(tank.speed));
}

// An enemy that the radar swept over.
struct Scan {
  size_t side = 0;
  Vector place;
  double heading = 0;
  double speed = 0;
  double energy = 0;
};

struct Event {
  // Numbered as in the API.
  enum class Kind : uint8_t { kShot = 1, kScored, kMissed, kHitWall, kRammed, kWasRammed };

  Kind kind;
  size_t other = 0;      // Unless it missed or hit a wall.
  double direction = 0;  // Where a bullet that hit it came from, or where the other tank is.
};

// All that a driver knows after a tick, whether it is built in or remote.
struct Observation {
  int tick = 0;
  Tank self;
  std::bitset<kMostTanks> enemies;  // Those that are left.
  FixedList<Scan, kMostTanks> scans;
  std::vector<Event> events;
};

}  // namespace lyceum::tanks
