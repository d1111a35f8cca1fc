#include "services/games/tictactoe/tictactoe.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "services/core/random.h"

namespace lyceum::games {
namespace {

constexpr OptionSpec kColumns{"m", "columns; by default the position's, or 3", 3,
                              TicTacToe::kMaxSide};
constexpr OptionSpec kRows{"n", "rows; by default the position's, or 3", 3, TicTacToe::kMaxSide};
constexpr OptionSpec kLength{"k", "marks in a line that win", 3, TicTacToe::kMaxSide};

char MarkAt(const TicTacToe::State& state, int cell) {
  const auto index = static_cast<size_t>(cell);
  return state.marks[0][index] ? 'x' : (state.marks[1][index] ? 'o' : '.');
}

int Cube(int number) { return number * number * number; }

}  // namespace

Description TicTacToe::Describe() {
  return {"tictactoe",
          "Tic-tac-toe, or any m,n,k-game up to 15 by 15. A position is like x.o/.x./... and a "
          "move like b2.",
          {kColumns, kRows, kLength}};
}

std::span<const Level> TicTacToe::Levels() {
  static constexpr std::array<Level, 4> kLevels = {
      {{100, 0.9}, {1000, 0.55}, {10'000, 0.25}, {100'000, 0}}};
  return kLevels;
}

absl::StatusOr<Opened<TicTacToe, TicTacToe::State>> TicTacToe::Open(const Setup& setup) {
  std::vector<std::string> lines =
      absl::StrSplit(absl::AsciiStrToLower(std::string(setup.position)), absl::ByAnyChar("/\r\n"),
                     absl::SkipWhitespace());
  for (std::string& line : lines) std::erase_if(line, absl::ascii_isblank);
  const bool has_shape = lines.size() > 1;
  const size_t columns =
      has_shape && !setup.options.Has(kColumns) ? lines[0].size() : setup.options.Get(kColumns);
  const size_t rows =
      has_shape && !setup.options.Has(kRows) ? lines.size() : setup.options.Get(kRows);
  const size_t length = setup.options.Get(kLength);
  if (std::min({columns, rows, length}) < 1 || std::max(columns, rows) > kMaxSide ||
      length > std::max(columns, rows)) {
    return IllegalPosition(
        fmt::format("m and n must be from 1 to {}, and k from 1 to the larger of them; write an "
                    "empty cell as '.'",
                    kMaxSide));
  }
  const std::string cells = absl::StrJoin(lines, "");
  const bool is_ragged = has_shape && std::ranges::any_of(lines, [&](const auto& line) {
                           return line.size() != columns;
                         });
  if (is_ragged || (!cells.empty() && cells.size() != columns * rows)) {
    return IllegalPosition(fmt::format(
        "the board has {} rows of {} cells, separated by '/'; write an empty cell as '.'", rows,
        columns));
  }
  const TicTacToe game(static_cast<int>(columns), static_cast<int>(rows), static_cast<int>(length));
  LYCEUM_ASSIGN_OR_RETURN(const State state, game.Place(cells));
  return Opened<TicTacToe, State>{game, state};
}

absl::StatusOr<TicTacToe::State> TicTacToe::Place(std::string_view cells) const {
  if (cells.find_first_not_of("xo.-_") != std::string_view::npos)
    return IllegalPosition("a cell is x, o or '.'");
  const auto lead = std::ranges::count(cells, 'x') - std::ranges::count(cells, 'o');
  if (lead != 0 && lead != 1)
    return IllegalPosition("x moves first, so it has as many marks as o or one more");
  const auto all_but = [&](size_t left_out) {
    State state;
    for (size_t i = 0; i < cells.size(); ++i) {
      if (i != left_out && absl::ascii_isalpha(static_cast<unsigned char>(cells[i])))
        state = Marked(state, static_cast<int>(i), cells[i] == 'x' ? 0 : 1);
    }
    return state;
  };
  const State state = all_but(cells.size());
  if (!state.is_won) return state;
  for (size_t last = 0; last < cells.size(); ++last) {
    if (cells[last] == (lead == 1 ? 'x' : 'o') && !all_but(last).is_won) return state;
  }
  return IllegalPosition("play went on after a line was complete");
}

void TicTacToe::LegalMoves(const State& state, Moves& moves) const {
  const auto taken = state.marks[0] | state.marks[1];
  for (int cell = 0; cell < columns_ * rows_; ++cell) {
    if (!taken[static_cast<size_t>(cell)]) moves.push_back(static_cast<Move>(cell));
  }
}

TicTacToe::State TicTacToe::Marked(State state, int cell, Player player) const {
  const char own = player == 0 ? 'x' : 'o';
  for (const auto& [across, down] : {std::pair(1, 0), {0, 1}, {1, 1}, {1, -1}}) {
    // Slides a stretch of k cells along the line through the cell.
    std::array<char, 2 * kMaxSide> line;
    int size = 0;
    int ours = 0;
    int theirs = 0;
    const auto tally = [&](char mark, int change) {
      (mark == own ? ours : theirs) += mark == '.' ? 0 : change;
    };
    for (int step = 1 - length_; step < length_; ++step) {
      const int column = cell % columns_ + step * across;
      const int row = cell / columns_ + step * down;
      if (column < 0 || column >= columns_ || row < 0 || row >= rows_) continue;
      tally(line[size++] = MarkAt(state, row * columns_ + column), 1);
      if (size > length_) tally(line[size - 1 - length_], -1);
      if (size < length_) continue;
      const int gain = theirs == 0 ? Cube(ours + 1) - Cube(ours) : (ours == 0 ? Cube(theirs) : 0);
      state.promise += player == 0 ? gain : -gain;
      state.is_won = state.is_won || ours + 1 == length_;
    }
  }
  state.marks[player][static_cast<size_t>(cell)] = true;
  state.hash ^= Scramble(static_cast<uint64_t>(2 * cell + player) + 1);
  ++state.count;
  return state;
}

std::string TicTacToe::PositionText(const State& state) const {
  std::string text;
  for (int cell = 0; cell < columns_ * rows_; ++cell) {
    if (cell > 0 && cell % columns_ == 0) text += '/';
    text += MarkAt(state, cell);
  }
  return text;
}

std::string TicTacToe::MoveText(const State& /*state*/, Move move) const {
  return static_cast<char>('a' + move % columns_) + std::to_string(move / columns_ + 1);
}

absl::StatusOr<TicTacToe::Move> TicTacToe::ParseMove(const State& state,
                                                     std::string_view text) const {
  const int column =
      text.empty() ? -1 : absl::ascii_tolower(static_cast<unsigned char>(text[0])) - 'a';
  int row = 0;
  if (column < 0 || column >= columns_ || !absl::SimpleAtoi(std::string(text.substr(1)), &row) ||
      row < 1 || row > rows_) {
    return IllegalMove("a move is a cell from a1 to " +
                       MoveText(state, static_cast<Move>(columns_ * rows_ - 1)));
  }
  const int cell = (row - 1) * columns_ + column;
  if (MarkAt(state, cell) != '.') return IllegalMove("the cell is taken");
  return static_cast<Move>(cell);
}

Board TicTacToe::Draw(const State& state) const {
  Board board{.text = "  "};
  for (int column = 0; column < columns_; ++column)
    board.text += {' ', static_cast<char>('a' + column)};
  for (int cell = 0; cell < columns_ * rows_; ++cell) {
    if (cell % columns_ == 0) {
      board.rows.emplace_back();
      board.text += fmt::format("\n{:2}", board.rows.size());
    }
    const char mark = MarkAt(state, cell);
    board.rows.back().push_back({MoveText(state, static_cast<Move>(cell)),
                                 mark == '.' ? "" : std::string(1, mark), mark == '.' ? 0 : 1});
    board.text += {' ', mark};
  }
  board.text += '\n';
  return board;
}

}  // namespace lyceum::games
