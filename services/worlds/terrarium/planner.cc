#include "services/worlds/terrarium/planner.h"

#include <fmt/core.h>

#include "services/search/paths/searches.h"

namespace lyceum::terrarium {
namespace {

using search::State;

State StateOf(Offset at) { return {static_cast<uint64_t>(at.x), static_cast<uint64_t>(at.y)}; }
Offset OffsetOf(const State& state) {
  return {static_cast<int>(state[0]), static_cast<int>(state[1])};
}

class Surroundings final : public search::Space {
 public:
  explicit Surroundings(const Sight& sight) : sight_(sight) {
    for (int y = -Sight::kRange; y <= Sight::kRange; ++y) {
      for (int x = -Sight::kRange; x <= Sight::kRange; ++x) {
        if (sight[{x, y}] == kPlant) plants_.push_back(StateOf({x, y}));
        if (sight[{x, y}] == kCarnivore) carnivores_.push_back({x, y});
      }
    }
  }

  bool has_food() const { return !plants_.empty(); }

  State Start() const override { return StateOf({}); }
  bool IsGoal(const State& state) const override { return sight_[OffsetOf(state)] == kPlant; }
  std::vector<State> Goals() const override { return plants_; }

  void Successors(const State& state, std::vector<search::Edge>& edges) const override {
    for (Move move = 0; move < kStay; ++move) {
      const State to = StateOf(OffsetOf(state) + kSteps[move]);
      if (const std::optional<double> cost = StepCost(state, to)) edges.push_back({to, *cost});
    }
  }

  std::optional<double> StepCost(const State& /*from*/, const State& to) const override {
    constexpr double kDanger = 20;
    const Offset at = OffsetOf(to);
    if (at.length() > Sight::kRange || !IsOpenToHerbivores(sight_[at])) return std::nullopt;
    const auto is_beside = [&](Offset carnivore) { return (carnivore - at).length() == 1; };
    return std::ranges::any_of(carnivores_, is_beside) ? kDanger : 1;
  }

  double Estimate(const State& state) const override {
    int nearest = 2 * Sight::kRange;
    for (const State& plant : plants_)
      nearest = std::min(nearest, (OffsetOf(plant) - OffsetOf(state)).length());
    return nearest;
  }

  std::string Name(const State& state) const override {
    return fmt::format("{},{}", OffsetOf(state).x, OffsetOf(state).y);
  }
  search::Wording Spell(std::span<const State> /*path*/) const override { return {}; }

 private:
  Sight sight_;
  std::vector<State> plants_;
  std::vector<Offset> carnivores_;
};

}  // namespace

Move PlanRoute(const Sight& sight, Move heading, Random& random) {
  if (const Surroundings surroundings(sight); surroundings.has_food()) {
    thread_local Context unlimited;  // The range of sight bounds the search.
    const search::Found found = search::SearchFrontier(surroundings, {}, unlimited);
    if (found.has_path()) return Toward(OffsetOf(found.path[1]));
  }
  return Wander(sight, heading, random, IsOpenToHerbivores);
}

}  // namespace lyceum::terrarium
