// From a table's cells to a `Dataset` of a given schema.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "services/learning/data/dataset.h"
#include "services/learning/input/table.h"

namespace lyceum::learning {

// Where a table has the columns of a schema.
struct ColumnMap {
  std::vector<size_t> features;  // For IDX, columns of its numbers.
  std::vector<size_t> texts;
  std::optional<size_t> label;
};

// By name, or by position if the table has no header.
absl::StatusOr<ColumnMap> MapColumns(const Table& table, const Schema& schema);

// It may take the table's numbers. Categories that the schema lacks get a note.
absl::StatusOr<Matrix> EncodeFeatures(Table& table, const ColumnMap& map, const Schema& schema,
                                      Context& context);

// A view of each row's text. `joined` holds it where it comes from several columns.
std::vector<std::string_view> Documents(const Table& table, const ColumnMap& map,
                                        CellColumn& joined);

// Every row must have one. The labels that `classes` lacks are added to it.
absl::StatusOr<std::vector<uint32_t>> EncodeLabels(Table& table, size_t column,
                                                   std::vector<std::string>& classes);
absl::StatusOr<std::vector<float>> EncodeTargets(const Table& table, size_t column,
                                                 const Column& label);

}  // namespace lyceum::learning
