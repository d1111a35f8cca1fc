// The board as the player on roll sees it, with that player's home at the bottom right.
#include <fmt/core.h>

#include "services/games/backgammon/backgammon.h"
#include "services/games/backgammon/notation.h"

namespace lyceum::games {
namespace {

using backgammon::kBar;
using backgammon::kOff;

// Twelve points, then the bar and the tray of the player whose home is in that row.
std::vector<Cell> Row(const Backgammon::State& state, bool is_top) {
  const auto cell = [&](const std::string& name, int side, int place) {
    const int count = state.sides[side].on[place];
    return Cell{name, count == 0 ? "" : Backgammon::PlayerNames()[side ^ state.on_roll], count};
  };
  std::vector<Cell> row;
  for (int column = 0; column < 12; ++column) {
    const int point = is_top ? 13 + column : 12 - column;
    const bool is_ours = state.sides[0].on[point] > 0;
    row.push_back(cell(std::to_string(point), is_ours ? 0 : 1,
                       is_ours ? point : backgammon::Opposite(point)));
  }
  row.push_back(cell("bar", is_top ? 1 : 0, kBar));
  row.push_back(cell("off", is_top ? 1 : 0, kOff));
  return row;
}

std::string Line(const std::vector<Cell>& row, const auto& spell) {
  std::string line;
  for (size_t i = 0; i < row.size(); ++i)
    line += fmt::format("{:>4}{}", spell(row[i]), i % 6 == 5 ? " |" : "");
  return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

// The last place in a stack shows the count, if there are more checkers than places.
std::string Layer(const std::vector<Cell>& row, int height, int top) {
  return Line(row, [&](const Cell& cell) {
    if (height == top && cell.count > top) return std::to_string(cell.count);
    return cell.count >= height ? cell.piece : std::string(height == 1 ? "." : "");
  });
}

}  // namespace

Board Backgammon::Draw(const State& state) {
  constexpr int kStack = 5;
  const auto name = [](const Cell& cell) { return cell.name; };
  Board board{.rows = {Row(state, true), Row(state, false)}};
  board.text = Line(board.rows[0], name);
  for (int height = 1; height <= kStack; ++height)
    board.text += Layer(board.rows[0], height, kStack);
  board.text += '\n';
  for (int height = kStack; height >= 1; --height)
    board.text += Layer(board.rows[1], height, kStack);
  board.text += Line(board.rows[1], name);
  if (IsOver(state)) return board;
  board.text += fmt::format("{} to {}; pips {} to {}\n", PlayerNames()[state.on_roll],
                            ToMove(state) == kChance ? "roll" : "play " + DiceText(state.dice),
                            state.sides[0].pips, state.sides[1].pips);
  return board;
}

}  // namespace lyceum::games
