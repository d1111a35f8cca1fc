#include "services/learning/input/schema_inference.h"

#include <fmt/core.h>

#include <ranges>

#include "absl/strings/numbers.h"
#include "services/core/text.h"
#include "services/learning/input/categories.h"
#include "services/learning/input/column_kinds.h"
#include "services/learning/input/layout.h"
#include "services/learning/input/units.h"

namespace lyceum::learning {
namespace {

using Declared = CellColumn::Declared;

Schema SchemaOfPixels(size_t count) {
  Schema schema;
  for (size_t i = 0; i < count; ++i) {
    schema.features.push_back({.name = fmt::format("p{}", i)});
    schema.file_columns.push_back(schema.features.back().name);
  }
  return schema;
}

absl::StatusOr<std::vector<ColumnVerdict>> JudgeColumns(Table& table, size_t label,
                                                        const ReadOptions& options,
                                                        Context& context) {
  std::vector<bool> is_chosen(table.columns.size());
  for (const auto& [name, declared] : options.columns) {
    LYCEUM_ASSIGN_OR_RETURN(const size_t column, table.Find(name));
    table.columns[column].declared = declared;
    is_chosen[column] = true;
  }
  std::vector<std::string> units(table.columns.size());
  for (size_t i = 0; i < units.size(); ++i) {
    if (i == label || table.columns[i].declared > Declared::kNumber) continue;
    LYCEUM_ASSIGN_OR_RETURN(units[i], UnitOf(table, i));
    RemoveUnit(units[i], table.columns[i]);
  }
  const Notations notations(table);
  std::vector<ColumnVerdict> verdicts;
  for (size_t i = 0; i < table.columns.size() && !context.ShouldStop(10 * table.size()); ++i) {
    if (i == label || table.columns[i].declared == Declared::kIgnored) continue;
    LYCEUM_ASSIGN_OR_RETURN(ColumnVerdict verdict, JudgeColumn(table, i, notations));
    verdict.column.unit = units[i];
    // Without classes, a column that counts up is as likely the time.
    const bool is_wanted = is_chosen[i] || ((options.is_regression || !options.has_label) &&
                                            verdict.column.kind == Column::Kind::kNumber &&
                                            !Folded(verdict.column.name).ends_with("id"));
    if (is_wanted && verdict.is_last_resort) verdict.why_left_out.clear();
    verdicts.push_back(std::move(verdict));
  }
  return verdicts;
}

// A table of short texts, or of one column that counts up, has nothing else to learn from.
void TakeLastResort(std::vector<ColumnVerdict>& verdicts) {
  if (Contains(verdicts | std::views::transform(&ColumnVerdict::why_left_out), "")) return;
  for (const Column::Kind kind : {Column::Kind::kText, Column::Kind::kNumber}) {
    bool is_found = false;
    for (ColumnVerdict& verdict : verdicts) {
      if (!verdict.is_last_resort || verdict.column.kind != kind) continue;
      verdict.why_left_out.clear();
      is_found = true;
    }
    if (is_found) return;
  }
}

absl::StatusOr<Column> LabelColumn(Table& table, size_t label, bool is_regression) {
  CellColumn& cells = table.columns[label];
  if (!is_regression) return Column{.name = cells.name, .kind = Column::Kind::kCategory};
  cells.declared = Declared::kNumber;
  LYCEUM_ASSIGN_OR_RETURN(const std::string unit, UnitOf(table, label));
  RemoveUnit(unit, cells);
  LYCEUM_ASSIGN_OR_RETURN(ColumnVerdict verdict, JudgeColumn(table, label, Notations(table)));
  verdict.column.unit = unit;
  return std::move(verdict.column);
}

}  // namespace

absl::StatusOr<size_t> FindLabel(Table& table, const ReadOptions& options) {
  if (table.numbers) {
    if (!table.columns.empty()) return 0;
    return table.Error("IDX data keeps its labels in a second file; give it with --labels");
  }
  if (table.columns.size() < 2) {
    return table.Error(
        "it has one column; separate the label from the rest by commas, "
        "semicolons or tabs");
  }
  size_t number = 0;
  if (!table.has_header && absl::SimpleAtoi(options.label, &number))
    return table.Find(fmt::format("column {}", number));
  if (!options.label.empty()) return table.Find(options.label);
  const size_t last = table.columns.size() - 1;
  if (table.has_label_last && table.columns[last].declared == Declared::kCategory) return last;
  for (size_t i = 0; i <= last; ++i) {
    if (IsUsualLabelName(Folded(table.columns[i].name))) return i;
  }
  for (const size_t end : {last, size_t{0}}) {
    if (!options.is_regression && !LooksLikeClasses(table, end)) continue;
    table.notes.push_back(
        fmt::format("the label is the {} column, '{}'; choose another with --label",
                    end == 0 ? "first" : "last", table.columns[end].name));
    return end;
  }
  return table.Error(
      "neither its first nor its last column looks like classes; name the one to "
      "predict with --label");
}

absl::StatusOr<Schema> InferSchema(Table& table, size_t label, const ReadOptions& options,
                                   Context& context) {
  Schema schema = SchemaOfPixels(table.numbers ? table.numbers->cols() : 0);
  schema.missing_words = options.missing_words;
  LYCEUM_ASSIGN_OR_RETURN(schema.label, LabelColumn(table, label, options.is_regression));
  for (const CellColumn& cells : table.columns) schema.file_columns.push_back(cells.name);
  LYCEUM_ASSIGN_OR_RETURN(std::vector<ColumnVerdict> verdicts,
                          JudgeColumns(table, label, options, context));
  TakeLastResort(verdicts);
  std::ranges::sort(verdicts, IsNaturallyBefore,
                    [](const ColumnVerdict& verdict) -> auto& { return verdict.column.name; });
  for (ColumnVerdict& verdict : verdicts) {
    if (!verdict.note.empty()) table.notes.push_back(verdict.note);
    if (!verdict.why_left_out.empty()) {
      table.notes.push_back(
          fmt::format("'{}' is left out: {}{}", verdict.column.name, verdict.why_left_out,
                      verdict.is_last_resort ? "; --column NAME=KIND keeps it" : ""));
    } else if (verdict.column.kind == Column::Kind::kText) {
      schema.text_columns.push_back(verdict.column.name);
    } else {
      schema.features.push_back(std::move(verdict.column));
    }
  }
  if (schema.features.empty() && schema.text_columns.empty() && !context.stopped()) {
    return table.Error(fmt::format("no column is left to learn from{}",
                                   table.notes.empty() ? "" : "; " + table.notes.back()));
  }
  return schema;
}

}  // namespace lyceum::learning
