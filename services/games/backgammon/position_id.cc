#include "services/games/backgammon/position_id.h"

#include <fmt/core.h>

#include "absl/strings/escaping.h"
#include "services/core/text.h"
#include "services/games/game.h"

namespace lyceum::games::backgammon {
namespace {

constexpr size_t kBytes = 10;

bool IsShutOut(const Side& side, const Side& other) {
  return side.on[kBar] > 0 && (other.made() & kHome) == kHome;
}

absl::Status CheckPosition(const Sides& sides) {
  if (const Points shared = sides[0].occupied & AllOpposite(sides[1].occupied)) {
    return IllegalPosition(fmt::format("both players have checkers on point {}", Highest(shared)));
  }
  if (sides[0].has_finished() && sides[1].has_finished())
    return IllegalPosition("only one player can have borne off every checker");
  if (IsShutOut(sides[0], sides[1]) && IsShutOut(sides[1], sides[0]))
    return IllegalPosition("both players are on the bar against a closed board");
  return absl::OkStatus();
}

}  // namespace

std::string PositionId(const Sides& sides) {
  std::string bytes(kBytes, '\0');
  size_t bit = 0;
  for (const Side& side : {sides[1], sides[0]}) {
    for (int point = 1; point <= kBar; ++point, ++bit) {
      for (const size_t end = bit + side.on[point]; bit < end; ++bit)
        bytes[bit / 8] = static_cast<char>(bytes[bit / 8] | 1 << bit % 8);
    }
  }
  return absl::Base64Escape(bytes).substr(0, kStartId.size());
}

absl::StatusOr<Sides> ParsePositionId(std::string_view id) {
  std::string bytes;
  if (id.size() != kStartId.size() || !absl::Base64Unescape(std::string(id), &bytes) ||
      bytes.size() != kBytes) {
    return IllegalPosition(fmt::format("a Position ID is 14 Base64 characters such as {}, not '{}'",
                                       kStartId, Abbreviate(id, 30)));
  }
  Sides sides;
  int place = 0;
  for (size_t bit = 0; bit < 8 * kBytes; ++bit) {
    if ((bytes[bit / 8] >> bit % 8 & 1) == 0) {
      ++place;
      continue;
    }
    if (place >= 2 * kBar) return IllegalPosition("the Position ID has checkers beyond the bar");
    Side& side = sides[place < kBar ? 1 : 0];
    if (side.on[kOff] == 0) return IllegalPosition("a player has at most 15 checkers");
    side.Shift(kOff, place % kBar + 1);
  }
  LYCEUM_RETURN_IF_ERROR(CheckPosition(sides));
  return sides;
}

}  // namespace lyceum::games::backgammon
