#include "services/worlds/operations/tanks.h"

namespace lyceum::worlds {
namespace {

using Kind = tanks::Event::Kind;

float Short(double number) { return static_cast<float>(number); }

void SetPlace(tanks::Vector place, auto& message) {
  message.set_x(Short(place.x));
  message.set_y(Short(place.y));
}

void Describe(const tanks::Field& field, size_t side, v1::Tank& message) {
  const tanks::Tank& tank = field.tank(side);
  message.set_side(side);
  SetPlace(tank.place, message);
  message.set_heading(Short(tank.heading));
  message.set_gun_heading(Short(tank.gun_heading));
  message.set_radar_heading(Short(tank.radar_heading));
  message.set_speed(Short(tank.speed));
  message.set_energy(Short(tank.energy));
  message.set_gun_heat(Short(tank.gun_heat));
  message.set_sweep(Short(field.sweep(side)));
}

void Describe(const tanks::Event& event, v1::TankObservation::Event& message) {
  message.set_kind(static_cast<v1::TankObservation::Event::Kind>(event.kind));
  if (event.kind == Kind::kMissed || event.kind == Kind::kHitWall) return;
  message.set_enemy(event.other);
  if (event.kind != Kind::kScored) message.set_direction(Short(event.direction));
}

}  // namespace

v1::TankFrame FrameOf(const tanks::Field& field) {
  v1::TankFrame frame;
  frame.set_tick(field.tick());
  for (size_t side = 0; side < field.sides(); ++side) {
    if (field.is_alive(side)) Describe(field, side, *frame.add_tanks());
  }
  for (const tanks::Bullet& bullet : field.bullets()) {
    v1::TankFrame::Bullet& message = *frame.add_bullets();
    message.set_side(bullet.owner);
    SetPlace(bullet.place, message);
    message.set_power(Short(bullet.power));
    message.set_burst(bullet.has_burst);
  }
  return frame;
}

v1::TankObservation ObservationOf(const tanks::Field& field, size_t side) {
  const tanks::Observation& seen = field.observation(side);
  v1::TankObservation observation;
  observation.set_tick(seen.tick);
  Describe(field, side, *observation.mutable_tank());
  for (size_t other = 0; other < field.sides(); ++other) {
    if (seen.enemies[other]) observation.add_enemies(other);
  }
  for (const tanks::Scan& scan : seen.scans) {
    v1::TankObservation::Scan& message = *observation.add_scans();
    message.set_side(scan.side);
    SetPlace(scan.place, message);
    message.set_direction(Short(DirectionOf(scan.place - seen.self.place)));
    message.set_distance(Short(Length(scan.place - seen.self.place)));
    message.set_heading(Short(scan.heading));
    message.set_speed(Short(scan.speed));
    message.set_energy(Short(scan.energy));
  }
  for (const tanks::Event& event : seen.events) Describe(event, *observation.add_events());
  return observation;
}

}  // namespace lyceum::worlds
