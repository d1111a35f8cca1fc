#include "services/games/checkers/moves.h"

#include <gmock/gmock.h>

#include <map>

#include "services/core/random.h"
#include "services/games/checkers/fen.h"
#include "services/games/checkers/move_text.h"

namespace lyceum::games::checkers {
namespace {

// The rules again, on rows and columns.
class PlainBoard {
 public:
  void Put(int number, char piece) {
    const int row = (number - 1) / 4;
    pieces_[{row, 2 * ((number - 1) % 4) + 1 - row % 2}] = piece;
  }

  // Each move with the position after it.
  std::map<std::string, std::string> MovesOf(char colour) const {
    std::map<std::string, std::string> steps;
    std::map<std::string, std::string> captures;
    for (const auto& [from, piece] : pieces_) {
      if (std::tolower(piece) != colour) continue;
      Jump(from, Name(from), captures);
      for (const Place& to : Around(from, 1))
        steps[Name(from) + "-" + Name(to)] = Moved(from, to).Fen(colour == 'b' ? 'W' : 'B');
    }
    return captures.empty() ? steps : captures;
  }

  std::string Fen(char mover) const {
    std::map<int, std::string> lists;
    for (const auto& [place, piece] : pieces_) {
      std::string& list = lists[std::tolower(piece)];
      list += std::string(list.empty() ? "" : ",") + (piece < 'a' ? "K" : "") + Name(place);
    }
    return std::string(1, mover) + ":W" + lists['w'] + ":B" + lists['b'];
  }

 private:
  using Place = std::pair<int, int>;

  static std::string Name(Place place) {
    return std::to_string(4 * place.first + place.second / 2 + 1);
  }

  std::vector<Place> Around(Place from, int distance) const {
    std::vector<Place> places;
    for (const int down : {-distance, distance}) {
      if (pieces_.at(from) == (down > 0 ? 'w' : 'b')) continue;
      for (const int across : {-distance, distance}) {
        const Place to{from.first + down, from.second + across};
        if (std::min(to.first, to.second) >= 0 && std::max(to.first, to.second) < 8 &&
            !pieces_.contains(to)) {
          places.push_back(to);
        }
      }
    }
    return places;
  }

  PlainBoard Moved(Place from, Place to) const {
    PlainBoard next = *this;
    const char piece = pieces_.at(from);
    next.pieces_.erase(from);
    next.pieces_[to] = to.first % 7 == 0 ? static_cast<char>(std::toupper(piece)) : piece;
    return next;
  }

  bool Jump(Place from, const std::string& text, std::map<std::string, std::string>& found) const {
    const int colour = std::tolower(pieces_.at(from));
    bool has_jumped = false;
    for (const Place& to : Around(from, 2)) {
      const Place over{(from.first + to.first) / 2, (from.second + to.second) / 2};
      if (!pieces_.contains(over) || std::tolower(pieces_.at(over)) == colour) continue;
      has_jumped = true;
      PlainBoard next = Moved(from, to);
      next.pieces_.erase(over);
      const bool is_crowned = next.pieces_[to] != pieces_.at(from);
      if (is_crowned || !next.Jump(to, text + "x" + Name(to), found))
        found[text + "x" + Name(to)] = next.Fen(colour == 'b' ? 'W' : 'B');
    }
    return has_jumped;
  }

  std::map<Place, char> pieces_;
};

TEST(CheckersMoves, AgreeWithAPlainBoardInRandomPositions) {
  Random random(1);
  for (int round = 0; round < 3000; ++round) {
    PlainBoard plain;
    for (size_t left = 2 + random.Below(22); left > 0; --left) {
      const int number = 1 + static_cast<int>(random.Below(32));
      plain.Put(number, "bwBW"[random.Below(4) | (number < 5 || number > 28 ? 2 : 0)]);
    }
    const absl::StatusOr<State> state = ReadFen(plain.Fen("BW"[round % 2]));
    if (!state.ok()) continue;
    Moves moves;
    AddMoves(*state, moves);
    std::map<std::string, std::string> found;
    for (const Move& move : moves) found[WriteMove(move)] = WriteFen(After(*state, move));
    ASSERT_EQ(found, plain.MovesOf("bw"[round % 2])) << WriteFen(*state);
    ASSERT_EQ(moves.size(), found.size());
    ASSERT_EQ(CountMoves(*state), found.size());
    ASSERT_EQ(CanMove(*state), !found.empty());
  }
}

Squares NextSubset(Squares subset, Squares all) { return (subset - all) & all; }

// Turning the board maps these two lattices to the other two.
TEST(CheckersMoves, NoPositionOverfillsTheList) {
  const Squares victims = SquaresOf(kBlack, {6, 7, 8, 14, 15, 16, 22, 23, 24});
  size_t most = 0;
  for (const Squares lattice : {SquaresOf(kBlack, {1, 3, 10, 12, 17, 19, 26, 28}),
                                SquaresOf(kBlack, {2, 4, 9, 11, 18, 20, 25, 27})}) {
    for (Squares own = NextSubset(0, lattice); own != 0; own = NextSubset(own, lattice)) {
      for (Squares other = NextSubset(0, victims); other != 0; other = NextSubset(other, victims))
        most = std::max(most, CountMoves({.own = own, .other = other, .kings = own}));
    }
  }
  EXPECT_GE(most, 16);
  EXPECT_LE(4 * most, kMostMoves);
}

}  // namespace
}  // namespace lyceum::games::checkers
