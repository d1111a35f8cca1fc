// Rolls such as "31", and plays such as "bar/22* 13/11(2) 6/off", as the mover counts the points.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "services/core/errors.h"
#include "services/games/backgammon/plays.h"

namespace lyceum::games::backgammon {

std::string DiceText(Dice dice);
// In either order, and with or without a separator.
std::optional<Dice> ParseDice(std::string_view text);

// A step for each die, from the back forwards; "pass" if there is none.
std::string PlayText(Sides sides, Play play);
// The legal play that leads where the text does. A checker's steps may be chained, as "24/18*/13"
// or "24/13", and stars may be left out.
absl::StatusOr<Play> ParsePlay(const Sides& sides, Dice dice, std::string_view text);

}  // namespace lyceum::games::backgammon
