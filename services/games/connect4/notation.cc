#include <fmt/core.h>

#include "absl/strings/str_join.h"
#include "services/core/diagnostics.h"
#include "services/core/scanner.h"
#include "services/core/text.h"
#include "services/games/connect4/connect4.h"

namespace lyceum::games {
namespace {

using connect4::kAcross;
using connect4::kCells;
using connect4::kColumns;
using connect4::kRows;

constexpr std::string_view kSeparators = " \t\r\n,;";

char NameOf(uint64_t column) { return static_cast<char>('1' + column); }

// A byte for each move. Moves are all run together or all set apart: in "4453 2", the last number
// is more likely a score than a move.
absl::StatusOr<std::string> ColumnsIn(std::string_view text) {
  std::string columns;
  size_t groups = 0;
  for (size_t start = 0; (start = text.find_first_not_of(kSeparators)) != text.npos; ++groups) {
    const std::string_view group =
        text.substr(start, text.find_first_of(kSeparators, start) - start);
    columns += group.substr(0, kCells + 1);
    if (columns.size() > kCells) return IllegalPosition("a game has at most 42 moves");
    text.remove_prefix(start + group.size());
  }
  if (groups > 1 && groups < columns.size()) {
    return IllegalPosition("write only the columns played, as 4453 or as 4 4 5 3");
  }
  return columns;
}

}  // namespace

absl::StatusOr<Opened<Connect4, Connect4::State>> Connect4::Open(const Setup& setup) {
  LYCEUM_ASSIGN_OR_RETURN(const std::string columns, ColumnsIn(setup.position));
  State state;
  for (const char& column : columns) {
    const std::string_view text(&column, 1);
    const absl::StatusOr<Move> move =
        IsOver(state) ? IllegalMove("the game is over") : ParseMove(state, text);
    if (!move.ok()) {
      return IllegalPosition(fmt::format("move {}, '{}': {}", state.count + 1, Printable(text),
                                         MessageOf(move.status())));
    }
    state = After(state, *move);
  }
  return Opened<Connect4, State>{{}, state};
}

std::string Connect4::PositionText(const State& state) {
  std::string text;
  for (int ply = 0; ply < state.count; ++ply)
    text += NameOf((state.columns_played[ply % 2] >> ply / 2 * kBitsPerColumn) & 0b111);
  return text;
}

std::string Connect4::MoveText(const State& /*state*/, Move move) {
  return {NameOf(move / kAcross)};
}

absl::StatusOr<Connect4::Move> Connect4::ParseMove(const State& state, std::string_view text) {
  if (text.size() != 1 || text[0] < NameOf(0) || text[0] >= NameOf(kColumns))
    return IllegalMove("a move is a column from 1 to 7");
  const connect4::Bitboard cell = state.stones.Landing(text[0] - NameOf(0));
  if (cell == 0) return IllegalMove("the column is full");
  return static_cast<Move>(std::countr_zero(cell));
}

Board Connect4::Draw(const State& state) {
  const std::vector<std::string> players = PlayerNames();
  Board board;
  for (int row = kRows - 1; row >= 0; --row) {
    board.rows.emplace_back();
    for (int column = 0; column < kColumns; ++column) {
      const connect4::Bitboard bit = connect4::Bitboard{1} << (column * kAcross + row);
      Cell cell{.name = {NameOf(column)}};
      if ((state.stones.taken & bit) != 0) {
        cell.piece = players[(state.stones.own & bit) != 0 ? ToMove(state) : 1 - ToMove(state)];
        cell.count = 1;
      }
      board.text += {cell.count == 0 ? '.' : (cell.piece == players[0] ? 'R' : 'y'),
                     column + 1 < kColumns ? ' ' : '\n'};
      board.rows.back().push_back(std::move(cell));
    }
  }
  board.text += "1 2 3 4 5 6 7\n";
  return board;
}

absl::StatusOr<std::vector<Record>> Connect4::ReadRecords(const SourceText& source) {
  constexpr size_t kMostGames = 1'000'000;
  const std::string_view bytes = source.bytes;
  std::vector<Record> records;
  for (Scanner scanner(source, '#'); scanner.SkipBlanks();) {
    const auto start = scanner.position();
    const size_t end = std::min(bytes.find_first_of("\r\n#", start.offset), bytes.size());
    std::string line;
    while (scanner.SkipBlanks() && scanner.position().offset < end)
      line.append(scanner.TakeToken([](char) { return true; })) += ' ';
    const absl::StatusOr<std::string> columns =
        records.size() < kMostGames ? ColumnsIn(line)
                                    : IllegalPosition("a file has at most a million games");
    if (!columns.ok()) {
      Diagnostics diagnostics;
      diagnostics.Error(start, MessageOf(columns.status()));
      return diagnostics.ToStatus("INVALID_RECORD");
    }
    if (columns->empty()) continue;
    records.emplace_back();
    for (const char column : *columns) records.back().moves.emplace_back(1, column);
  }
  if (records.empty()) records.emplace_back();  // A game without moves is written as nothing.
  return records;
}

std::string Connect4::WriteRecord(const Record& record, std::optional<double> /*payoff*/) {
  return record.position + absl::StrJoin(record.moves, "");
}

}  // namespace lyceum::games
