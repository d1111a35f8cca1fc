// The 28 tiles of a double-six set, numbered from the heaviest down.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lyceum::games::dominoes {

inline constexpr int kTiles = 28;
inline constexpr int kNumbers = 7;
inline constexpr int kSeats = 4;
inline constexpr int kHandSize = 7;

using Tile = int;
using Tiles = uint32_t;  // A bit for each tile.
inline constexpr Tiles kAllTiles = (1U << kTiles) - 1;
inline constexpr Tile kDoubleSix = 0;

// Two numbers in some order.
struct Ends {
  uint8_t first;
  uint8_t second;

  Ends Reversed() const { return {second, first}; }
  bool operator==(const Ends&) const = default;
};

// The higher number comes first.
inline constexpr std::array<Ends, kTiles> kEnds = [] {
  std::array<Ends, kTiles> ends{};
  size_t next = 0;
  for (int pips = 12; pips >= 0; --pips) {
    for (int high = 6; 2 * high >= pips; --high) {
      if (high <= pips)
        ends[next++] = {static_cast<uint8_t>(high), static_cast<uint8_t>(pips - high)};
    }
  }
  return ends;
}();

// The tiles that show each number.
inline constexpr std::array<Tiles, kNumbers> kSuits = [] {
  std::array<Tiles, kNumbers> suits{};
  for (Tile tile = 0; tile < kTiles; ++tile) {
    suits[kEnds[tile].first] |= 1U << tile;
    suits[kEnds[tile].second] |= 1U << tile;
  }
  return suits;
}();

constexpr Tiles Only(Tile tile) { return 1U << tile; }
// A double is the tile of its suit that no other suit has.
constexpr Tile TileOf(Ends ends) {
  Tiles tiles = kSuits[ends.first] & kSuits[ends.second];
  for (int other = 0; ends.first == ends.second && other < kNumbers; ++other) {
    if (other != ends.first) tiles &= ~kSuits[other];
  }
  return std::countr_zero(tiles);
}

constexpr void ForEachTile(Tiles tiles, const auto& visit) {
  for (; tiles != 0; tiles &= tiles - 1) visit(static_cast<Tile>(std::countr_zero(tiles)));
}

constexpr int PipsOf(Tiles tiles) {
  int pips = 0;
  ForEachTile(tiles, [&](Tile tile) { pips += kEnds[tile].first + kEnds[tile].second; });
  return pips;
}

inline std::string TextOf(Ends ends) {
  return {static_cast<char>('0' + ends.first), '-', static_cast<char>('0' + ends.second)};
}

// "6-4", "6|4", "6:4" or "64", in brackets or not.
inline std::optional<Ends> ParseEnds(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const auto is_number = [](char sign) { return sign >= '0' && sign <= '6'; };
  const bool is_pair = text.size() == 2 || (text.size() == 3 && text.find_first_of("-|:") == 1);
  if (!is_pair || !is_number(text.front()) || !is_number(text.back())) return std::nullopt;
  return Ends{static_cast<uint8_t>(text.front() - '0'), static_cast<uint8_t>(text.back() - '0')};
}

}  // namespace lyceum::games::dominoes
