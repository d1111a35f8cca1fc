// Games in which both sides throw at once, round after round.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "services/core/errors.h"

namespace lyceum::games::prediction {

using Throw = uint8_t;
inline constexpr size_t kMostKinds = 16;
inline constexpr size_t kLongestMatch = 100'000;

// A weight for each throw. All are zero for no opinion.
using Weights = std::array<double, kMostKinds>;

class ThrowGame {
 public:
  static absl::StatusOr<ThrowGame> Named(std::string_view name, bool is_adjacent = false);

  size_t kinds() const { return names_.size(); }
  // For the predictor: 1, 0 or -1.
  int Payoff(Throw own, Throw theirs) const;
  // Thinking one step further leads round a cycle of this length.
  int cycle() const { return is_grid() ? 1 : static_cast<int>(kinds()); }
  // The way from one throw to another, which is itself a throw.
  Throw Step(Throw from, Throw to) const;
  bool MayFollow(Throw last, Throw next) const;

  absl::StatusOr<std::vector<Throw>> Parse(std::string_view text, bool checks_steps = true) const;
  std::string Spell(std::span<const Throw> throws) const;

 private:
  ThrowGame(std::vector<std::string> names, bool is_adjacent)
      : names_(std::move(names)), is_adjacent_(is_adjacent) {}
  bool is_grid() const { return kinds() == kMostKinds; }

  std::vector<std::string> names_;
  bool is_adjacent_;
};

}  // namespace lyceum::games::prediction
