#include "services/worlds/tanks/tactics.h"

namespace lyceum::tanks {

void Sightings::Update(const Observation& seen) {
  for (const Scan& scan : seen.scans) {
    Sighting& last = latest_[scan.side];
    const double turned = last.tick < 0 ? 0 : TurnBetween(last.heading, scan.heading);
    last = {scan, seen.tick, turned / (seen.tick - last.tick)};
    known_[scan.side] = true;
  }
  known_ &= seen.enemies;
}

const Sighting* Sightings::NearestTo(Vector place) const {
  const Sighting* nearest = nullptr;
  double least = Dot(kField, kField);
  for (size_t side = 0; (known_ >> side).any(); ++side) {
    const Vector gap = latest_[side].place - place;
    if (!known_[side] || Dot(gap, gap) >= least) continue;
    nearest = &latest_[side];
    least = Dot(gap, gap);
  }
  return nearest;
}

double Sightings::CrowdingAt(Vector place) const {
  double crowding = 0;
  for (size_t side = 0; (known_ >> side).any(); ++side) {
    const Vector gap = latest_[side].place - place;
    if (known_[side]) crowding += 1 / (1 + Dot(gap, gap));
  }
  return crowding;
}

void Steer(const Tank& self, double direction, Orders& orders) {
  orders.turn = TurnBetween(self.heading, direction);
  const bool reverses = std::abs(orders.turn) > 90;
  if (reverses) orders.turn = TurnBetween(180, orders.turn);
  orders.speed = reverses ? -kTopSpeed : kTopSpeed;
}

void BrakeForWalls(const Tank& self, Orders& orders) {
  constexpr double kBrakingTicks = 3;
  const auto is_free = [](Vector place, double margin) {
    const Vector excess = place - WithinWalls(place, margin);
    return Dot(excess, excess) == 0;
  };
  if (is_free(self.place, kHalfTank + kBrakingTicks * kTopSpeed)) return;
  if (!is_free(self.place + kBrakingTicks * orders.speed * Toward(self.heading), kHalfTank))
    orders.speed = std::clamp(orders.speed, -2.0, 2.0);
}

void Shoot(const Tank& self, Vector place, double power, Orders& orders) {
  const Vector gap = place - self.place;
  const double error = TurnBetween(self.gun_heading, DirectionOf(gap));
  orders.gun_turn = error - AllowedTurn(self, orders.turn);
  constexpr double kDegreesInRadian = 57.3;
  if (self.gun_heat == 0 && std::abs(error) * Length(gap) < kDegreesInRadian * kHalfTank)
    orders.fire = power;
}

Vector Intercept(const Observation& seen, const Sighting& target, double power) {
  const Vector bend = Toward(target.turn_rate);
  Vector step = target.speed * Toward(target.heading);
  Vector place = target.place;
  for (int flight = target.tick - seen.tick;; ++flight) {
    const Vector gap = place - seen.self.place;
    const double flown = std::max(flight, 0) * BulletSpeed(power);
    if (flown * flown >= Dot(gap, gap)) return place;
    step = bend.y * step + bend.x * Vector{step.y, -step.x};
    place = WithinWalls(place + step);
  }
}

void Watch(const Observation& seen, const Sighting* target, Orders& orders) {
  orders.radar_turn = kRadarTurn;
  if (target == nullptr || target->tick < seen.tick) return;
  const Tank& self = seen.self;
  const double carried =
      AllowedTurn(self, orders.turn) + std::clamp(orders.gun_turn, -kGunTurn, kGunTurn);
  // It swings as far beyond the target as it is short of it now.
  orders.radar_turn =
      2 * TurnBetween(self.radar_heading, DirectionOf(target->place - self.place)) - carried;
}

}  // namespace lyceum::tanks
