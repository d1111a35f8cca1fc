// What the 36 rolls can do: hit blots, and get past a blockade.
#pragma once

#include "services/games/backgammon/side.h"

namespace lyceum::games::backgammon {

struct Shots {
  int rolls = 0;    // Of 36, those that can hit.
  int setback = 0;  // The pips that the costliest hit takes from the victim, summed over them.
};

// At the given points, as the shooter counts. It overlooks the duty to play both dice.
Shots CountShots(const Side& shooter, Points open, Points targets);

// Of 36 rolls, those with which a checker on `point` cannot move by both dice.
int BlockedRolls(int point, Points open);
// The most of those on any point from the bar to the 18.
int MostBlockedRolls(Points open);

}  // namespace lyceum::games::backgammon
