// A board is written as rows on lines of their own, or on one line: with '/' between rows, or as a
// square, which may follow an id. A table has a header that names a column "tiles".
#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "absl/strings/str_split.h"
#include "services/core/errors.h"
#include "services/core/jagged_array.h"
#include "services/core/text.h"
#include "services/search/paths/reading.h"
#include "services/search/puzzles/board.h"

namespace lyceum::search {
namespace {

constexpr size_t kMaxLineBytes = 2000;

using Fields = std::vector<std::string_view>;

int SideOfSquare(size_t cells) {
  const auto side = static_cast<int>(std::lround(std::sqrt(cells)));
  return static_cast<size_t>(side) * side == cells ? side : 0;
}

std::optional<int> TileIn(std::string_view field) {
  return field.size() == 1 && Contains(std::string_view("_.-*xX"), field[0]) ? 0
                                                                             : NumberIn<int>(field);
}

// A status without a place, which the caller adds.
absl::StatusOr<Board> BoardOf(const Fields& fields, int width) {
  const auto count = static_cast<int>(fields.size());
  if (width < 2 || count % width != 0 || count / width < 2 || count > kMaxPuzzleCells) {
    return BadProblem(
        fmt::format("found {}, but a board has equal rows, 2 or more each way, and at most {} "
                    "cells, with blanks between its tiles",
                    Counted(count, "tile"), kMaxPuzzleCells));
  }
  Board board{{width, count / width}};
  std::vector<bool> is_used(count);
  for (int cell = 0; cell < count; ++cell) {
    const int tile = TileIn(fields[cell]).value_or(-1);
    if (tile < 0 || tile >= count || is_used[tile]) {
      return BadProblem(fmt::format("'{}' does not fit: a board has each of 0 to {} once",
                                    Abbreviate(fields[cell], 40), count - 1));
    }
    is_used[tile] = true;
    board.tiles[cell] = tile;
  }
  return board;
}

// `width` is for text without '/'; 0 stands for a square.
absl::StatusOr<Board> BoardOnOneLine(std::string_view text, int width) {
  Fields fields;
  const bool has_rows = Contains(text, '/');
  for (const auto row : absl::StrSplit(absl::string_view(text.data(), text.size()), '/')) {
    const Fields tiles = FieldsOf({row.data(), row.size()});
    if (has_rows && !fields.empty() && std::ssize(tiles) != width)
      return BadProblem("the rows differ in length");
    if (has_rows) width = static_cast<int>(tiles.size());
    fields.insert(fields.end(), tiles.begin(), tiles.end());
  }
  std::string name;
  if (width == 0 && fields.size() > 9 && SideOfSquare(fields.size() - 1) > 0) {
    name = Abbreviate(fields[0], 100);
    fields.erase(fields.begin());
  }
  LYCEUM_ASSIGN_OR_RETURN(Board board,
                          BoardOf(fields, width > 0 ? width : SideOfSquare(fields.size())));
  board.name = name;
  return board;
}

bool IsHeader(const Line& line) {
  const Fields fields = FieldsOf(line.text.substr(0, std::min(line.text.find('#'), kMaxLineBytes)));
  return std::ranges::any_of(
      fields, [](std::string_view field) { return EqualsIgnoringCase(field, "tiles"); });
}

bool IsTable(const SourceText& source) {
  constexpr int kMostLinesAboveHeader = 20;
  LineReader lines(source);
  for (int i = 0; i <= kMostLinesAboveHeader; ++i) {
    if (IsHeader(lines.Next())) return true;
  }
  return false;
}

class PuzzleReader {
 public:
  explicit PuzzleReader(bool is_table) : is_table_(is_table) {}

  absl::Status Take(const Line& line) {
    const std::string_view text = line.text.substr(0, line.text.find('#'));
    if (text.size() > kMaxLineBytes) return BadProblem("this line is too long for a board");
    const Fields fields = FieldsOf(text);
    if (fields.empty()) return absl::OkStatus();
    if (EqualsIgnoringCase(text.substr(0, 5), "goal:")) {
      goal_ = {text.substr(5), line.at};
      return absl::OkStatus();
    }
    if (separator_ != 0) return TakeTableRow(text);
    if (IsHeader(line)) return TakeHeader(text);
    if (is_table_) return absl::OkStatus();  // A title.
    if (Contains(text, '/') || IsSquare(fields)) {
      LYCEUM_RETURN_IF_ERROR(Flush());
      return Add(BoardOnOneLine(text, 0));
    }
    // A row without a new tile starts the next board.
    if (std::ranges::all_of(fields, [&](auto field) { return IsAmongRows(field); }))
      LYCEUM_RETURN_IF_ERROR(Flush());
    if (!rows_.empty() && fields.size() != width_) return BadProblem("the rows differ in length");
    width_ = fields.size();
    rows_.insert(rows_.end(), fields.begin(), fields.end());
    return rows_.size() > kMaxPuzzleCells ? Flush() : absl::OkStatus();
  }

  absl::Status Flush() {
    if (rows_.empty()) return absl::OkStatus();
    const auto width = static_cast<int>(rows_.size() == 4 ? 2 : width_);
    return Add(BoardOf(std::exchange(rows_, {}), width));
  }

