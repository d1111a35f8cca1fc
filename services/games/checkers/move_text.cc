#include "services/games/checkers/move_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "absl/strings/str_join.h"
#include "services/games/checkers/moves.h"

namespace lyceum::games::checkers {
namespace {

using Route = std::vector<int>;  // The numbers of the squares that a piece stands on in turn.

Route RouteOf(Move move) {
  int at = move.to;
  Route route = {NumberOf(at)};
  for (int jump = 0; jump + 1 < std::popcount(move.taken); ++jump)
    route.push_back(NumberOf(at -= 2 * kDirections[(move.jumps >> (2 * jump)) % 4]));
  route.push_back(NumberOf(move.from));
  std::ranges::reverse(route);
  return route;
}

std::optional<Route> ReadRoute(std::string_view text) {
  constexpr size_t kLongestRoute = 10;
  const auto skip = [&](std::string_view bytes) {
    text.remove_prefix(std::min(text.find_first_not_of(bytes), text.size()));
  };
  Route route;
  while (route.size() < kLongestRoute) {
    skip(" \t");
    int number = 0;
    text.remove_prefix(std::from_chars(text.begin(), text.end(), number).ptr - text.begin());
    if (number < 1 || number > kSquareCount) break;
    route.push_back(number);
    skip(" \t!?");
    if (text.empty() && route.size() > 1) return route;
    if (SeparatorLength(text) == 0) break;
    text.remove_prefix(SeparatorLength(text));
  }
  return std::nullopt;
}

bool IsShortFor(const Route& given, const Route& whole) {
  size_t matched = 1;
  for (size_t i = 1; i + 1 < whole.size() && matched + 1 < given.size(); ++i)
    matched += whole[i] == given[matched] ? 1 : 0;
  return given.front() == whole.front() && given.back() == whole.back() &&
         matched + 1 == given.size();
}

std::string Listed(std::span<const Move> moves) {
  return absl::StrJoin(moves, " or ", [](std::string* out, Move move) { *out += WriteMove(move); });
}

std::string BrokenRule(const State& state, const Route& route, std::span<const Move> legal) {
  const Squares from = Only(BitOf(route.front()));
  if ((state.own & from) == 0) {
    return fmt::format("{} is to move, and has no piece on {}",
                       state.mover == kBlack ? "Black" : "White", route.front());
  }
  for (const Move& move : legal) {
    const Route whole = RouteOf(move);
    const auto [given_rest, whole_rest] = std::ranges::mismatch(route, whole);
    if (given_rest == route.end()) return "a capture must be finished, as in " + WriteMove(move);
    if (whole_rest == whole.end() && (from & state.kings) == 0 &&
        (Only(move.to) & kCrowningRow[state.mover]) != 0) {
      return "crowning ends the move";
    }
  }
  if (Jumpers(state) != 0) return "capturing is compulsory: play " + Listed(legal);
  if ((state.Empty() & Only(BitOf(route.back()))) == 0)
    return fmt::format("square {} is occupied", route.back());
  if ((from & state.kings) == 0 && SeenBy(state.mover, route[1]) < SeenBy(state.mover, route[0]))
    return "a man moves and captures forward only";
  return "a piece moves one square diagonally, unless it jumps an opposing piece";
}

}  // namespace

size_t SeparatorLength(std::string_view text) {
  // The last two are what word processors make of a hyphen and an x.
  for (const std::string_view sign : {"-", "x", "X", ":", "\xE2\x80\x93", "\xC3\x97"}) {
    if (text.starts_with(sign)) return sign.size();
  }
  return 0;
}

absl::StatusOr<Move> ReadMove(const State& state, std::string_view text) {
  const std::optional<Route> route = ReadRoute(text);
  if (!route) return IllegalMove("a move is squares from 1 to 32, like 11-15, 15x22 or 10x17x26");
  Moves legal;
  AddMoves(state, legal);
  std::vector<Move> fitting;
  for (const Move& move : legal) {
    const Route whole = RouteOf(move);
    if (whole == *route) return move;
    if (IsShortFor(*route, whole)) fitting.push_back(move);
  }
  if (fitting.size() == 1) return fitting.front();
  return IllegalMove(fitting.empty() ? BrokenRule(state, *route, legal)
                                     : "several captures fit: write " + Listed(fitting));
}

std::string WriteMove(Move move) {
  return absl::StrJoin(RouteOf(move), move.taken == 0 ? "-" : "x");
}

}  // namespace lyceum::games::checkers
