#include "services/games/pacman/pacman.h"

#include <fmt/core.h>

#include "services/core/random.h"
#include "services/games/pacman/notation.h"

namespace lyceum::games {
namespace {

// In the order of GhostKind.
constexpr std::array<std::string_view, 3> kKindNames = {"random", "directional", "adversarial"};
constexpr OptionSpec kKind{"ghost-kind", "how the ghosts choose their moves", 0,
                           kKindNames.size() - 1, kKindNames};
constexpr OptionSpec kGhosts{"ghosts", "at most this many of the layout's ghosts play",
                             pacman::kMaxGhosts, pacman::kMaxGhosts};

}  // namespace

Description Pacman::Describe() {
  return {"pacman",
          "Pacman by Berkeley's rules. A position is a layout's name (courtyard, burrow or "
          "citadel), the text of a .lay file, or a game in progress as a reply gives it. A move is "
          "North, South, East, West or Stop.",
          {kGhosts, kKind}};
}

std::span<const Level> Pacman::Levels() {
  static constexpr std::array<Level, 5> kLevels = {
      {{300, 0.9}, {300, 0.6}, {300, 0.3}, {1000, 0.12}, {10'000, 0}}};
  return kLevels;
}

absl::StatusOr<Opened<Pacman, Pacman::State>> Pacman::Open(const Setup& setup) {
  std::optional<size_t> ghost_limit;
  if (setup.options.Has(kGhosts)) ghost_limit = setup.options.Get(kGhosts);
  LYCEUM_ASSIGN_OR_RETURN(pacman::Scene scene, pacman::ReadScene(setup.position, ghost_limit));
  const auto kind = static_cast<GhostKind>(setup.options.Get(kKind));
  return Opened<Pacman, State>{Pacman(std::move(scene.layout), kind), scene.state};
}

std::vector<std::string> Pacman::PlayerNames() const {
  std::vector<std::string> names = {"pacman"};
  while (names.size() <= ghost_count_) names.push_back(fmt::format("ghost{}", names.size()));
  return names;
}

// Nothing limits how long Pacman may wander, so the score has no floor but its type's.
ValueBounds Pacman::Bounds(const State& state) const {
  auto meals = static_cast<double>(state.capsules_left * ghost_count_);
  for (const pacman::Ghost& ghost : layout_.GhostsOf(state))
    meals += ghost.scared_moves > 0 ? 1 : 0;
  return {INT32_MIN, state.score + pacman::kFoodPoints * state.food_left + pacman::kWinPoints +
                         pacman::kGhostPoints * meals};
}

void Pacman::FavourDirectMoves(const State& state, const Moves& moves,
                               std::span<double> out) const {
  constexpr double kDirectShare = 0.8;
  const pacman::Ghost& ghost = state.ghosts[state.turn - 1];
  const bool flees = ghost.scared_moves > 0;
  std::array<int, pacman::kCompass.size()> costs;
  costs.fill(INT32_MAX);
  for (size_t i = 0; i < moves.size(); ++i) {
    const int halves = HalvesBetween(layout_.SpotOf(ghost).Toward(moves[i], flees ? 1 : 2),
                                     layout_.maze.SpotOf(state.pacman));
    costs[i] = flees ? -halves : halves;
  }
  const int least = std::ranges::min(costs);
  const double share = kDirectShare / static_cast<double>(std::ranges::count(costs, least));
  for (size_t i = 0; i < moves.size(); ++i)
    out[i] = (1 - kDirectShare) * out[i] + (costs[i] == least ? share : 0);
}

uint64_t Pacman::Hash(const State& state) const {
  uint64_t hash = 0;
  const auto mix = [&](auto... numbers) {
    ((hash = Scramble(hash + static_cast<uint64_t>(numbers) + 1)), ...);
  };
  mix(state.score, state.pacman, state.turn, state.is_caught);
  for (const Word word : state.pellets) mix(word);
  for (const pacman::Ghost& ghost : layout_.GhostsOf(state))
    mix(ghost.cell, ghost.heading, ghost.is_between, ghost.scared_moves);
  return hash;
}

std::string Pacman::PositionText(const State& state) const { return WriteScene(layout_, state); }

std::string Pacman::MoveText(const State& /*state*/, Move move) {
  return std::string(pacman::kDirectionNames[move]);
}

absl::StatusOr<Pacman::Move> Pacman::ParseMove(const State& state, std::string_view text) const {
  const std::optional<Move> move = pacman::ParseDirection(text);
  if (!move) return IllegalMove("a move is North, South, East, West or Stop");
  if ((Choices(state) >> *move & 1) != 0) return *move;
  if (state.turn == 0) return IllegalMove("a wall is in Pacman's way");
  const pacman::Ghost& ghost = state.ghosts[state.turn - 1];
  const char* rule = "reverses only in a dead end";
  if (layout_.maze.Next(ghost.cell, *move) == pacman::kWall) rule = "cannot go through a wall";
  if (ghost.is_between) rule = "is between cells, where it can only go straight on";
  if (*move == pacman::kStop) rule = "never stops";
  return IllegalMove(fmt::format("ghost {} is to move, and {}", state.turn, rule));
}

Board Pacman::Draw(const State& state) const {
  static const std::map<char, std::string> pieces = {
      {'%', "wall"},   {'.', "food"},  {'o', "capsule"},     {' ', ""},
      {'P', "pacman"}, {'G', "ghost"}, {'S', "scared-ghost"}};
  std::vector<std::string> rows = GridOf(layout_, state);
  for (const pacman::Ghost& ghost : layout_.GhostsOf(state)) {
    const pacman::Spot spot = layout_.maze.SpotOf(layout_.NearestCell(ghost));
    char& mark = rows[rows.size() - 1 - spot.y / 2][spot.x / 2];
    if (mark != 'G') mark = ghost.scared_moves > 0 ? 'S' : 'G';
  }
  Board board;
  for (const std::string& row : rows) {
    std::vector<Cell>& cells = board.rows.emplace_back();
    for (const char mark : row) cells.push_back({"", pieces.at(mark), mark == ' ' ? 0 : 1});
    board.text += row + '\n';
  }
  board.text += fmt::format("score {}\n", state.score);
  return board;
}

}  // namespace lyceum::games
