#pragma once

#include <fmt/core.h>

#include <string>

#include "tests/support/datasets.h"

namespace lyceum::test {

// A line of names, and a line for each row, with the label after a bar.
inline std::string Spelt(const learning::Dataset& data) {
  const learning::Schema& schema = *data.schema;
  std::string text;
  for (const learning::Column& column : schema.features) text += column.name + " ";
  text += fmt::format("| {}\n", schema.label.name);
  for (size_t row = 0; row < data.size(); ++row) {
    for (size_t i = 0; i < schema.features.size(); ++i)
      text += fmt::format("{}{}", i == 0 ? "" : " ", schema.features[i].Spell(data.values(row, i)));
    if (!data.labels.empty()) text += fmt::format(" | {}", schema.label.Spell(data.labels[row]));
    text += "\n";
  }
  return text;
}

inline absl::StatusOr<learning::Reading> TryToRead(const std::string& text,
                                                   const learning::ReadOptions& options) {
  Context context;
  return learning::ReadTrainingData({"data", text}, options, context);
}

inline learning::Reading Read(const std::string& text, const learning::ReadOptions& options = {}) {
  return Must(TryToRead(text, options));
}

inline std::string Refusal(const std::string& text, const learning::ReadOptions& options = {}) {
  return MessageOf(TryToRead(text, options).status());
}

}  // namespace lyceum::test
