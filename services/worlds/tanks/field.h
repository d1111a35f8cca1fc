// One round of tanks under Robocode's physics and scoring. Nothing in it is random.
#pragma once

#include <span>
#include <vector>

#include "services/worlds/tanks/rules.h"
#include "services/worlds/tanks/score.h"

namespace lyceum::tanks {

struct Bullet {
  size_t owner;
  double power;
  double heading;
  Vector velocity;
  Vector place;
  Vector last_place;
  bool has_burst = false;  // On a tank, a wall or a bullet. It is gone after the next tick.
};

class Field {
 public:
  // Two to `kMostTanks`, apart and within the walls. Robocode spares its basic robots the damage
  // from walls; those are `padded`.
  explicit Field(std::span<const Tank> tanks, std::bitset<kMostTanks> padded = {});

  // With orders by side. The tanks move one after another, in `sequence`, which has all survivors.
  void Tick(std::span<const Orders> orders, std::span<const size_t> sequence);
  // What an order to fire does at the start of a tick, if the gun is cold.
  void Fire(size_t side, double power, double heading);

  size_t sides() const { return units_.size(); }
  int tick() const { return tick_; }
  bool is_over() const { return survivors_ < 2 || tick_ == kMostTicks; }
  bool is_alive(size_t side) const { return alive_[side]; }
  const Observation& observation(size_t side) const { return units_[side].seen; }
  const Tank& tank(size_t side) const { return units_[side].seen.self; }
  // How far the radar turned in the last tick.
  double sweep(size_t side) const { return units_[side].sweep; }
  const Score& score(size_t side) const { return units_[side].score; }
  std::span<const Bullet> bullets() const { return bullets_; }

 private:
  struct Unit {
    Observation seen;
    // The centre of the square that can be hit. As in Robocode, it stays at the point of a
    // collision from which the tank bounced back, until the tank next moves.
    Vector hull;
    Vector beam;  // The radar's direction.
    double sweep = 0;
    bool is_jammed = false;  // It ran into a tank in the last tick, and so cannot turn.
    std::array<double, kMostTanks> damage_done = {};
    Score score;
  };

  void Fly(Bullet& bullet, std::span<const size_t> sequence);
  void Strike(const Bullet& bullet, size_t victim);
  void Drive(size_t side, const Orders& orders);
  void StopAtWall(size_t side, Vector way);
  void Ram(size_t side, size_t victim, Vector way);
  void Drain(size_t side);
  void Look(size_t side);
  void Hurt(size_t side, double damage);
  void NoteAction(double energy_lost);
  void Destroy(size_t side);
  void ScoreDeaths(std::bitset<kMostTanks> dead);

  std::vector<Unit> units_;
  std::vector<Bullet> bullets_;
  std::bitset<kMostTanks> padded_;
  std::bitset<kMostTanks> alive_;
  size_t survivors_;
  int tick_ = 0;
  int quiet_ticks_ = 0;
  double unnoted_energy_ = 0;
};

}  // namespace lyceum::tanks
