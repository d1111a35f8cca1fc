// One hand of partnership dominoes, of which some tiles may be unknown.
#pragma once

#include <utility>

#include "services/core/fixed_list.h"
#include "services/games/dominoes/tiles.h"

namespace lyceum::games::dominoes {

using Seat = int;  // In the order of play. Even and odd seats are the two teams.
constexpr Seat SeatAfter(Seat seat, int steps = 1) { return (seat + steps) % kSeats; }
inline constexpr std::array<const char*, kSeats> kSeatNames = {"south", "east", "north", "west"};

// A tile, with the number that goes against the line first; or a pass.
struct Turn {
  static constexpr uint8_t kNoTile = UINT8_MAX;

  static Turn Of(Ends ends) { return {static_cast<uint8_t>(TileOf(ends)), ends}; }
  bool is_pass() const { return tile == kNoTile; }
  bool operator==(const Turn&) const = default;

  uint8_t tile;
  Ends ends;
};
inline constexpr Turn kPass = {Turn::kNoTile, {0, 0}};
using Turns = FixedList<Turn, kTiles + 1>;

struct Hand {
  std::array<Tiles, kSeats> held{};  // As far as is known.
  Tiles played = 0;
  std::array<uint8_t, kSeats> unknown = {kHandSize, kHandSize, kHandSize, kHandSize};
  std::array<uint8_t, kSeats> passed_on{};  // A bit for each number.
  Ends open{};                              // The line's left and right end.
  uint8_t mover = 0;

  Tiles Unseen() const { return kAllTiles & ~(played | held[0] | held[1] | held[2] | held[3]); }
  int CountOf(Seat seat) const { return std::popcount(held[seat]) + unknown[seat]; }
  bool IsOut(Seat seat) const { return held[seat] == 0 && unknown[seat] == 0; }
  // The tiles that could be played, whoever has them.
  Tiles Fitting() const {
    return played == 0 ? kAllTiles : (kSuits[open.first] | kSuits[open.second]) & ~played;
  }
  // Since every tile is dealt, all can see that a hand is blocked.
  bool IsFinished() const { return Fitting() == 0 || IsOut(SeatAfter(mover, kSeats - 1)); }

  // The tiles that a seat's passes rule out.
  Tiles RuledOut(Seat seat) const {
    Tiles tiles = 0;
    for (int number = 0; number < kNumbers; ++number)
      tiles |= (passed_on[seat] >> number & 1) != 0 ? kSuits[number] : 0;
    return tiles;
  }

  // The ways to play these tiles, heaviest first. The two ends are one choice if they are equal.
  void ListPlays(Tiles tiles, Turns& turns) const {
    ForEachTile(tiles & Fitting(), [&](Tile tile) {
      const auto add = [&](Ends ends) { turns.push_back({static_cast<uint8_t>(tile), ends}); };
      const Ends ends = kEnds[tile];
      if (played == 0 || IsOpen(ends.first)) add(ends);
      if (played != 0 && ends.first != ends.second && IsOpen(ends.second)) add(ends.Reversed());
    });
  }
  bool IsOpen(int number) const { return open.first == number || open.second == number; }

  void Play(Turn turn) {
    if (turn.is_pass()) {
      passed_on[mover] |= 1 << open.first | 1 << open.second;
    } else {
      if ((held[mover] & Only(turn.tile)) == 0) --unknown[mover];
      held[mover] &= ~Only(turn.tile);
      if (played == 0) {
        open = turn.ends;
      } else {
        (open.second == turn.ends.first ? open.second : open.first) = turn.ends.second;
      }
      played |= Only(turn.tile);
    }
    mover = static_cast<uint8_t>(SeatAfter(mover));
  }

  void Reveal(Seat seat, Tile tile) {
    held[seat] |= Only(tile);
    --unknown[seat];
  }
  void Hide(Seat seat, Tiles but = 0) {
    unknown[seat] = static_cast<uint8_t>(CountOf(seat) - std::popcount(held[seat] & but));
    held[seat] &= but;
  }

  int PipsOfTeam(int team) const { return PipsOf(held[team] | held[team + 2]); }
  // What each team scores for a finished hand in which all tiles are known.
  std::array<int, 2> Points() const {
    const std::array pips = {PipsOfTeam(0), PipsOfTeam(1)};
    const Seat last = SeatAfter(mover, kSeats - 1);
    if (!IsOut(last) && pips[0] == pips[1]) return {0, 0};
    const int winner = IsOut(last) ? last % 2 : (pips[0] < pips[1] ? 0 : 1);
    return winner == 0 ? std::array{pips[1], 0} : std::array{0, pips[0]};
  }
};

// The turns of a hand so far, packed so that a search copies little.
class History {
 public:
  void Add(Turn turn) {
    if (!turn.is_pass()) {
      plays_[count_++] = static_cast<uint8_t>(turn.ends.first << 3 | turn.ends.second);
    } else {
      plays_[count_ - 1] += 1 << 6;  // At most three passes follow a play.
    }
  }

  // Calls `visit(table, turn)` for each turn, with all that everyone could see before it.
  void Replay(Seat leader, const auto& visit) const {
    Hand table{.mover = static_cast<uint8_t>(leader)};
    const auto take = [&](Turn turn) {
      visit(std::as_const(table), turn);
      table.Play(turn);
    };
    for (size_t i = 0; i < count_; ++i) {
      take(Turn::Of(
          {static_cast<uint8_t>(plays_[i] >> 3 & 7), static_cast<uint8_t>(plays_[i] & 7)}));
      for (int pass = plays_[i] >> 6; pass > 0; --pass) take(kPass);
    }
  }

 private:
  std::array<uint8_t, kTiles> plays_{};
  uint8_t count_ = 0;
};

}  // namespace lyceum::games::dominoes
