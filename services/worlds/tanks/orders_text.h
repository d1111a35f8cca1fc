// Orders as a move in the arena: "speed=8 turn=-5 gun=20 radar=45 fire=3". What is left out is 0.
#pragma once

#include <string>
#include <string_view>

#include "services/core/errors.h"
#include "services/worlds/tanks/rules.h"

namespace lyceum::tanks {

// Each is cut to its range and rounded to hundredths, which keeps a stored game small.
absl::StatusOr<Orders> ReadOrders(std::string_view text);
// Cut and rounded alike.
std::string Spell(const Orders& orders);

}  // namespace lyceum::tanks
