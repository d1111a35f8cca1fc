// Moves as the Go Text Protocol spells them, and the board.
#include <fmt/core.h>

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "services/games/go/go.h"

namespace lyceum::games {
namespace {

using go::kBlack;
using go::kWhite;

constexpr std::string_view kColumns = "ABCDEFGHJKLMNOPQRST";

std::string NameOf(const go::Grid<go::kLargeWords>& grid, go::Point point) {
  return fmt::format("{}{}", kColumns[grid.ColumnOf(point)], grid.size - grid.RowOf(point));
}

}  // namespace

std::string Go::MoveText(const State& state, const Move& move) const {
  if (move.resumes) return "pass and resume";
  return fmt::format("{}{}",
                     move.color == state.to_move ? "" : (move.color == kBlack ? "B " : "W "),
                     move.point == go::kPass ? "pass" : NameOf(grid_, move.point));
}

absl::StatusOr<Go::Move> Go::ParseMove(const State& state, std::string_view text) const {
  std::string word = absl::AsciiStrToUpper(std::string(text));
  Move move{go::kPass, static_cast<int16_t>(state.to_move)};
  if (word.size() > 3 && (word.starts_with("B ") || word.starts_with("W ")) &&
      absl::ascii_isalpha(word[2])) {
    move.color = word[0] == 'B' ? kBlack : kWhite;
    word.erase(0, 2);
  }
  move.resumes = word == "PASS AND RESUME" && PassesAfter(state, move) == 2;
  if (word == "PASS" || move.resumes) return move;
  const size_t column = word.empty() ? kColumns.size() : kColumns.find(word[0]);
  int row = 0;
  if (column >= static_cast<size_t>(grid_.size) || !absl::SimpleAtoi(word.substr(1), &row) ||
      row < 1 || row > grid_.size) {
    return IllegalMove(
        fmt::format("a move is 'pass', or a point from A1 to {}; no column is called I",
                    NameOf(grid_, grid_.size - 1)));
  }
  move.point = static_cast<int16_t>(grid_.At(grid_.size - row, static_cast<int>(column)));
  const std::string_view objection = Objection(state, move);
  if (!objection.empty()) return IllegalMove(std::string(objection));
  return move;
}

std::string Go::ResultText(const State& state) const {
  const double lead = Lead(state);
  return lead == 0 ? "0" : fmt::format("{}+{:g}", lead > 0 ? 'B' : 'W', std::abs(lead));
}

Board Go::Draw(const State& state) const {
  const go::Point last = state.history ? state.history->move.point : go::kPass;
  const Stones territory =
      IsOver(state)
          ? Stones{{state.stones.Territory(grid_, kBlack), state.stones.Territory(grid_, kWhite)}}
          : Stones();
  Board board{.text = "  "};
  for (const char letter : kColumns.substr(0, grid_.size)) board.text += {' ', letter};
  for (int row = 0; row < grid_.size; ++row) {
    board.text += fmt::format("\n{:2}", grid_.size - row);
    std::vector<Cell>& cells = board.rows.emplace_back();
    for (int column = 0; column < grid_.size; ++column) {
      const go::Point point = grid_.At(row, column);
      Cell& cell = cells.emplace_back(Cell{NameOf(grid_, point)});
      char sign = '.';
      for (const go::Color color : {kBlack, kWhite}) {
        if (state.stones.of[color].Has(point)) {
          cell = {cell.name, PlayerNames()[color], 1};
          sign = "XO"[color];
        } else if (territory.of[color].Has(point)) {
          cell.piece = PlayerNames()[color] + " territory";
          sign = "xo"[color];
        }
      }
      board.text += {point == last ? '>' : ' ', sign};
    }
  }
  board.text += fmt::format("\nblack (X) has captured {}, white (O) {}; komi {:g}; area {}\n",
                            state.captured_by[kBlack], state.captured_by[kWhite], terms_.komi,
                            ResultText(state));
  return board;
}

}  // namespace lyceum::games
