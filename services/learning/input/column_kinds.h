// Works out what each column of a training file holds.
#pragma once

#include <string>

#include "services/learning/data/schema.h"
#include "services/learning/input/numbers.h"

namespace lyceum::learning {

struct ColumnVerdict {
  Column column;                // Without its categories.
  std::string why_left_out;     // Empty if it is of use.
  bool is_last_resort = false;  // It is left out unless no other column is left.
  std::string note;
};

// Refuses a column of numbers that has a stray word in it.
absl::StatusOr<ColumnVerdict> JudgeColumn(const Table& table, size_t column,
                                          const Notations& notations);

// Whether it has a few values, which repeat.
bool LooksLikeClasses(const Table& table, size_t column);

}  // namespace lyceum::learning
