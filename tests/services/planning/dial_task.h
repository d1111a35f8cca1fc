// Random STRIPS tasks in which actions turn a few dials, with a plain model of what they mean.
// Unlike `RandomTask`, they have mutexes, and actions that can be taken together.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <random>

#include "tests/services/planning/fixtures.h"

namespace lyceum::planning {

class DialTask {
 public:
  explicit DialTask(uint32_t seed) : random_(seed), goal_(Draw(2)) {
    for (Action& action : actions_) {
      action = {.needs = Draw(4), .cost = static_cast<int>(random_() % 5)};
      action.leaves = action.needs;
      const size_t turned = random_() % kDials;
      action.needs[turned] = static_cast<int>(random_() % kPositions);
      action.leaves[turned] =
          (action.needs[turned] + 1 + static_cast<int>(random_() % 2)) % kPositions;
      for (int& position : action.leaves) {
        if (position != kAny && random_() % 5 == 0) position = (position + 1) % kPositions;
      }
    }
  }

  test::TaskText Text() const {
    std::string domain = "(:constants d0 d1 d2 d3 p0 p1 p2) (:predicates (at ?d ?p))";
    for (size_t i = 0; i < actions_.size(); ++i) {
      const auto& [needs, leaves, cost] = actions_[i];
      domain += fmt::format(
          "(:action a{} :precondition (and {}) :effect (and {} {} (increase (total-cost) {})))\n",
          i, Spell(needs, "(at d{} p{})"), Spell(needs, "(not (at d{} p{}))"),
          Spell(leaves, "(at d{} p{})"), cost);
    }
    return Sections(domain,
                    fmt::format("(:init {}) (:goal (and {})) (:metric minimize (total-cost))",
                                Spell({}, "(at d{} p{})"), Spell(goal_, "(at d{} p{})")));
  }

  std::optional<int> CheapestCost() const { return Least(false); }
  std::optional<int> FewestTimeSteps() const { return Least(true); }

 private:
  static constexpr int kDials = 4;
  static constexpr int kPositions = 3;
  static constexpr int kAny = -1;
  using Dials = std::array<int, kDials>;

  struct Action {
    Dials needs;
    Dials leaves;
    int cost;
  };

  Dials Draw(uint32_t one_in) {
    Dials dials;
    for (int& position : dials)
      position = random_() % one_in == 0 ? static_cast<int>(random_() % kPositions) : kAny;
    return dials;
  }

  static std::string Spell(const Dials& dials, const char* form) {
    std::string text;
    for (int dial = 0; dial < kDials; ++dial)
      text += dials[dial] == kAny ? "" : fmt::format(fmt::runtime(form), dial, dials[dial]);
    return text;
  }

  static bool Matches(const Dials& wanted, const Dials& state) {
    return std::ranges::equal(wanted, state, [](int a, int b) { return a == kAny || a == b; });
  }

  static bool Disturbs(const Action& one, const Action& other) {
    for (int dial = 0; dial < kDials; ++dial) {
      if (one.needs[dial] != one.leaves[dial] && other.needs[dial] != kAny) return true;
    }
    return false;
  }

  // Visits the result of each action from `first` on, and perhaps of each set of independent ones.
  void ForEachResult(const Dials& state, size_t first, std::vector<const Action*> taken,
                     bool together, const std::function<void(const Dials&, int)>& visit) const {
    for (size_t i = first; i < actions_.size(); ++i) {
      const Action& action = actions_[i];
      if (!Matches(action.needs, state) || std::ranges::any_of(taken, [&](const Action* other) {
            return Disturbs(action, *other) || Disturbs(*other, action);
          }))
        continue;
      Dials next = state;
      std::ranges::transform(action.leaves, state, next.begin(),
                             [](int left, int old) { return left == kAny ? old : left; });
      visit(next, together ? 1 : action.cost);
      taken.push_back(&action);
      if (together) ForEachResult(next, i + 1, taken, true, visit);
      taken.pop_back();
    }
  }

  std::optional<int> Least(bool counts_time_steps) const {
    std::multimap<int, Dials> open = {{0, {}}};
    std::map<Dials, int> closed;
    while (!open.empty()) {
      const auto node = open.extract(open.begin());
      if (Matches(goal_, node.mapped())) return node.key();
      if (!closed.emplace(node.mapped(), node.key()).second) continue;
      ForEachResult(node.mapped(), 0, {}, counts_time_steps,
                    [&](const Dials& next, int cost) { open.emplace(node.key() + cost, next); });
    }
    return std::nullopt;
  }

  std::mt19937 random_;
  Dials goal_;
  std::array<Action, 22> actions_{};
};

}  // namespace lyceum::planning
