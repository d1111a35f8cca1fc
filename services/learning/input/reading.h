// From a user's file to a `Dataset`. The result means nothing if the context has stopped.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "services/core/errors.h"
#include "services/core/source_text.h"
#include "services/learning/data/dataset.h"
#include "services/learning/input/table.h"

namespace lyceum::learning {

inline constexpr size_t kMaxClasses = 10'000;

struct ReadOptions {
  std::string label;                   // The column's name. By default the likeliest.
  const SourceText* labels = nullptr;  // For IDX, which keeps them in a second file.
  bool is_regression = false;
  std::map<std::string, CellColumn::Declared> columns;  // In place of what they seem to hold.
  std::vector<std::string> missing_words;
  bool has_label = true;  // Otherwise a column is added that puts all rows in one class.
};

struct Reading {
  Dataset data;
  std::vector<std::string> notes;  // What was guessed or left out.
  // The names of `data.labels`: the schema's classes, and then those that only this file has.
  std::vector<std::string> classes;
};

// Works out the schema.
absl::StatusOr<Reading> ReadTrainingData(const SourceText& source, const ReadOptions& options,
                                         Context& context);

// The cells of a file for a model that has this schema.
absl::StatusOr<Table> ReadTableFor(const Schema& schema, const SourceText& source,
                                   const SourceText* labels, Context& context);

enum class Purpose : uint8_t {
  kPredict,            // All rows; labels are not read.
  kPredictAndCompare,  // All rows, which must have labels.
  kTest,               // The rows that have a label.
  kLearnMore,  // The same, with a copy of the schema that has their new categories and words.
};

absl::StatusOr<Reading> ReadRows(Table table, std::shared_ptr<const Schema> schema, Purpose purpose,
                                 Context& context);

// For a model that has this schema. Rows without a label are left out.
absl::StatusOr<Reading> ReadTestData(const SourceText& source, const SourceText* labels,
                                     std::shared_ptr<const Schema> schema, Context& context);

}  // namespace lyceum::learning
