// What a model knows about its input: all that is needed to turn a raw row into numbers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "services/learning/data/archive.h"
#include "services/learning/data/vocabulary.h"

namespace lyceum::learning {

struct Column {
  // The numbers are stored.
  enum class Kind : uint8_t { kNumber, kDate, kCategory, kText };

  std::string name;  // Like the categories, printable UTF-8.
  Kind kind = Kind::kNumber;
  std::vector<std::string> categories;
  // Taken off every number, so that a float can tell apart large ones that are close together.
  double origin = 0;
  std::string unit;  // May follow each number in a file, such as "mm".

  bool is_category() const { return kind == Kind::kCategory; }
  // A value of a `Dataset`, as a user would write it.
  std::string Spell(float value) const;
};

struct Schema {
  std::vector<Column> features;           // Numbers, dates and categories.
  std::vector<std::string> text_columns;  // Their words make up a row's document.
  Vocabulary vocabulary;
  Column label;  // A category for a classifier, and a number for a regression.
  // All columns of the training file in its order, for files without a header.
  std::vector<std::string> file_columns;
  std::vector<std::string> missing_words;  // The user's own marks for a missing value.

  size_t class_count() const { return label.categories.size(); }
  size_t output_count() const { return label.is_category() ? class_count() : 1; }

  void Save(ArchiveWriter& writer) const;
  static Schema Load(ArchiveReader& reader);
};

}  // namespace lyceum::learning
