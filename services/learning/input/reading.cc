#include "services/learning/input/reading.h"

#include <fmt/core.h>

#include <ranges>

#include "absl/strings/match.h"
#include "services/core/text.h"
#include "services/learning/input/categories.h"
#include "services/learning/input/cells.h"
#include "services/learning/input/encoding.h"
#include "services/learning/input/formats.h"
#include "services/learning/input/schema_inference.h"
#include "services/learning/input/totals.h"
#include "services/learning/input/units.h"

namespace lyceum::learning {
namespace {

// ARFF may declare "NA" to be a class.
bool LacksLabel(const CellColumn& labels, size_t row) {
  return IsMissing(labels[row]) && !Contains(labels.declared_categories, labels[row]);
}

absl::StatusOr<size_t> AddOneClass(Table& table) {
  CellColumn column;
  column.name = "component";
  while (table.Find(column.name).ok()) column.name += "'";
  for (size_t row = 0; row < table.size(); ++row) column.Add("1");
  table.columns.push_back(std::move(column));
  return table.columns.size() - 1;
}

absl::Status KeepLabelledRows(Table& table, size_t label) {
  DropRowOfTotals(table);
  const CellColumn& labels = table.columns[label];
  std::vector<uint32_t> kept;
  for (uint32_t row = 0; row < table.size(); ++row) {
    if (!LacksLabel(labels, row)) kept.push_back(row);
  }
  if (kept.empty()) return table.Error(fmt::format("no row has a value for '{}'", labels.name));
  if (kept.size() == table.size()) return absl::OkStatus();
  table.notes.push_back(fmt::format("left out: {} without a value for '{}'",
                                    Counted(table.size() - kept.size(), "row"), labels.name));
  table.KeepRows(kept);
  return absl::OkStatus();
}

absl::Status GrowCategories(Table& table, const ColumnMap& map, Schema& schema) {
  for (size_t i = 0; i < schema.features.size(); ++i) {
    Column& feature = schema.features[i];
    if (!feature.is_category()) continue;
    LYCEUM_RETURN_IF_ERROR(AddCategories(table, map.features[i], feature.categories));
    if (feature.categories.empty())
      return table.Error(fmt::format("column '{}' has no values", feature.name));
  }
  return absl::OkStatus();
}

absl::Status CheckClasses(const Table& table, const Column& label) {
  constexpr size_t kAlwaysFine = 40;
  const size_t count = label.categories.size();
  if (count == 1) {
    return table.Error(
        fmt::format("every row has the same '{}', so there is nothing to learn", label.name));
  }
  const size_t fractions = std::ranges::count_if(label.categories, [](const std::string& name) {
    const double number = ParseNumber(name, DecimalMark::kPoint)
                              .value_or(ParseNumber(name, DecimalMark::kComma).value_or(0));
    return number != std::floor(number);
  });
  const bool mostly_differ = count > kAlwaysFine && 2 * count > table.size();
  if (count <= kMaxClasses && !mostly_differ && 2 * fractions <= kAlwaysFine)
    return absl::OkStatus();
  return table.Error(fmt::format(
      "'{}' has {} different values in {} rows, too many for classes; choose another --label, or "
      "predict a number with --learner regression",
      label.name, count, table.size()));
}

// In a table of any size, such a class is likely a slip of the pen.
void NoteLoneClasses(Reading& reading) {
  constexpr size_t kUsualRowsOfClass = 10;
  std::vector<size_t> rows(reading.classes.size());
  for (const uint32_t label : reading.data.labels) ++rows[label];
  const size_t count = std::ranges::count(rows, 1);
  if (count == 0 || reading.data.size() < kUsualRowsOfClass * rows.size()) return;
  reading.notes.push_back(fmt::format("the class '{}' has only one row{}",
                                      reading.classes[std::ranges::find(rows, 1) - rows.begin()],
                                      count > 1 ? fmt::format(", like {} more", count - 1) : ""));
}

// Rows whose labels the model knows none of are spelt or laid out in another way than it expects.
absl::Status CheckLabelsAreKnown(Table& table, size_t column, const Column& label,
                                 Purpose purpose) {
  const CategoryIndex index(label.categories);
  const CellColumn& cells = table.columns[column];
  size_t known = 0;
  std::vector<size_t> unknown;
  for (size_t row = 0; row < table.size(); ++row) {
    const int32_t found = index.Find(cells[row]);
    known += found >= 0 ? 1 : 0;
    if (found == CategoryIndex::kUnknown) unknown.push_back(row);
  }
  const bool is_document = std::ranges::count(table.columns, "text", &CellColumn::name) > 0;
  if (unknown.empty() || (purpose == Purpose::kPredict && (known > 0 || is_document)))
    return absl::OkStatus();
  if (known == 0 && purpose != Purpose::kPredictAndCompare) {
    return table.CellError(
        column, unknown.front(),
        fmt::format("is no class of the model, such as '{}', and no other row has one{}",
                    label.categories.front(),
                    table.has_header ? "" : "; the file may need a header"));
  }
  table.notes.push_back(fmt::format("the model does not know the label of {}, such as '{}'",
                                    Counted(unknown.size(), "row"),
                                    Abbreviate(cells[unknown.front()], 40)));
  return absl::OkStatus();
}

// `growing` is the schema itself if it may take in what is new, or else null.
absl::StatusOr<Reading> Encode(Table& table, const ColumnMap& map,
                               std::shared_ptr<const Schema> schema, Schema* growing,
                               Context& context) {
  Reading reading;
  Dataset& data = reading.data;
  for (size_t i = 0; i < map.features.size() && !table.numbers; ++i)
    RemoveUnit(schema->features[i].unit, table.columns[map.features[i]]);
  if (map.label) RemoveUnit(schema->label.unit, table.columns[*map.label]);
  if (map.label && schema->label.is_category()) {
    reading.classes = schema->label.categories;
    LYCEUM_ASSIGN_OR_RETURN(data.labels, EncodeLabels(table, *map.label, reading.classes));
    if (growing != nullptr) growing->label.categories = reading.classes;
  } else if (map.label) {
    LYCEUM_ASSIGN_OR_RETURN(data.targets, EncodeTargets(table, *map.label, schema->label));
  }
  if (growing != nullptr) LYCEUM_RETURN_IF_ERROR(GrowCategories(table, map, *growing));
  LYCEUM_ASSIGN_OR_RETURN(data.values, EncodeFeatures(table, map, *schema, context));
  CellColumn joined;
  const std::vector<std::string_view> documents = Documents(table, map, joined);
  if (!documents.empty()) {
    data.words = growing != nullptr ? growing->vocabulary.Learn(documents, context)
                                    : schema->vocabulary.Count(documents, context);
  }
  data.schema = std::move(schema);
  reading.notes = std::move(table.notes);
  return reading;
}

}  // namespace

absl::StatusOr<Reading> ReadTrainingData(const SourceText& source, const ReadOptions& options,
                                         Context& context) {
  LayoutHints hints;
  if (options.label.find_first_not_of("0123456789") != std::string::npos)
    hints.names = {Folded(options.label)};
  LYCEUM_ASSIGN_OR_RETURN(Table table, ReadTable(source, options.labels, hints, context));
  if (context.stopped()) return Reading();
  if (table.size() < 2) return table.Error("it takes at least two rows to learn from");
  table.BlankOut(options.missing_words);
  LYCEUM_ASSIGN_OR_RETURN(const size_t label,
                          options.has_label ? FindLabel(table, options) : AddOneClass(table));
  LYCEUM_RETURN_IF_ERROR(KeepLabelledRows(table, label));
  const auto schema = std::make_shared<Schema>();
  LYCEUM_ASSIGN_OR_RETURN(*schema, InferSchema(table, label, options, context));
  if (context.stopped()) return Reading();
  table.has_header = true;  // The schema has its columns' names, whoever gave them.
  LYCEUM_ASSIGN_OR_RETURN(const ColumnMap map, MapColumns(table, *schema));
  LYCEUM_ASSIGN_OR_RETURN(Reading reading, Encode(table, map, schema, schema.get(), context));
  if (options.has_label && !options.is_regression)
    LYCEUM_RETURN_IF_ERROR(CheckClasses(table, schema->label));
  NoteLoneClasses(reading);
  return reading;
}

absl::StatusOr<Table> ReadTableFor(const Schema& schema, const SourceText& source,
                                   const SourceText* labels, Context& context) {
  const bool is_named_csv = absl::StrContains(absl::AsciiStrToLower(source.name), ".csv");
  LayoutHints hints{.may_be_bare_lines = schema.features.empty() &&
                                         schema.text_columns.size() == 1 && !is_named_csv};
  for (const Column& feature : schema.features) {
    hints.names.push_back(Folded(feature.name));
    for (const std::string& category : feature.categories) hints.values.insert(Folded(category));
  }
  for (const std::string& name : schema.text_columns) hints.names.push_back(Folded(name));
  return ReadTable(source, labels, hints, context);
}

absl::StatusOr<Reading> ReadRows(Table table, std::shared_ptr<const Schema> schema, Purpose purpose,
                                 Context& context) {
  if (context.stopped()) return Reading();
  table.BlankOut(schema->missing_words);
  LYCEUM_ASSIGN_OR_RETURN(ColumnMap map, MapColumns(table, *schema));
  const bool checks_labels =
      purpose != Purpose::kLearnMore && (purpose != Purpose::kPredict || !table.has_header);
  if (map.label && checks_labels && schema->label.is_category())
    LYCEUM_RETURN_IF_ERROR(CheckLabelsAreKnown(table, *map.label, schema->label, purpose));
  if (purpose == Purpose::kPredict) {
    map.label.reset();
  } else if (!map.label) {
    return table.Error(table.numbers ? "give its labels with --labels"
                                     : fmt::format("it lacks the label, '{}'", schema->label.name));
  } else if (purpose != Purpose::kPredictAndCompare) {
    LYCEUM_RETURN_IF_ERROR(KeepLabelledRows(table, *map.label));
  } else {
    for (size_t row = 0; row < table.size(); ++row) {
      if (LacksLabel(table.columns[*map.label], row))
        return table.Error("this row has no label to compare with", table.lines[row]);
    }
  }
  if (purpose != Purpose::kLearnMore)
    return Encode(table, map, std::move(schema), nullptr, context);
  const auto grown = std::make_shared<Schema>(*schema);
  LYCEUM_ASSIGN_OR_RETURN(Reading reading, Encode(table, map, grown, grown.get(), context));
  if (grown->class_count() > kMaxClasses) LYCEUM_RETURN_IF_ERROR(CheckClasses(table, grown->label));
  return reading;
}

absl::StatusOr<Reading> ReadTestData(const SourceText& source, const SourceText* labels,
                                     std::shared_ptr<const Schema> schema, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(Table table, ReadTableFor(*schema, source, labels, context));
  return ReadRows(std::move(table), std::move(schema), Purpose::kTest, context);
}

}  // namespace lyceum::learning
