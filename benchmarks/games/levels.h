#pragma once

#include <fmt/core.h>

#include <cstdio>

#include "services/games/match.h"
#include "tests/support/scratch.h"

namespace lyceum::games {

// Plays each level from `first_level` up against the one below. The games depend on the seed alone.
inline void PrintLevelLadder(const GameEntry& game, const Position& start, int pairs,
                             int first_level = 2, uint64_t seed = 1) {
  for (int level = first_level; level <= std::ssize(game.levels); ++level) {
    Context context;
    const std::array contestants = {Contestant{{.level = level}}, Contestant{{.level = level - 1}}};
    const MatchResult result =
        test::Must(PlayMatch(game, start, contestants, pairs, seed, context));
    fmt::print("level {:2} against {}: +{} ={} -{}, score {:.1f}% ({:.1f}% to {:.1f}%)\n", level,
               level - 1, result.wins, result.draws, result.losses, 100 * result.score,
               100 * result.lowest, 100 * result.highest);
    std::fflush(stdout);
  }
}

}  // namespace lyceum::games
