#include "services/learning/input/numbers.h"

namespace lyceum::learning {
namespace {

// Whoever writes "45.000" for 45 does not write "950" for 950.
bool LooksGroupedByPoints(const CellColumn& cells) {
  bool has_padded = false;
  bool has_whole = false;
  for (size_t row = 0; row < cells.size(); ++row) {
    const bool has_point = cells[row].find('.') != std::string_view::npos;
    has_padded = has_padded || (has_point && cells[row].ends_with('0'));
    has_whole = has_whole || (!has_point && cells[row] != "0" && !IsMissing(cells[row]));
  }
  return has_padded && has_whole;
}

}  // namespace

Notations::Evidence Notations::Compare(const CellColumn& cells, const Notation& first,
                                       const Notation& second) {
  constexpr size_t kWordsToGiveUp = 20;
  Evidence evidence;
  size_t words = 0;
  for (size_t row = 0; row < cells.size() && 2 * words <= row + kWordsToGiveUp; ++row) {
    const std::optional<double> one = first.Parse(cells[row]);
    const std::optional<double> other = second.Parse(cells[row]);
    if (one.has_value() != other.has_value()) return {.is_second_way = other.has_value()};
    if (one != other && !evidence.ambiguous_row) evidence.ambiguous_row = row;
    if (!one && !IsMissing(cells[row])) ++words;
  }
  return evidence;
}

Notations::Notations(const Table& table) : table_(table), marks_(table.columns.size()) {
  for (size_t i = 0; i < marks_.size(); ++i) {
    const CellColumn& cells = table.columns[i];
    if (!cells.Has('.') && !cells.Has(',')) continue;
    marks_[i] = Compare(cells, {.mark = DecimalMark::kPoint}, {.mark = DecimalMark::kComma});
    has_points_ = has_points_ || marks_[i].is_second_way == false;
    has_commas_ = has_commas_ || marks_[i].is_second_way == true;
  }
}

Notation Notations::ForNumbers(size_t column) const {
  const auto with_comma = [](bool is_comma) {
    return Notation{.mark = is_comma ? DecimalMark::kComma : DecimalMark::kPoint};
  };
  const Evidence& own = marks_[column];
  if (own.is_second_way) return with_comma(*own.is_second_way);
  if (!own.ambiguous_row) return {};
  if (has_points_ != has_commas_) return with_comma(has_commas_);
  const CellColumn& cells = table_.columns[column];
  // Spreadsheets separate cells by semicolons where the comma is the decimal mark.
  if (table_.separator == ';' && cells.Has(',')) return with_comma(true);
  if (table_.separator != ';' && !cells.Has(',') && !LooksGroupedByPoints(cells)) return {};
  return {.ambiguous_row = own.ambiguous_row};
}

Notation Notations::ForDates(size_t column) const {
  const Notation day_first{.is_date = true, .order = DateOrder::kDayFirst};
  const Notation month_first{.is_date = true, .order = DateOrder::kMonthFirst};
  const Evidence own = Compare(table_.columns[column], day_first, month_first);
  if (own.ambiguous_row) return {.is_date = true, .ambiguous_row = own.ambiguous_row};
  return own.is_second_way == true ? month_first : day_first;
}

absl::StatusOr<Notation> Notations::Settled(size_t column, bool is_date) const {
  const Notation notation = is_date ? ForDates(column) : ForNumbers(column);
  if (!notation.ambiguous_row) return notation;
  return table_.CellError(
      column, *notation.ambiguous_row,
      is_date ? "may have the day or the month first; write dates like 2020-04-03"
              : "may have a decimal mark or one for thousands; write it like 1234 or 1.2340");
}

}  // namespace lyceum::learning
