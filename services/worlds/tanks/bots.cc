#include "services/worlds/tanks/bots.h"

#include "services/core/random.h"
#include "services/worlds/tanks/tactics.h"

namespace lyceum::tanks {
namespace {

bool HasBumped(const Observation& seen) {
  return std::ranges::any_of(seen.events, [](const Event& event) {
    return event.kind == Event::Kind::kHitWall || event.kind == Event::Kind::kRammed;
  });
}

// The least crowded of a few random places within `reach`, counting the way there too.
Vector Refuge(const Sightings& enemies, Vector from, double reach, double margin, Random& random) {
  Vector best = from;
  double least = 1e9;
  for (int tries = 0; tries < 12; ++tries) {
    const Vector place = WithinWalls(from + reach * Toward(360 * random.Fraction()), margin);
    const double crowding = enemies.CrowdingAt(place) + enemies.CrowdingAt(0.5 * (from + place));
    if (crowding >= least || Length(place - from) < reach / 2) continue;
    best = place;
    least = crowding;
  }
  return best;
}

class Beginner final : public Bot {
 public:
  explicit Beginner(uint64_t /*seed*/) {}

  Orders Decide(const Observation& seen) override {
    const int phase = seen.tick / 18 % 4;
    const double fire = seen.scans.empty() ? 0 : 1;
    if (phase % 2 == 1) return {.gun_turn = kGunTurn, .fire = fire};
    return {.speed = phase == 0 ? kTopSpeed : -kTopSpeed, .turn = 1, .fire = fire};
  }
};

class Rammer final : public Bot {
 public:
  explicit Rammer(uint64_t /*seed*/) {}

  Orders Decide(const Observation& seen) override {
    enemies_.Update(seen);
    if (!seen.scans.empty()) prey_ = seen.scans[0].side;
    const Sighting* const prey = enemies_.Of(prey_);
    Orders orders;
    if (prey != nullptr) {
      orders.turn = TurnBetween(seen.self.heading, DirectionOf(prey->place - seen.self.place));
      orders.speed = std::abs(orders.turn) < 45 ? kTopSpeed : 0;
      Shoot(seen.self, prey->place, kMostPower, orders);
    }
    Watch(seen, prey, orders);
    return orders;
  }

 private:
  Sightings enemies_;
  size_t prey_ = 0;
};

class Stalker final : public Bot {
 public:
  explicit Stalker(uint64_t /*seed*/) {}

  Orders Decide(const Observation& seen) override {
    constexpr double kRange = 150;
    enemies_.Update(seen);
    if (target_ == nullptr || !seen.enemies[target_->side])
      target_ = enemies_.NearestTo(seen.self.place);
    Orders orders;
    if (target_ != nullptr) {
      const Vector gap = target_->place - seen.self.place;
      orders.turn = TurnBetween(seen.self.heading, DirectionOf(gap));
      orders.speed = (Length(gap) - kRange) / 4;
      Shoot(seen.self, target_->place, 2, orders);
    }
    Watch(seen, target_, orders);
    return orders;
  }

 private:
  Sightings enemies_;
  const Sighting* target_ = nullptr;
};

class Wanderer final : public Bot {
 public:
  explicit Wanderer(uint64_t seed) : random_(seed) {}

  Orders Decide(const Observation& seen) override {
    const Tank& self = seen.self;
    enemies_.Update(seen);
    if (seen.tick >= rethink_at_ || HasBumped(seen) || Length(goal_ - self.place) < 30) {
      goal_ = Refuge(enemies_, self.place, /*reach=*/250, /*margin=*/80, random_);
      rethink_at_ = seen.tick + 10 + static_cast<int>(random_.Below(20));
    }
    Orders orders{.radar_turn = kRadarTurn};
    Steer(self, DirectionOf(goal_ - self.place), orders);
    BrakeForWalls(self, orders);
    // Only at one that is too near to miss, or has run out of energy.
    const Sighting* const nearest = enemies_.NearestTo(self.place);
    if (nearest != nullptr && (nearest->energy == 0 || Length(nearest->place - self.place) < 160))
      Shoot(self, nearest->place, std::min(kMostPower, self.energy / 4), orders);
    return orders;
  }

 private:
  Random random_;
  Sightings enemies_;
  Vector goal_;
  int rethink_at_ = 0;
};

class Evader final : public Bot {
 public:
  explicit Evader(uint64_t seed) : random_(seed) {}

  Orders Decide(const Observation& seen) override {
    const Tank& self = seen.self;
    enemies_.Update(seen);
    Orders orders;
    Weave(seen, orders);
    const Sighting* const target = enemies_.NearestTo(self.place);
    if (target != nullptr && self.energy >= 1) {
      const double range = Length(target->place - self.place);
      const double power =
          std::min({900 / range, kMostPower, self.energy / 8, target->energy / 4 + kLeastPower});
      // Leading a target is costly, and matters only just before a shot.
      const bool leads = self.gun_heat < 0.25;
      Shoot(self, leads ? Intercept(seen, *target, power) : target->place, power, orders);
    }
    // While the gun cools it looks around, unless no other enemy is left.
    Watch(seen, self.gun_heat > 0.6 && seen.enemies.count() > 1 ? nullptr : target, orders);
    return orders;
  }

 private:
  // It chases a point that runs along a figure of eight, across the nearest enemy's line of fire.
  // Each lobe has a new size, and a centre farther from the enemies.
  void Weave(const Observation& seen, Orders& orders) {
    const Tank& self = seen.self;
    if (seen.tick == 0 || HasBumped(seen) || phase_ >= 180) {
      centre_ = Refuge(enemies_, seen.tick == 0 ? self.place : centre_, /*reach=*/120,
                       /*margin=*/110, random_);
      const Sighting* const nearest = enemies_.NearestTo(centre_);
      const double across = nearest == nullptr ? 0 : DirectionOf(nearest->place - centre_) + 90;
      const Vector axis = (90 + 90 * random_.Fraction()) * Toward(across);
      lobe_ = Dot(axis, lobe_) > 0 ? -1 * axis : axis;
      phase_ = 0;
    }
    phase_ += 400 / Length(lobe_);
    const Vector wave = Toward(phase_);
    const Vector goal = centre_ + wave.x * lobe_ + wave.x * wave.y * Vector{lobe_.y, -lobe_.x};
    Steer(self, DirectionOf(WithinWalls(goal, 2 * kHalfTank) - self.place), orders);
    BrakeForWalls(self, orders);
  }

  Random random_;
  Sightings enemies_;
  Vector centre_;
  Vector lobe_;
  double phase_ = 0;
};

template <typename Driver>
std::unique_ptr<Bot> Make(uint64_t seed) {
  return std::make_unique<Driver>(seed);
}

}  // namespace

const std::vector<BotEntry>& Bots() {
  static const std::vector<BotEntry> bots = {
      {{"beginner", "Drives back and forth, spins its gun, and fires at what passes"},
       Make<Beginner>},
      {{"stalker", "Follows a single target until one of them is destroyed"}, Make<Stalker>},
      {{"rammer", "Charges and fires at whatever it scans"}, Make<Rammer>},
      {{"wanderer", "Keeps away from the others, rarely shoots, and outlasts them"},
       Make<Wanderer>},
      {{"evader", "Weaves irregular figures of eight, leads its target, and scales power by range"},
       Make<Evader>}};
  return bots;
}

}  // namespace lyceum::tanks
