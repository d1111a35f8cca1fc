#pragma once

#include <array>
#include <cstdint>

namespace lyceum::tanks {

// A row of the results table, for one round or several.
struct Score {
  double survival = 0;
  double last_survivor = 0;
  double bullet_damage = 0;
  double bullet_bonus = 0;
  double ram_damage = 0;
  double ram_bonus = 0;
  std::array<uint32_t, 3> places = {};  // Firsts, seconds and thirds.

  double total() const {
    return survival + last_survivor + bullet_damage + bullet_bonus + ram_damage + ram_bonus;
  }

  void Add(const Score& other) {
    survival += other.survival;
    last_survivor += other.last_survivor;
    bullet_damage += other.bullet_damage;
    bullet_bonus += other.bullet_bonus;
    ram_damage += other.ram_damage;
    ram_bonus += other.ram_bonus;
    for (size_t i = 0; i < places.size(); ++i) places[i] += other.places[i];
  }
};

}  // namespace lyceum::tanks
