// Solves the opening book afresh, and prints it as services/games/connect4/book_scores.inc.
#include <fmt/core.h>

#include "services/games/connect4/book.h"
#include "services/games/connect4/score_search.h"

namespace lyceum::games::connect4 {
namespace {

// Only the positions with the most stones are searched; the others take their best move's score.
std::string BookLetters() {
  const std::vector<Stones> positions = OpeningPositions(kBookPlies);
  std::string letters(positions.size(), kLetterOfDraw);
  Context context;
  ScoreSearch search(context);
  for (int plies = kBookPlies; plies >= 0; --plies) {
    for (size_t i = 0; i < positions.size(); ++i) {
      const Stones& stones = positions[i];
      if (std::popcount(stones.taken) != plies) continue;
      int score = plies == kBookPlies ? search.Score(stones).value_or(0) : -kCells;
      for (int column = 0; column < kColumns && plies < kBookPlies; ++column) {
        const size_t next = PlaceAmong(positions, stones.After(stones.Landing(column)));
        score = std::max(score, kLetterOfDraw - letters[next]);
      }
      letters[i] = static_cast<char>(kLetterOfDraw + score);
    }
  }
  return letters;
}

}  // namespace
}  // namespace lyceum::games::connect4

int main() {
  constexpr size_t kLettersPerLine = 96;
  const std::string letters = lyceum::games::connect4::BookLetters();
  fmt::print("// Written by connect4_book.\n");
  for (size_t i = 0; i < letters.size(); i += kLettersPerLine)
    fmt::print("R\"({})\"\n", letters.substr(i, kLettersPerLine));
}
