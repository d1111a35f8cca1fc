// A picture in each row of a table.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "services/applications/handwriting/formats.h"
#include "services/core/jagged_array.h"
#include "services/learning/input/cells.h"
#include "services/learning/input/formats.h"
#include "services/learning/input/totals.h"

namespace lyceum::handwriting {
namespace {

using learning::Matrix;
using learning::Table;

// Of a picture with so many pixels, or 0 if there is none.
size_t WidthFor(size_t pixels) {
  constexpr size_t kLeastSide = 8;
  if (pixels == size_t{20} * 16) return 16;
  const auto side = static_cast<size_t>(std::lround(std::sqrt(pixels)));
  return side >= kLeastSide && side * side == pixels ? side : 0;
}

struct Columns {
  std::vector<size_t> pixels;
  std::optional<size_t> label;
};

// Labels are single characters, and reach higher than a corner's pixel.
char HighestLabel(const learning::CellColumn& cells) {
  char highest = 0;
  for (size_t row = 0; row < cells.size(); ++row) {
    if (cells[row].size() > 1) return 0;
    if (!cells[row].empty()) highest = std::max(highest, cells[row][0]);
  }
  return highest;
}

Columns ByPosition(const Table& table) {
  Columns columns{.pixels = std::vector<size_t>(table.columns.size())};
  std::iota(columns.pixels.begin(), columns.pixels.end(), 0);
  if (WidthFor(columns.pixels.size() - 1) == 0) return columns;
  const bool is_last = HighestLabel(table.columns.back()) > HighestLabel(table.columns.front());
  columns.label = is_last ? columns.pixels.back() : 0;
  std::erase(columns.pixels, *columns.label);
  return columns;
}

// The pixels are the largest family of names that differ only in their numbers, in that order.
Columns ByName(const Table& table) {
  constexpr std::array<std::string_view, 4> kLabelNames = {"character", "char", "letter", "digit"};
  std::map<std::string, std::map<std::vector<uint64_t>, size_t>> families;
  Columns columns;
  for (size_t i = 0; i < table.columns.size(); ++i) {
    const std::string name = learning::Folded(table.columns[i].name);
    if (learning::IsUsualLabelName(name) || Contains(kLabelNames, name)) columns.label = i;
    std::string stem;
    std::vector<uint64_t> numbers = {0};
    for (const char letter : name) {
      if (absl::ascii_isdigit(letter)) {
        numbers.back() = 10 * numbers.back() + (letter - '0');
      } else {
        stem += letter;
        numbers.push_back(0);
      }
    }
    families[stem][numbers] = i;
  }
  const auto largest = std::ranges::max_element(
      families, {}, [](const auto& family) { return family.second.size(); });
  if (2 * largest->second.size() < table.columns.size()) return ByPosition(table);
  for (const auto& [numbers, column] : largest->second) columns.pixels.push_back(column);
  return columns.label || table.columns.size() != columns.pixels.size() + 1
             ? columns
             : Columns{columns.pixels, Contains(columns.pixels, 0U) ? columns.pixels.size() : 0};
}

// A header of 0, 1, 2, ... looks like a row of data.
void DropNumberedHeader(Table& table) {
  constexpr size_t kLookedAt = 32;
  if (table.has_header || table.columns.size() <= kLookedAt || table.size() == 0) return;
  const size_t first = table.columns[1][0] == "0" ? 1 : 0;
  for (size_t i = 1; i < kLookedAt; ++i) {
    if (table.columns[i][0] != std::to_string(i - first)) return;
  }
  std::vector<uint32_t> rest(table.size() - 1);
  std::iota(rest.begin(), rest.end(), 1);
  table.KeepRows(rest);
}

absl::StatusOr<Matrix> PixelsOf(const Table& table, const Columns& columns, Context& context) {
  using enum learning::DecimalMark;
  constexpr size_t kBlockRows = 64;  // Cells lie by column, and pixels by row.
  constexpr double kLargest = 1e9;
  Matrix pixels(table.size(), columns.pixels.size());
  for (size_t first = 0; first < table.size(); first += kBlockRows) {
    if (context.ShouldStop(kBlockRows * columns.pixels.size())) break;
    for (size_t i = 0; i < columns.pixels.size(); ++i) {
      for (size_t row = first; row < std::min(first + kBlockRows, table.size()); ++row) {
        const std::string_view cell = table.columns[columns.pixels[i]][row];
        std::optional<double> number = learning::ParseNumber(cell, kComma);
        if (!number || cell.find('.') != std::string_view::npos)
          number = learning::ParseNumber(cell, kPoint);
        if (!number || std::abs(*number) > kLargest)
          return table.CellError(columns.pixels[i], row, "is not a pixel's number");
        learning::RowOf(pixels, row)[i] = static_cast<float>(*number);
      }
    }
  }
  return pixels;
}

// Makes each row's paper 0 and its ink 1. High values are ink unless most of the file has them;
// for bits, where 1 nearly always means ink, that takes more.
void ScaleToInk(Matrix& pixels) {
  float widest_range = 0;
  double high_share = 0;
  std::vector<Eigen::Index> inked;
  for (Eigen::Index i = 0; i < pixels.rows(); ++i) {
    auto row = pixels.row(i).array();
    row -= row.minCoeff();
    const float range = row.maxCoeff();
    if (range == 0) continue;
    row /= range;
    widest_range = std::max(widest_range, range);
    high_share += row.mean();
    inked.push_back(i);
  }
  if (high_share <= (widest_range > 1 ? 0.55 : 0.68) * inked.size()) return;
  for (const Eigen::Index i : inked) pixels.row(i).array() = 1 - pixels.row(i).array();
}

}  // namespace

absl::StatusOr<Characters> ReadPixelRows(const SourceText& file, const SourceText* idx_labels,
                                         Labels labels, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(Table table, learning::ReadTable(file, idx_labels, {}, context));
  std::erase_if(table.columns, [](const auto& column) { return column.is_empty(); });
  if (!table.numbers && table.columns.empty()) return Characters();
  DropNumberedHeader(table);
  if (!table.numbers) learning::DropRowOfTotals(table);
  if (table.size() == 0 || !HasRoomFor(table.size(), context)) return Characters();
  Columns columns;
  if (!table.numbers) columns = table.has_header ? ByName(table) : ByPosition(table);
  if (table.numbers && !table.columns.empty()) columns.label = 0;
  const size_t count = table.numbers ? table.numbers->cols() : columns.pixels.size();
  const size_t width = WidthFor(count);
  if (width == 0) {
    return table.Error(fmt::format(
        "a row needs the pixels of a square, such as 256, or 320 for 20 rows of 16, and may have a "
        "label; these rows have {} pixels",
        count));
  }
  if (labels == Labels::kRequired && !columns.label)
    return table.Error("it lacks a column 'label'");
  if (!table.numbers) {
    LYCEUM_ASSIGN_OR_RETURN(table.numbers, PixelsOf(table, columns, context));
  }
  if (context.stopped()) return Characters();
  ScaleToInk(*table.numbers);
  Characters characters(table.size());
  for (size_t row = 0; row < table.size() && HasRoomFor(row, context); ++row) {
    characters[row].picture = Frame(learning::RowOf(*table.numbers, row), width);
    if (labels == Labels::kIgnored || !columns.label) continue;
    const absl::StatusOr<uint32_t> label = LabelOf(table.columns[*columns.label][row]);
    if (!label.ok()) return table.Error(MessageOf(label.status()), table.lines[row]);
    characters[row].label = *label;
  }
  return characters;
}

}  // namespace lyceum::handwriting
