#include "services/worlds/tanks/field.h"

namespace lyceum::tanks {
namespace {

using enum Event::Kind;

constexpr double kCooling = 0.1;
constexpr double kBulletRadius = 3;
constexpr double kRamDamage = 0.6;
// Unless so much energy is lost within so many ticks, all tanks are drained.
constexpr double kEnergyOfAction = 10;
constexpr int kMostQuietTicks = 450;
constexpr double kDrain = 0.1;

// It gains 1 a tick and sheds 2. To reverse, it accelerates for what is left of the tick.
double NextSpeed(double speed, double wanted) {
  const double sign = wanted < 0 ? -1 : 1;
  const double along = sign * speed;
  const double most = along >= 0 ? along + 1 : std::min(along + 2, 1 + along / 2);
  return sign * std::clamp(std::min(sign * wanted, kTopSpeed), along - 2, most);
}

// How far a hull reaches to either side of a line through its centre, in the units of `Cross`.
double Reach(Vector line) { return kHalfTank * (std::abs(line.x) + std::abs(line.y)); }

bool Touches(const Bullet& bullet, Vector hull) {
  const Vector half = 0.5 * bullet.velocity;
  const Vector gap = hull - (bullet.last_place + half);
  return std::max(std::abs(gap.x) - std::abs(half.x), std::abs(gap.y) - std::abs(half.y)) <=
             kHalfTank &&
         std::abs(Cross(half, gap)) <= Reach(half);
}

// Whether their last steps cross.
bool Meet(const Bullet& a, const Bullet& b) {
  const auto straddles = [](const Bullet& line, const Bullet& other) {
    return Cross(line.velocity, other.last_place - line.place) *
               Cross(line.velocity, other.place - line.place) <=
           0;
  };
  return straddles(a, b) && straddles(b, a) && Cross(a.velocity, b.place - b.last_place) != 0;
}

// Whether a hull at `gap` reaches into the wedge from `left` clockwise to `right`.
bool IsSwept(Vector left, Vector right, Vector gap) {
  const auto is_behind = [](double a, double b, double offset) {
    return std::abs(offset) > kHalfTank && a * offset <= 0 && b * offset <= 0;
  };
  return std::max(Cross(left, gap) - Reach(left), Cross(gap, right) - Reach(right)) <= 0 &&
         !is_behind(left.x, right.x, gap.x) && !is_behind(left.y, right.y, gap.y);
}

void Spend(Tank& tank, double energy) {
  tank.energy -= energy;
  if (tank.energy < 0.01) tank.energy = 0;
}

}  // namespace

Field::Field(std::span<const Tank> tanks, std::bitset<kMostTanks> padded)
    : padded_(padded), alive_((1U << tanks.size()) - 1), survivors_(tanks.size()) {
  for (const Tank& tank : tanks) {
    units_.push_back({{.self = tank, .enemies = alive_}, tank.place, Toward(tank.radar_heading)});
    units_.back().seen.enemies.reset(units_.size() - 1);
  }
}

void Field::Tick(std::span<const Orders> orders, std::span<const size_t> sequence) {
  const std::bitset<kMostTanks> were_alive = alive_;
  std::erase_if(bullets_, [](const Bullet& bullet) { return bullet.has_burst; });
  for (const size_t side : sequence) {
    units_[side].seen.events.clear();
    if (orders[side].fire > 0) Fire(side, orders[side].fire, tank(side).gun_heading);
  }
  for (Bullet& bullet : bullets_) {
    if (!bullet.has_burst) Fly(bullet, sequence);
  }
  const bool drains = quiet_ticks_ > kMostQuietTicks;
  for (const size_t side : sequence) {
    if (!alive_[side]) continue;
    Drive(side, orders[side]);
    if (drains) Drain(side);
  }
  ++tick_;
  ++quiet_ticks_;
  for (const size_t side : sequence) Look(side);
  if (alive_ != were_alive) ScoreDeaths(were_alive & ~alive_);
}

void Field::Fire(size_t side, double power, double heading) {
  Tank& tank = units_[side].seen.self;
  if (!alive_[side] || tank.gun_heat > 0 || tank.energy == 0) return;
  power = std::min(std::clamp(power, kLeastPower, kMostPower), tank.energy);
  Hurt(side, power);
  tank.gun_heat = 1 + power / 5;
  bullets_.push_back(
      {side, power, heading, BulletSpeed(power) * Toward(heading), tank.place, tank.place});
}

void Field::Fly(Bullet& bullet, std::span<const size_t> sequence) {
  bullet.last_place = bullet.place;
  bullet.place = bullet.place + bullet.velocity;
  bullet.has_burst = true;
  const auto [x, y] = bullet.place;
  if (std::min({x, y, kField.x - x, kField.y - y}) <= kBulletRadius)
    return units_[bullet.owner].seen.events.push_back({kMissed});
  for (const size_t side : sequence) {
    if (Touches(bullet, units_[side].hull) && side != bullet.owner && alive_[side])
      return Strike(bullet, side);
  }
  for (Bullet& other : bullets_) {
    const Vector gap = other.place - bullet.place;
    if (Dot(gap, gap) > 40 * 40 || other.owner == bullet.owner || other.has_burst ||
        !Meet(bullet, other))
      continue;
    other.has_burst = true;
    for (const size_t owner : {bullet.owner, other.owner})
      units_[owner].seen.events.push_back({kMissed});
    return;
  }
  bullet.has_burst = false;
}

void Field::Strike(const Bullet& bullet, size_t victim) {
  Unit& owner = units_[bullet.owner];
  const double scored = std::min(BulletDamage(bullet.power), tank(victim).energy);
  Hurt(victim, BulletDamage(bullet.power));
  owner.damage_done[victim] += scored;
  owner.score.bullet_damage += scored;
  if (alive_[bullet.owner]) owner.seen.self.energy += 3 * bullet.power;
  owner.seen.events.push_back({kScored, victim});
  units_[victim].seen.events.push_back({kShot, bullet.owner, Compass(bullet.heading + 180)});
  if (tank(victim).energy > 0) return;
  Destroy(victim);
  owner.score.bullet_bonus += 0.2 * owner.damage_done[victim];
}

void Field::Drive(size_t side, const Orders& orders) {
  Unit& unit = units_[side];
  Tank& tank = unit.seen.self;
  tank.gun_heat = std::max(tank.gun_heat - kCooling, 0.0);
  const double turn = unit.is_jammed ? 0 : AllowedTurn(tank, orders.turn);
  const double gun_turn = turn + std::clamp(orders.gun_turn, -kGunTurn, kGunTurn);
  unit.sweep = gun_turn + std::clamp(orders.radar_turn, -kRadarTurn, kRadarTurn);
  tank.heading = Compass(tank.heading + turn);
  tank.gun_heading = Compass(tank.gun_heading + gun_turn);
  tank.radar_heading = Compass(tank.radar_heading + unit.sweep);
  tank.speed = NextSpeed(tank.speed, orders.speed);
  unit.is_jammed = false;
  if (tank.speed == 0) return;

  const Vector way = tank.speed * Toward(tank.heading);
  tank.place = tank.place + way;
  StopAtWall(side, way);
  unit.hull = tank.place;
  for (size_t other = 0; other < sides() && tank.speed != 0; ++other) {
    const Vector gap = units_[other].hull - unit.hull;
    if (std::max(std::abs(gap.x), std::abs(gap.y)) < 2 * kHalfTank && other != side &&
        alive_[other] && Dot(way, this->tank(other).place - tank.place) > 0)
      Ram(side, other, way);
  }
}

// It backs up along its way to where it touched.
void Field::StopAtWall(size_t side, Vector way) {
  Tank& tank = units_[side].seen.self;
  const Vector excess = tank.place - WithinWalls(tank.place);
  // Rounding must not stop a tank that drives along a wall.
  const auto share = [](double beyond, double step) {
    return std::abs(beyond) > 1e-9 ? beyond / step : 0;
  };
  const double back = std::max(share(excess.x, way.x), share(excess.y, way.y));
  if (back == 0) {
    tank.place = WithinWalls(tank.place);
    return;
  }
  tank.place = WithinWalls(tank.place - back * way);
  if (!padded_[side]) Spend(tank, std::max(std::abs(tank.speed) / 2 - 1, 0.0));
  tank.speed = 0;
  units_[side].seen.events.push_back({kHitWall});
}

void Field::Ram(size_t side, size_t victim, Vector way) {
  Unit& unit = units_[side];
  const double direction = DirectionOf(tank(victim).place - tank(side).place);
  unit.seen.events.push_back({kRammed, victim, direction});
  units_[victim].seen.events.push_back({kWasRammed, side, Compass(direction + 180)});
  unit.is_jammed = true;
  unit.seen.self.place = WithinWalls(tank(side).place - way);
  unit.seen.self.speed = 0;
  Hurt(side, kRamDamage);
  Hurt(victim, kRamDamage);
  unit.damage_done[victim] += kRamDamage;
  unit.score.ram_damage += 2 * kRamDamage;
  if (tank(victim).energy > 0) return;
  Destroy(victim);
  unit.score.ram_bonus += 0.3 * unit.damage_done[victim];
}

void Field::Drain(size_t side) {
  double& energy = units_[side].seen.self.energy;
  if (energy == 0) return Destroy(side);
  energy -= kDrain;
  if (energy < kDrain) energy = 0;
}

void Field::Look(size_t side) {
  Unit& unit = units_[side];
  unit.seen.tick = tick_;
  unit.seen.enemies = alive_;
  unit.seen.enemies[side] = false;
  unit.seen.scans.clear();
  if (!alive_[side]) return;
  Vector left = unit.beam;
  Vector right = unit.beam = Toward(tank(side).radar_heading);
  if (unit.sweep < 0) std::swap(left, right);
  for (size_t other = 0; other < sides(); ++other) {
    if (!unit.seen.enemies[other] || !IsSwept(left, right, units_[other].hull - tank(side).place))
      continue;
    const Tank& enemy = tank(other);
    unit.seen.scans.push_back({other, enemy.place, enemy.heading, enemy.speed, enemy.energy});
  }
}

void Field::Hurt(size_t side, double damage) {
  Spend(units_[side].seen.self, damage);
  NoteAction(damage);
}

void Field::NoteAction(double energy_lost) {
  unnoted_energy_ += energy_lost;
  while (unnoted_energy_ >= kEnergyOfAction) {
    unnoted_energy_ -= kEnergyOfAction;
    quiet_ticks_ = 0;
  }
}

void Field::Destroy(size_t side) {
  alive_[side] = false;
  --survivors_;
  quiet_ticks_ = 0;
}

void Field::ScoreDeaths(std::bitset<kMostTanks> dead) {
  for (size_t side = 0; side < sides(); ++side) {
    Score& score = units_[side].score;
    if (dead[side] && survivors_ < score.places.size()) ++score.places[survivors_];
    if (!alive_[side]) continue;
    score.survival += 50.0 * static_cast<double>(dead.count());
    if (survivors_ > 1) continue;
    score.last_survivor = 10.0 * static_cast<double>(sides() - 1);
    ++score.places[0];
  }
}

}  // namespace lyceum::tanks
