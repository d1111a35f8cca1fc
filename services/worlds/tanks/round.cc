#include "services/worlds/tanks/round.h"

namespace lyceum::tanks {
namespace {

std::vector<Tank> Scatter(size_t count, Random& random) {
  constexpr double kWidth = 2 * kHalfTank;
  std::vector<Tank> tanks;
  while (tanks.size() < count) {
    const Vector place = {kWidth + (kField.x - 2 * kWidth) * random.Fraction(),
                          kWidth + (kField.y - 2 * kWidth) * random.Fraction()};
    const double heading = 360 * random.Fraction();
    const auto overlaps = [&](const Tank& other) {
      return std::abs(other.place.x - place.x) < kWidth &&
             std::abs(other.place.y - place.y) < kWidth;
    };
    if (std::ranges::none_of(tanks, overlaps)) tanks.push_back({place, heading, heading, heading});
  }
  return tanks;
}

}  // namespace

Round::Round(std::span<const BotEntry* const> drivers, uint64_t seed)
    : random_(seed), field_(Scatter(drivers.size(), random_)), orders_(drivers.size()) {
  for (const BotEntry* driver : drivers) {
    const uint64_t own_seed = random_.Next();
    sequence_.push_back(bots_.size());
    bots_.push_back(driver == nullptr ? nullptr : driver->make(own_seed));
  }
  AskBots();
}

void Round::Tick() {
  std::erase_if(sequence_, [&](size_t side) { return !field_.is_alive(side); });
  random_.Shuffle(sequence_);
  for (const size_t side : sequence_) {
    if (field_.tank(side).energy == 0) orders_[side] = {};
  }
  field_.Tick(orders_, sequence_);
  AskBots();
}

void Round::AskBots() {
  for (size_t side = 0; side < bots_.size(); ++side) {
    if (bots_[side] != nullptr && field_.is_alive(side))
      orders_[side] = bots_[side]->Decide(field_.observation(side));
  }
}

}  // namespace lyceum::tanks
