// The exact score of every position with few stones. benchmarks/games/connect4/connect4_book.cc
// writes book_scores.inc: a character for each of `OpeningPositions(kBookPlies)`.
#pragma once

#include <vector>

#include "services/games/connect4/bitboard.h"

namespace lyceum::games::connect4 {

inline constexpr int kBookPlies = 4;
inline constexpr char kLetterOfDraw = 'O';

// Those with up to so many stones, at most six, without their mirror images. In order of their
// `SymmetricKey`.
std::vector<Stones> OpeningPositions(int plies);

// Where a position or its mirror image is among those.
size_t PlaceAmong(const std::vector<Stones>& positions, const Stones& stones);

// For the player to move. There must be at most kBookPlies stones.
int BookScore(const Stones& stones);

}  // namespace lyceum::games::connect4
