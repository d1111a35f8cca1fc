#include <fmt/core.h>

#include "services/core/text.h"
#include "services/learning/input/cells.h"
#include "services/learning/input/formats.h"

namespace lyceum::learning {
namespace {

constexpr size_t kRowsPerSizeCheck = 64;

class DelimitedReader {
 public:
  DelimitedReader(const Layout& layout, Table& table, Context& context)
      : layout_(layout), table_(table), context_(context) {}

  // Returns the line of a row whose quotes are wrong, or zero.
  absl::StatusOr<uint32_t> Read(std::string_view text, Quoting quoting) {
    table_.columns.assign(layout_.width, {});
    table_.lines.clear();
    repeats_ = 0;
    // A document may have tabs in it.
    joins_the_rest_ = quoting == Quoting::kNone && layout_.width == 2 && layout_.header.empty();
    absl::Status status;
    const uint32_t misquoted =
        ForEachRecord(text, layout_.separator, quoting, [&](Record cells, uint32_t line) {
          if (line >= layout_.first_line)
            status = IsHeader(cells) ? SkipHeader(line) : AddRow(cells, line);
          return status.ok() && !context_.ShouldStop(10 * cells.size());
        });
    if (!status.ok()) return status;
    return misquoted;
  }

  size_t repeats() const { return repeats_; }

 private:
  bool IsHeader(Record cells) const {
    return !layout_.header.empty() && cells.size() >= layout_.width &&
           std::ranges::equal(cells.first(layout_.width), layout_.header);
  }

  // Files that were joined end to end repeat it.
  absl::Status SkipHeader(uint32_t line) {
    if (line == layout_.first_line) return absl::OkStatus();
    ++repeats_;
    if (!layout_.may_header_be_data) return absl::OkStatus();
    return table_.Error(
        fmt::format("this row repeats line {}, which could be a header or data; add a "
                    "header if the file has none, or else delete the repeats",
                    layout_.first_line),
        line);
  }

  absl::Status AddRow(Record cells, uint32_t line) {
    const size_t width = layout_.width;
    const bool has_more = cells.size() > width &&
                          !std::ranges::all_of(cells.subspan(width), &std::string_view::empty);
    if (cells.size() < width || (has_more && !joins_the_rest_)) {
      return table_.Error(
          fmt::format("this row has {}, but {} {}{}", Counted(cells.size(), "cell"),
                      layout_.header.empty() ? "the others have" : "the header has", width,
                      has_more ? "; a cell with the separator in it needs quotes" : ""),
          line);
    }
    for (size_t i = 0; i + 1 < width; ++i) table_.columns[i].Add(cells[i]);
    const std::string_view last = cells[width - 1];
    table_.columns.back().Add(has_more ? std::string_view(last.begin(), cells.back().end()) : last);
    table_.lines.push_back(line);
    if (table_.size() % kRowsPerSizeCheck != 0) return absl::OkStatus();
    return table_.CheckSize(table_.size(), width, context_);
  }

  const Layout& layout_;
  Table& table_;
  Context& context_;
  bool joins_the_rest_ = false;
  size_t repeats_ = 0;
};

void NameColumns(const Layout& layout, Table& table) {
  constexpr size_t kRowsToLookAt = 100;
  for (size_t i = 0; i < layout.header.size(); ++i) table.columns[i].name = layout.header[i];
  // A separator at the end of each row makes a column that is not meant.
  while (table.columns.size() > 1 && table.columns.back().name.empty() &&
         table.columns.back().is_empty()) {
    table.columns.pop_back();
  }
  if (table.has_header || layout.separator != '\t' || table.columns.size() != 2) return;
  std::array<size_t, 2> words = {0, 0};
  for (size_t row = 0; row < std::min(table.size(), kRowsToLookAt); ++row) {
    for (size_t i = 0; i < 2; ++i) words[i] += CountWords(table.columns[i][row]);
  }
  if (words[0] == words[1]) return;
  const size_t text = words[1] > words[0] ? 1 : 0;
  table.columns[text].name = "text";
  table.columns[text].declared = CellColumn::Declared::kText;
  table.columns[1 - text].name = "label";
}

}  // namespace

absl::Status ReadDelimited(std::string_view text, const LayoutHints& hints, Table& table,
                           Context& context) {
  const Layout layout = GuessLayout(text, hints);
  if (layout.width == 0) return table.Error("the file is empty");
  LYCEUM_RETURN_IF_ERROR(table.CheckSize(1, layout.width, context));
  table.separator = layout.separator;
  table.has_header = !layout.header.empty();
  DelimitedReader reader(layout, table, context);
  const bool is_bare_lines = layout.separator == '\n' && !table.has_header;
  absl::StatusOr<uint32_t> misquoted =
      reader.Read(text, is_bare_lines ? Quoting::kNone : Quoting::kStrict);
  // Tab-separated files come both with and without quoting.
  if (layout.separator == '\t' && misquoted.value_or(1) != 0) {
    misquoted = reader.Read(text, Quoting::kNone);
  } else if (misquoted.value_or(0) != 0) {
    const absl::StatusOr<uint32_t> again = reader.Read(text, Quoting::kLenient);
    if (again.value_or(1) == 0) misquoted = 0;
  }
  if (!misquoted.ok()) return misquoted.status();
  if (*misquoted != 0) {
    return table.Error("a quote is not closed; within a quoted cell, write one as \"\"",
                       *misquoted);
  }
  NameColumns(layout, table);
  if (!table.has_header && hints.names.empty() && table.columns.front().name.empty())
    table.notes.emplace_back("the first row is read as data, since it does not look like a header");
  if (reader.repeats() > 0)
    table.notes.push_back(
        fmt::format("left out: {} of the header", Counted(reader.repeats(), "repeat")));
  if (layout.has_title) {
    table.notes.push_back(
        fmt::format("the lines above line {} were taken for a title", layout.first_line));
  }
  return absl::OkStatus();
}

}  // namespace lyceum::learning
