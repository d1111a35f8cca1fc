#include "services/learning/input/column_kinds.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "absl/container/flat_hash_set.h"
#include "services/core/text.h"

namespace lyceum::learning {
namespace {

using Declared = CellColumn::Declared;

// More different numbers than this are measurements, and not codes.
constexpr size_t kMostCodes = 10;
constexpr size_t kLeastRowsToTellIdentifiers = 8;

// What a column holds when it is read in one notation.
struct Census {
  size_t numbers = 0;
  size_t words = 0;
  size_t first_word_row = 0;
  double least = std::numeric_limits<double>::infinity();
  double most = -std::numeric_limits<double>::infinity();
  bool are_whole = true;
  bool count_up_by_row = true;
};

Census TakeCensus(const CellColumn& cells, const Notation& notation) {
  constexpr size_t kWordsToGiveUp = 1000;
  Census census;
  for (size_t row = 0; row < cells.size(); ++row) {
    if (const std::optional<double> number = notation.Parse(cells[row])) {
      census.count_up_by_row &= census.numbers++ == 0 || *number == census.most + 1;
      census.least = std::min(census.least, *number);
      census.most = std::max(census.most, *number);
      census.are_whole &=
          std::abs(*number) > 1e18 || *number == static_cast<double>(static_cast<int64_t>(*number));
    } else if (!IsMissing(cells[row])) {
      if (census.words++ == 0) census.first_word_row = row;
      if (census.words == kWordsToGiveUp && census.numbers == 0) break;
    }
  }
  return census;
}

// Of the cells for which `counts` holds, up to `enough`.
template <typename Predicate>
size_t CountDifferent(const CellColumn& cells, size_t enough, Predicate counts) {
  absl::flat_hash_set<absl::string_view> seen;
  for (size_t row = 0; row < cells.size() && seen.size() < enough; ++row) {
    const std::string_view cell = cells[row];
    if (!IsMissing(cell) && counts(cell)) seen.emplace(cell.data(), cell.size());
  }
  return seen.size();
}

size_t CountDifferent(const CellColumn& cells, size_t enough = SIZE_MAX) {
  return CountDifferent(cells, enough, [](std::string_view) { return true; });
}

bool IsNamedLikeIdentifier(const std::string& name) {
  const std::string folded = Folded(name);
  for (const char* ending : {" id", "_id", "-id", ".id"}) {
    if (folded.ends_with(ending)) return true;
  }
  const bool is_camel_case = name.size() > 2 && absl::ascii_islower(name[name.size() - 3]) &&
                             (name.ends_with("Id") || name.ends_with("ID"));
  return is_camel_case || folded == "id" || folded.starts_with("id_") || folded == "passengerid";
}

bool IsNumberedIdentifier(const CellColumn& cells, const Census& census) {
  constexpr size_t kLeastRowsToTellAShuffle = 30;
  const size_t rows = cells.size();
  if (!census.are_whole) return false;
  if (IsNamedLikeIdentifier(cells.name)) return 2 * CountDifferent(cells) > rows;
  if (census.numbers != rows || census.most - census.least + 1 != static_cast<double>(rows))
    return false;
  if (census.count_up_by_row && census.least <= 1) return rows >= kLeastRowsToTellIdentifiers;
  return rows >= kLeastRowsToTellAShuffle && CountDifferent(cells) == rows;
}

ColumnVerdict JudgeNumbers(const CellColumn& cells, const Census& census, bool is_date) {
  constexpr double kLeastRelativeRange = 1.0 / 256;
  ColumnVerdict verdict{.column = {.name = cells.name,
                                   .kind = is_date ? Column::Kind::kDate : Column::Kind::kNumber}};
  if (census.numbers == 0) return {.column = verdict.column, .why_left_out = "it is empty"};
  if (is_date || census.most - census.least < std::abs(census.most) * kLeastRelativeRange)
    verdict.column.origin = std::floor(census.least);
  if (!is_date && IsNumberedIdentifier(cells, census)) {
    verdict.why_left_out = "it numbers the rows";
    verdict.is_last_resort = true;
  }
  return verdict;
}

ColumnVerdict JudgeWords(const CellColumn& cells) {
  constexpr size_t kWordsOfASentence = 6;
  constexpr size_t kRowsToLookAt = 1000;
  size_t filled = 0;
  size_t words = 0;
  for (size_t row = 0; row < cells.size() && filled < kRowsToLookAt; ++row) {
    if (IsMissing(cells[row])) continue;
    ++filled;
    words += CountWords(cells[row]);
  }
  const size_t rows = cells.size();
  const size_t different = CountDifferent(cells);
  const bool are_many = different > 3 * kMostCodes || 2 * different > filled;
  ColumnVerdict verdict{.column = {.name = cells.name, .kind = Column::Kind::kCategory}};
  if (are_many && words >= kWordsOfASentence * filled) {
    verdict.column.kind = Column::Kind::kText;
  } else if (different == rows ? rows >= kLeastRowsToTellIdentifiers || words >= 2 * filled
                               : different > 3 * kMostCodes && 2 * different > rows) {
    verdict.why_left_out = "most rows have a value of their own, as with a name or a code";
    verdict.is_last_resort = true;
    if (words > filled) verdict.column.kind = Column::Kind::kText;
  }
  return verdict;
}

// A column of both: a scale such as 1, 2, 3, "more"; codes such as ticket numbers; or a mistake.
absl::StatusOr<ColumnVerdict> JudgeMixture(const Table& table, size_t column,
                                           const Notation& notation, const Census& census) {
  constexpr size_t kMostKindsOfStray = 3;
  const CellColumn& cells = table.columns[column];
  const auto is_number = [&](std::string_view cell) { return notation.Parse(cell).has_value(); };
  const bool are_measurements = CountDifferent(cells, kMostCodes + 1, is_number) > kMostCodes;
  const size_t kinds_of_word = CountDifferent(cells, census.words, std::not_fn(is_number));
  const bool are_words_rare = census.words * 20 <= census.numbers || census.words == kinds_of_word;
  const bool is_mistake =
      (are_measurements &&
       (kinds_of_word <= kMostKindsOfStray || census.words * 5 <= census.numbers)) ||
      (census.numbers >= census.words && kinds_of_word <= kMostKindsOfStray && are_words_rare);
  if (is_mistake) {
    return table.CellError(
        column, census.first_word_row,
        fmt::format("is not a {}, as {} others are; correct it, or give --missing WORD if it "
                    "means no value, or --column NAME=category",
                    notation.is_date ? "date" : "number", census.numbers));
  }
  ColumnVerdict verdict = JudgeWords(cells);
  if (verdict.why_left_out.empty() && verdict.column.is_category() && !notation.is_date) {
    verdict.note =
        fmt::format("'{}' has both numbers and words, such as '{}', and is read as categories",
                    cells.name, Abbreviate(cells[census.first_word_row], 40));
  }
  return verdict;
}

}  // namespace

absl::StatusOr<ColumnVerdict> JudgeColumn(const Table& table, size_t column,
                                          const Notations& notations) {
  const CellColumn& cells = table.columns[column];
  if (cells.declared == Declared::kText) return ColumnVerdict{{cells.name, Column::Kind::kText}};
  if (cells.declared == Declared::kCategory)
    return ColumnVerdict{{cells.name, Column::Kind::kCategory}};
  Notation notation = notations.ForNumbers(column);
  Census census = TakeCensus(cells, notation);
  if (cells.declared != Declared::kNumber && census.words > census.numbers) {
    const Notation for_dates = notations.ForDates(column);
    const Census of_dates = TakeCensus(cells, for_dates);
    if (of_dates.numbers > census.numbers)
      std::tie(notation, census) = std::tie(for_dates, of_dates);
  }
  // A declared column's strays are refused when it is read.
  if (census.words == 0 || cells.declared != Declared::kNothing)
    return JudgeNumbers(cells, census, notation.is_date || cells.declared == Declared::kDate);
  if (census.numbers == 0) return JudgeWords(cells);
  return JudgeMixture(table, column, notation, census);
}

bool LooksLikeClasses(const Table& table, size_t column) {
  const CellColumn& cells = table.columns[column];
  const Census census = TakeCensus(cells, {});
  const size_t different = CountDifferent(cells);
  if (different < 2 || (2 * different > cells.size() && different > 3)) return false;
  return census.words > census.numbers || (census.are_whole && different <= kMostCodes);
}

}  // namespace lyceum::learning
