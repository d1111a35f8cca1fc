#include "services/games/pacman/notation.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "services/core/text.h"
#include "services/core/words.h"
#include "services/games/game.h"

namespace lyceum::games::pacman {
namespace {

// Far enough inside the score's type that no game can leave it.
constexpr int kLargestScore = 1'000'000'000;

bool ParseNumber(absl::string_view text, int lowest, int highest, auto& number) {
  int parsed = 0;
  if (!absl::SimpleAtoi(text, &parsed) || parsed < lowest || parsed > highest) return false;
  number = static_cast<std::remove_reference_t<decltype(number)>>(parsed);
  return true;
}

std::optional<Spot> ParseSpot(absl::string_view x, absl::string_view y) {
  const auto parse = [](absl::string_view text, int16_t& halves) {
    const bool has_half = absl::ConsumeSuffix(&text, ".5");
    if (!ParseNumber(text, 0, kMaxSide, halves)) return false;
    halves = static_cast<int16_t>(2 * halves + (has_half ? 1 : 0));
    return true;
  };
  Spot spot{};
  return parse(x, spot.x) && parse(y, spot.y) ? std::optional(spot) : std::nullopt;
}

CellId CellAt(const Maze& maze, Spot spot) {
  return spot.x % 2 == 0 && spot.y % 2 == 0 ? maze.At(spot.x / 2, spot.y / 2) : kWall;
}

absl::Status AddGhost(absl::string_view text, Layout& layout, std::vector<Ghost>& ghosts) {
  std::vector<absl::string_view> parts = absl::StrSplit(text, absl::MaxSplits(',', 5));
  parts.resize(6);
  const std::optional<Spot> spot = ParseSpot(parts[0], parts[1]);
  const std::optional<Direction> heading = ParseDirection(std::string(parts[2]));
  const std::optional<Spot> start = ParseSpot(parts[4], parts[5]);
  Ghost ghost;
  if (!spot || !heading || !start || !ParseNumber(parts[3], 0, kScaredMoves, ghost.scared_moves)) {
    return IllegalPosition(
        "a ghost is x, y, heading, scared moves left (0 to 40), and the x and y of its start");
  }
  ghost.heading = *heading;
  ghost.is_between = (spot->x + spot->y) % 2 != 0;
  ghost.cell = CellAt(layout.maze, spot->Toward(*heading, ghost.is_between ? -1 : 0));
  layout.ghost_starts.push_back(CellAt(layout.maze, *start));
  if (ghost.cell == kWall || layout.ghost_starts.back() == kWall ||
      (ghost.is_between &&
       (ghost.scared_moves == 0 || layout.maze.Next(ghost.cell, *heading) == kWall))) {
    return IllegalPosition(
        "a ghost starts on an open cell, and is on one or, if scared, heading from one to the "
        "next");
  }
  ghosts.push_back(ghost);
  return absl::OkStatus();
}

absl::Status ReadField(absl::string_view field, Scene& scene, std::vector<Ghost>& ghosts) {
  State& state = scene.state;
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(field, absl::MaxSplits('=', 1));
  const auto& [name, value] = parts;
  if (name == "ghost") return AddGhost(value, scene.layout, ghosts);
  state.is_caught = state.is_caught || field == "caught";
  if (field == "caught" ||
      (name == "score" && ParseNumber(value, -kLargestScore, kLargestScore, state.score)) ||
      (name == "turn" && ParseNumber(value, 0, kMaxGhosts, state.turn))) {
    return absl::OkStatus();
  }
  return IllegalPosition(
      fmt::format("after a ';' comes score=N, turn=N, ghost=... or caught, not '{}'",
                  Abbreviate(std::string(field), 40)));
}

}  // namespace

absl::StatusOr<Scene> ReadScene(std::string_view text, std::optional<size_t> ghost_limit) {
  if (text.find('%') == std::string_view::npos) {
    LYCEUM_ASSIGN_OR_RETURN(text, NamedLayout(text));
  }
  const size_t grid_end = std::min(text.find(';', text.rfind('%')), text.size());
  LYCEUM_ASSIGN_OR_RETURN(Scene scene, ReadGrid(text.substr(0, grid_end)));
  if (grid_end == text.size() && scene.state.food_left == 0)
    return IllegalPosition("a layout needs some food ('.')");
  std::vector<CellId>& starts = scene.layout.ghost_starts;
  std::vector<Ghost> ghosts(starts.size());
  std::ranges::transform(starts, ghosts.begin(), [](CellId start) { return Ghost{start}; });
  const std::string fields(text.substr(grid_end));
  for (const absl::string_view field : absl::StrSplit(fields, ';', absl::SkipWhitespace())) {
    LYCEUM_RETURN_IF_ERROR(ReadField(absl::StripAsciiWhitespace(field), scene, ghosts));
  }
  starts.resize(std::min(starts.size(), ghost_limit.value_or(SIZE_MAX)));
  if (starts.size() > kMaxGhosts) {
    return IllegalPosition(
        fmt::format("at most {} ghosts can play; the option 'ghosts' leaves some out", kMaxGhosts));
  }
  if (scene.state.turn > starts.size())
    return IllegalPosition(
        fmt::format("there is no ghost {} whose turn it could be", scene.state.turn));
  std::copy_n(ghosts.begin(), starts.size(), scene.state.ghosts.begin());
  return scene;
}

std::string WriteScene(const Layout& layout, const State& state) {
  std::string text = absl::StrJoin(GridOf(layout, state), "/");
  std::ranges::replace(text, ' ', '_');
  text += fmt::format(";score={};turn={}", state.score, state.turn);
  for (size_t i = 0; i < layout.ghost_starts.size(); ++i) {
    const Ghost& ghost = state.ghosts[i];
    const Spot spot = layout.SpotOf(ghost);
    const Spot start = layout.maze.SpotOf(layout.ghost_starts[i]);
    text +=
        fmt::format(";ghost={},{},{},{},{},{}", spot.x / 2.0, spot.y / 2.0,
                    kDirectionNames[ghost.heading], ghost.scared_moves, start.x / 2, start.y / 2);
  }
  return state.is_caught ? text + ";caught" : text;
}

std::optional<Direction> ParseDirection(std::string_view text) {
  for (const Direction direction : {kNorth, kSouth, kEast, kWest, kStop}) {
    const std::string_view name =
        kDirectionNames[direction].substr(0, text.size() == 1 ? 1 : SIZE_MAX);
    if (EqualsIgnoringCase(text, name)) return direction;
  }
  return std::nullopt;
}

}  // namespace lyceum::games::pacman
