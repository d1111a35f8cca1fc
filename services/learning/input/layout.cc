#include "services/learning/input/layout.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "absl/strings/str_join.h"
#include "services/core/jagged_array.h"
#include "services/learning/input/cells.h"

namespace lyceum::learning {
namespace {

constexpr size_t kSampleRows = 60;
constexpr int kClearVote = 3;

struct Row {
  std::vector<std::string> cells;
  uint32_t line;

  size_t Filled() const { return cells.size() - std::ranges::count(cells, ""); }
  size_t UsedWidth() const {
    size_t width = cells.size();
    while (width > 0 && cells[width - 1].empty()) --width;
    return width;
  }
};

struct Sample {
  char separator;
  std::vector<Row> rows;
  size_t width = 0;       // The commonest.
  double regularity = 0;  // The share of rows that have it.
};

Sample TakeSample(std::string_view text, char separator) {
  Sample sample{.separator = separator};
  const auto keep = [&](Record cells, uint32_t line) {
    sample.rows.push_back({{cells.begin(), cells.end()}, line});
    return sample.rows.size() < kSampleRows;
  };
  for (const Quoting quoting : {Quoting::kStrict, Quoting::kLenient, Quoting::kNone}) {
    sample.rows.clear();
    if (ForEachRecord(text, separator, quoting, keep) == 0) break;
  }
  std::map<size_t, size_t> counts;
  for (const Row& row : sample.rows) ++counts[row.cells.size()];
  size_t most = 0;
  for (const auto& [width, count] : counts) {
    // Two rows of cells outweigh any number of lines of title.
    if (count >= most || (sample.width == 1 && count > 1 && 4 * count > most)) {
      sample.width = width;
      most = count;
    }
  }
  sample.regularity = static_cast<double>(most) / static_cast<double>(sample.rows.size() + 1);
  return sample;
}

bool IsNumberOrDate(std::string_view cell) {
  return ParseNumber(cell, DecimalMark::kPoint) || ParseNumber(cell, DecimalMark::kComma) ||
         ParseDate(cell, DateOrder::kDayFirst) || ParseDate(cell, DateOrder::kMonthFirst);
}

// Positive if the first row's cell looks like the name of those below it, and negative if it looks
// like one of them.
int HeaderVote(std::span<const Row> rows, size_t column, const LayoutHints& hints) {
  constexpr size_t kMostWordsInName = 3;
  constexpr std::array<std::string_view, 5> kTextNames = {"text", "message", "document", "review",
                                                          "sentence"};
  const std::string& top = rows.front().cells[column];
  std::map<std::string_view, size_t> below;
  size_t count = 0;
  size_t numbers = 0;
  size_t words = 0;
  for (const Row& row : rows.subspan(1)) {
    if (column >= row.cells.size() || row.cells == rows.front().cells) continue;
    const std::string& cell = row.cells[column];
    if (IsMissing(cell)) continue;
    ++below[cell];
    ++count;
    numbers += IsNumberOrDate(cell) ? 1 : 0;
    words += CountWords(cell);
  }
  if (IsMissing(top) || count == 0) return 0;
  if (2 * numbers > count) return IsNumberOrDate(top) ? -1 : kClearVote;
  if (below.contains(top) || hints.values.contains(Folded(top))) return -kClearVote;
  if (IsUsualLabelName(Folded(top)) || Contains(kTextNames, Folded(top))) return 1'000'000;
  if (words >= 2 * count && 2 * below.size() > count)
    return CountWords(top) > kMostWordsInName ? -kClearVote : -1;
  return 3 * below.size() <= count ? 2 : 0;
}

std::optional<size_t> RowWithNames(const Sample& sample, const std::vector<std::string>& names) {
  const absl::flat_hash_set<std::string> wanted(names.begin(), names.end());
  for (size_t i = 0; i < sample.rows.size() && !names.empty(); ++i) {
    const Row& row = sample.rows[i];
    const size_t found = std::ranges::count_if(
        row.cells, [&](const std::string& cell) { return wanted.contains(Folded(cell)); });
    // A title can be the name of a column, too.
    if (2 * found >= names.size() && 2 * row.Filled() > std::min(sample.width, names.size() + 1))
      return i;
  }
  return std::nullopt;
}

// The first row that is as wide as the data, and mostly filled.
size_t FirstFullRow(const Sample& sample) {
  size_t used_width = 0;
  for (const Row& row : sample.rows) {
    if (row.cells.size() == sample.width) used_width = std::max(used_width, row.UsedWidth());
  }
  const auto full = std::ranges::find_if(sample.rows, [&](const Row& row) {
    return row.cells.size() >= used_width && 2 * row.Filled() > used_width &&
           (row.UsedWidth() <= sample.width || row.cells.size() > 2 * row.UsedWidth());
  });
  return full == sample.rows.end() ? 0 : full - sample.rows.begin();
}

// A name, and under it only such as "149,2".
bool IsOneColumnWithDecimalCommas(const Sample& sample) {
  const auto is_number = [](const Row& row) {
    const std::string whole = absl::StrJoin(row.cells, ",");
    return row.cells.size() <= 2 && (IsMissing(whole) || ParseNumber(whole, DecimalMark::kComma));
  };
  return sample.separator == ',' && sample.rows.front().cells.size() == 1 &&
         std::ranges::all_of(std::span(sample.rows).subspan(1), is_number);
}

// As do stray tabs after the rows of a comma-separated file.
bool OnlyEndsRows(const Sample& sample) {
  return sample.separator == '\t' &&
         std::ranges::all_of(sample.rows, [](const Row& row) { return row.UsedWidth() == 1; });
}

// A spreadsheet pads a title to the width of the table.
bool IsPaddedTitle(const Row& row, std::span<const Row> below) {
  const auto repeats_it = [&](const Row& other) { return other.cells[0] == row.cells[0]; };
  return row.UsedWidth() == 1 && !IsNumberOrDate(row.cells[0]) && CountWords(row.cells[0]) > 1 &&
         std::ranges::none_of(below, repeats_it);
}

Layout LayoutOf(const Sample& sample, const LayoutHints& hints) {
  if (sample.rows.empty()) return {};
  const std::optional<size_t> named = RowWithNames(sample, hints.names);
  size_t first = named.value_or(FirstFullRow(sample));
  const std::span<const Row> rows = std::span(sample.rows).subspan(first);
  int64_t votes = 0;
  bool is_clear = named.has_value();
  for (size_t column = 0; column < rows.front().cells.size() && !named; ++column) {
    const int vote = HeaderVote(rows, column, hints);
    votes += vote;
    is_clear |= vote >= kClearVote;
  }
  const bool is_labelled_lines = sample.separator == '\t' && sample.width == 2;
  const bool is_a_tie_a_header = !is_labelled_lines && rows.size() > 1 && sample.width > 1;
  Layout layout{.separator = sample.separator, .width = sample.width};
  if (named || votes > 0 || (votes == 0 && is_a_tie_a_header)) {
    layout.header = rows.front().cells;
    layout.width = std::max(rows.front().UsedWidth(), std::min(layout.header.size(), sample.width));
    layout.header.resize(layout.width);
    layout.may_header_be_data = !is_clear;
  } else {
    // A document that awaits its label is no title.
    const auto is_data = [&](const Row& row) {
      return row.cells.size() >= sample.width &&
             (!hints.names.empty() || !IsPaddedTitle(row, rows));
    };
    while (first > 0 && is_data(sample.rows[first - 1])) --first;
  }
  layout.first_line = sample.rows[first].line;
  layout.has_title = first > 0;
  return layout;
}

}  // namespace

bool IsUsualLabelName(std::string_view name) {
  constexpr std::array<std::string_view, 5> kNames = {"label", "class", "target", "labels",
                                                      "outcome"};
  return Contains(kNames, name);
}

Layout GuessLayout(std::string_view text, const LayoutHints& hints) {
  // A later separator must do clearly better, since commas also occur in numbers and sentences.
  constexpr double kClearlyBetter = 1.2;
  std::optional<Sample> best;
  for (const char separator : {'\t', ';', '|', ','}) {
    Sample sample = TakeSample(text, separator);
    if (sample.width < 2 || IsOneColumnWithDecimalCommas(sample)) continue;
    const bool is_named = RowWithNames(sample, hints.names).has_value();
    if (hints.may_be_bare_lines && separator != '\t' && !is_named) continue;
    if (is_named) sample.regularity += 1;
    if (OnlyEndsRows(sample)) sample.regularity /= 4;
    if (!best || sample.regularity > kClearlyBetter * best->regularity) best = std::move(sample);
  }
  if (best) return LayoutOf(*best, hints);
  Layout layout = LayoutOf(TakeSample(text, '\n'), hints);
  if (hints.may_be_bare_lines && !layout.header.empty() &&
      (layout.has_title || !Contains(hints.names, Folded(layout.header.front())))) {
    return {.separator = '\n', .width = 1};
  }
  return layout;
}

}  // namespace lyceum::learning
