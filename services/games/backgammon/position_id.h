// GNU Backgammon's Position ID: 80 bits in Base64. For the player who is not on roll and then for
// the other, each point and the bar give a 1 for each checker and then a 0.
#pragma once

#include <string>
#include <string_view>

#include "services/core/errors.h"
#include "services/games/backgammon/side.h"

namespace lyceum::games::backgammon {

inline constexpr std::string_view kStartId = "4HPwATDgc/ABMA";

std::string PositionId(const Sides& sides);
absl::StatusOr<Sides> ParsePositionId(std::string_view id);

}  // namespace lyceum::games::backgammon