  PuzzleFile& file() { return file_; }
  const Line& goal() const { return goal_; }

 private:
  bool IsAmongRows(std::string_view field) const {
    return std::ranges::any_of(rows_, [&](auto known) { return TileIn(known) == TileIn(field); });
  }

  // A line of four is a row.
  static bool IsSquare(const Fields& fields) {
    return fields.size() >= 9 && SideOfSquare(fields.size()) + SideOfSquare(fields.size() - 1) > 0;
  }

  Fields ColumnsOf(std::string_view text) const {
    Fields columns;
    for (const auto column :
         absl::StrSplit(absl::string_view(text.data(), text.size()), separator_))
      columns.emplace_back(column.data(), column.size());
    return columns;
  }

  absl::Status TakeHeader(std::string_view text) {
    const size_t first = text.find_first_of("\t,;");
    separator_ = first == std::string_view::npos ? '\t' : text[first];
    const Fields columns = ColumnsOf(text);
    const auto column_called = [&](std::string_view name) -> size_t {
      const auto has_name = [&](std::string_view column) {
        return FieldsOf(column).size() == 1 && EqualsIgnoringCase(FieldsOf(column)[0], name);
      };
      return std::ranges::find_if(columns, has_name) - columns.begin();
    };
    tiles_column_ = column_called("tiles");
    id_column_ = std::min(column_called("id"), column_called("name"));
    if (tiles_column_ < columns.size()) return absl::OkStatus();
    return BadProblem("a table's columns are parted by tabs, commas or semicolons");
  }

  absl::Status TakeTableRow(std::string_view text) {
    const Fields columns = ColumnsOf(text);
    if (tiles_column_ >= columns.size()) return BadProblem("this row has no tiles");
    absl::StatusOr<Board> board = BoardOnOneLine(columns[tiles_column_], 0);
    const Fields id = id_column_ < columns.size() ? FieldsOf(columns[id_column_]) : Fields();
    if (board.ok() && !id.empty())
      board->name = Abbreviate({id.front().begin(), id.back().end()}, 100);
    return Add(std::move(board));
  }

  absl::Status Add(absl::StatusOr<Board> board) {
    LYCEUM_RETURN_IF_ERROR(board.status());
    if (!file_.boards.empty() && board->shape != file_.boards[0].shape)
      return BadProblem("the boards of one file have one shape");
    file_.boards.push_back(*std::move(board));
    return absl::OkStatus();
  }

  bool is_table_;
  PuzzleFile file_;
  Line goal_;
  Fields rows_;
  size_t width_ = 0;
  char separator_ = 0;
  size_t tiles_column_ = 0;
  size_t id_column_ = 0;
};

}  // namespace

bool LooksLikePuzzles(const SourceText& source, std::string_view first_line) {
  const Fields fields = FieldsOf(first_line.substr(0, kMaxLineBytes));
  const size_t tiles = std::ranges::count_if(
      fields, [](auto each) { return TileIn(each.substr(0, each.find('/'))).has_value(); });
  return (tiles > 0 && 2 * tiles >= fields.size()) ||
         EqualsIgnoringCase(first_line.substr(0, 5), "goal:") || IsTable(source);
}

absl::StatusOr<Tiles> ParseGoal(std::string_view text, Shape shape) {
  const Fields fields = FieldsOf(text.substr(0, kMaxLineBytes));
  const bool is_last = fields.size() == 1 && EqualsIgnoringCase(fields[0], "blank-last");
  if (is_last || (fields.size() == 1 && EqualsIgnoringCase(fields[0], "blank-first"))) {
    Tiles tiles{};
    std::iota(tiles.begin() + (is_last ? 0 : 1), tiles.begin() + shape.cells() - (is_last ? 1 : 0),
              1);
    return tiles;
  }
  const absl::StatusOr<Board> goal = BoardOnOneLine(text.substr(0, kMaxLineBytes), shape.width);
  if (goal.ok() && goal->shape == shape) return goal->tiles;
  return BadProblem(
      fmt::format("the goal is 'blank-first', 'blank-last', or each of the tiles 0 to {} once",
                  shape.cells() - 1));
}

absl::StatusOr<PuzzleFile> ParsePuzzles(const SourceText& source, Context& context) {
  PuzzleReader reader(IsTable(source));
  LineReader lines(source);
  Position last{&source};
  for (bool has_more = true; has_more;) {
    const Line line = lines.Next();
    has_more = !line.text.empty();
    if (has_more) last = line.at;
    const absl::Status status = has_more ? reader.Take(line) : reader.Flush();
    if (!status.ok()) return BadProblem(last, MessageOf(status));
    if (context.ShouldStop(200) || !context.FitsInMemory(500 * reader.file().boards.size()))
      return PuzzleFile();
  }
  PuzzleFile& file = reader.file();
  if (file.boards.empty()) return BadProblem(last, "expected a board");
  if (reader.goal().at.source != nullptr) {
    const absl::StatusOr<Tiles> goal = ParseGoal(reader.goal().text, file.boards[0].shape);
    if (!goal.ok()) return BadProblem(reader.goal().at, MessageOf(goal.status()));
    file.goal = *goal;
  }
  return std::move(file);
}

}  // namespace lyceum::search
