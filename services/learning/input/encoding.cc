#include "services/learning/input/encoding.h"

#include <fmt/core.h>

#include <limits>

#include "services/core/text.h"
#include "services/learning/input/categories.h"
#include "services/learning/input/numbers.h"

namespace lyceum::learning {
namespace {

constexpr float kMissingValue = std::numeric_limits<float>::quiet_NaN();

// Reads one column of a table as one of a schema.
class ColumnEncoder {
 public:
  static absl::StatusOr<ColumnEncoder> For(const Table& table, size_t index, const Column& column,
                                           const Notations& notations) {
    ColumnEncoder encoder(table, index, column);
    if (column.is_category()) {
      encoder.categories_.emplace(column.categories);
    } else {
      LYCEUM_ASSIGN_OR_RETURN(encoder.notation_,
                              notations.Settled(index, column.kind == Column::Kind::kDate));
    }
    return encoder;
  }

  // Writes the rows from `first` up to `end`, `stride` floats apart.
  absl::Status Encode(size_t first, size_t end, float* out, size_t stride) {
    const CellColumn& cells = table_->columns[index_];
    for (size_t row = first; row < end; ++row, out += stride) {
      if (categories_) {
        const int32_t category = categories_->Find(cells[row]);
        *out = category < 0 ? kMissingValue : static_cast<float>(category);
        if (category == CategoryIndex::kUnknown && unknown_count_++ == 0) unknown_row_ = row;
      } else if (const std::optional<double> number = notation_.Parse(cells[row])) {
        const double value = *number - column_->origin;
        if (std::abs(value) > Dataset::kLargestValue)
          return table_->CellError(index_, row, "is beyond 1e30");
        *out = static_cast<float>(value);
      } else if (IsMissing(cells[row])) {
        *out = kMissingValue;
      } else {
        return table_->CellError(index_, row,
                                 notation_.is_date ? "is not a date" : "is not a number");
      }
    }
    return absl::OkStatus();
  }

  void AddNote(std::vector<std::string>& notes) const {
    if (unknown_count_ == 0) return;
    notes.push_back(fmt::format(
        "'{}' has {} that the model does not know, such as '{}', taken as missing", column_->name,
        Counted(unknown_count_, "value"), Abbreviate(table_->columns[index_][unknown_row_], 40)));
  }

 private:
  ColumnEncoder(const Table& table, size_t index, const Column& column)
      : table_(&table), index_(index), column_(&column) {}

  const Table* table_;
  size_t index_;
  const Column* column_;
  std::optional<CategoryIndex> categories_;
  Notation notation_;
  size_t unknown_count_ = 0;
  size_t unknown_row_ = 0;
};

Matrix TakeNumbers(Matrix numbers, const ColumnMap& map, const Schema& schema) {
  if (!std::ranges::is_sorted(map.features)) numbers = numbers(Eigen::all, map.features).eval();
  for (size_t i = 0; i < schema.features.size(); ++i) {
    const double origin = schema.features[i].origin;
    if (origin != 0) numbers.col(i).array() -= static_cast<float>(origin);
  }
  return numbers;
}

}  // namespace

absl::StatusOr<Matrix> EncodeFeatures(Table& table, const ColumnMap& map, const Schema& schema,
                                      Context& context) {
  // The table is stored by column and the result by row; a block of both fits in the cache.
  constexpr size_t kBlockRows = 128;
  if (table.numbers) return TakeNumbers(*std::move(table.numbers), map, schema);
  const Notations notations(table);
  std::vector<ColumnEncoder> encoders;
  for (size_t i = 0; i < map.features.size(); ++i) {
    LYCEUM_ASSIGN_OR_RETURN(
        ColumnEncoder encoder,
        ColumnEncoder::For(table, map.features[i], schema.features[i], notations));
    encoders.push_back(std::move(encoder));
  }
  const size_t width = encoders.size();
  Matrix values(table.size(), width);
  for (size_t row = 0; row < table.size() && !context.ShouldStop(kBlockRows * width);
       row += kBlockRows) {
    const size_t end = std::min(row + kBlockRows, table.size());
    for (size_t i = 0; i < width; ++i)
      LYCEUM_RETURN_IF_ERROR(encoders[i].Encode(row, end, &values(row, i), width));
  }
  for (const ColumnEncoder& encoder : encoders) encoder.AddNote(table.notes);
  return values;
}

std::vector<std::string_view> Documents(const Table& table, const ColumnMap& map,
                                        CellColumn& joined) {
  if (map.texts.empty()) return {};
  for (size_t row = 0; row < table.size() && map.texts.size() > 1; ++row) {
    std::string text;
    for (const size_t column : map.texts) text.append(table.columns[column][row]).push_back(' ');
    joined.Add(text);
  }
  const CellColumn& texts = map.texts.size() > 1 ? joined : table.columns[map.texts.front()];
  std::vector<std::string_view> documents(table.size());
  for (size_t row = 0; row < table.size(); ++row) documents[row] = texts[row];
  return documents;
}

absl::StatusOr<std::vector<uint32_t>> EncodeLabels(Table& table, size_t column,
                                                   std::vector<std::string>& classes) {
  const CellColumn& cells = table.columns[column];
  std::vector<uint32_t> labels(table.size());
  const auto find_all = [&] {
    const CategoryIndex index(classes);
    for (size_t row = 0; row < labels.size(); ++row) {
      const int32_t label = index.Find(cells[row]);
      if (label < 0) return std::optional(row);
      labels[row] = label;
    }
    return std::optional<size_t>();
  };
  if (!find_all()) return labels;
  LYCEUM_RETURN_IF_ERROR(AddCategories(table, column, classes));
  const std::optional<size_t> unmatched = find_all();
  if (!unmatched) return labels;
  return table.CellError(column, *unmatched, "could be either of two classes that differ in case");
}

absl::StatusOr<std::vector<float>> EncodeTargets(const Table& table, size_t column,
                                                 const Column& label) {
  LYCEUM_ASSIGN_OR_RETURN(ColumnEncoder encoder,
                          ColumnEncoder::For(table, column, label, Notations(table)));
  std::vector<float> targets(table.size());
  LYCEUM_RETURN_IF_ERROR(encoder.Encode(0, targets.size(), targets.data(), 1));
  return targets;
}

}  // namespace lyceum::learning
