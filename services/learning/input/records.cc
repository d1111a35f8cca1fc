#include "services/learning/input/records.h"

#include <csv.h>

#include <algorithm>
#include <new>
#include <string>
#include <vector>

#include "services/learning/input/cells.h"
#include "services/learning/input/table.h"

namespace lyceum::learning {
namespace {

// Cells beyond this are dropped; the row is refused anyway.
constexpr size_t kMostCells = kMaxColumns + 1;

void Split(std::string_view line, char separator, std::vector<std::string_view>& cells) {
  cells.clear();
  size_t start = 0;
  for (size_t i = 0; i < line.size() && cells.size() < kMostCells; ++i) {
    if (line[i] != separator) continue;
    cells.push_back(Trimmed({line.data() + start, i - start}));
    start = i + 1;
  }
  cells.push_back(Trimmed(line.substr(start)));
}

// Takes a row's lines one by one. libcsv calls back from C, so nothing there may throw.
class QuotedRow {
 public:
  QuotedRow(char separator, Quoting quoting) {
    csv_init(&parser_, quoting == Quoting::kStrict ? CSV_STRICT : 0);
    // Rows of one cell are separated by a byte that UTF-8 never has.
    csv_set_delim(&parser_, separator == '\n' ? 0xFF : static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser_, size_t{1} << 20);
    ends_.reserve(kMostCells);
  }
  QuotedRow(const QuotedRow&) = delete;
  QuotedRow& operator=(const QuotedRow&) = delete;
  ~QuotedRow() { csv_free(&parser_); }

  bool is_complete() const { return is_complete_; }

  // False if the quotes are wrong.
  bool Feed(std::string_view line) {
    if (std::exchange(is_complete_, false)) {
      fed_ = 0;
      bytes_.clear();
      ends_.clear();
    }
    fed_ += line.size() + 1;
    if (fed_ > bytes_.capacity()) bytes_.reserve(2 * fed_);
    const bool is_parsed = Parse(line) && Parse("\n");
    if (csv_error(&parser_) == CSV_ENOMEM) throw std::bad_alloc();
    return is_parsed;
  }

  void TakeCells(std::vector<std::string_view>& cells) const {
    cells.clear();
    size_t start = 0;
    for (const size_t end : ends_) {
      cells.push_back(Trimmed(std::string_view(bytes_).substr(start, end - start)));
      start = end;
    }
  }

 private:
  bool Parse(std::string_view bytes) {
    const auto on_cell = [](void* cell, size_t size, void* self) {
      auto& row = *static_cast<QuotedRow*>(self);
      if (row.ends_.size() == kMostCells) return;
      row.bytes_.append(static_cast<const char*>(cell), size);
      row.ends_.push_back(row.bytes_.size());
    };
    const auto on_end = [](int, void* self) { static_cast<QuotedRow*>(self)->is_complete_ = true; };
    return csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_end, this) == bytes.size();
  }

  csv_parser parser_{};
  std::string bytes_;
  std::vector<size_t> ends_;
  size_t fed_ = 0;
  bool is_complete_ = true;
};

}  // namespace

void ForEachLine(std::string_view text, const LineVisitor& visit) {
  // An editor may have added one LF to a file whose lines end with CR.
  const char ending = text.find('\n') < text.size() - 1 ? '\n' : '\r';
  for (uint32_t number = 1; !text.empty(); ++number) {
    const size_t end = std::min(text.find(ending), text.size());
    std::string_view line = text.substr(0, end);
    while (line.ends_with('\r') || line.ends_with('\n')) line.remove_suffix(1);
    if (!visit(line, number)) return;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

uint32_t ForEachRecord(std::string_view text, char separator, Quoting quoting,
                       const RecordVisitor& visit) {
  QuotedRow quoted(separator, quoting);
  std::vector<std::string_view> cells;
  uint32_t first_line = 0;
  bool is_well_quoted = true;
  ForEachLine(text, [&](std::string_view line, uint32_t number) {
    if (quoted.is_complete()) first_line = number;
    // Without a quote there is nothing for libcsv to do, and this way is several times faster.
    if (quoting == Quoting::kNone || (quoted.is_complete() && line.find('"') == line.npos)) {
      Split(line, separator, cells);
    } else {
      // A line with a separator of its own is a row that a stray quote would swallow.
      const bool swallows_row =
          separator == '\t' && !quoted.is_complete() && line.find('\t') < line.find('"');
      is_well_quoted = !swallows_row && quoted.Feed(line) &&
                       (quoted.is_complete() || quoting == Quoting::kStrict);
      if (!is_well_quoted || !quoted.is_complete()) return is_well_quoted;
      quoted.TakeCells(cells);
    }
    // A lone pair of quotes is how a file of one column spells a missing value.
    const bool is_blank = std::ranges::all_of(cells, &std::string_view::empty) &&
                          (separator != '\n' || line != "\"\"");
    return is_blank || visit(cells, first_line);
  });
  return is_well_quoted && quoted.is_complete() ? 0 : first_line;
}

}  // namespace lyceum::learning
