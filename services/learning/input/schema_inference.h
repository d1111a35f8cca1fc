#pragma once

#include "services/learning/input/reading.h"

namespace lyceum::learning {

// The column that `options` names, or else the likeliest, with a note.
absl::StatusOr<size_t> FindLabel(Table& table, const ReadOptions& options);

// A schema without categories or words yet. Its features are in order of name, so that the order
// of a file's columns cannot change a model. Notes go to the table.
absl::StatusOr<Schema> InferSchema(Table& table, size_t label, const ReadOptions& options,
                                   Context& context);

}  // namespace lyceum::learning
