// Rows that come as names and values, and not as a file.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "services/learning/data/schema.h"
#include "services/learning/input/table.h"

namespace lyceum::learning {

struct NamedCell {
  std::string_view column;
  std::string_view cell;
};

using NamedRow = std::vector<NamedCell>;

// A table with the columns of the schema's training file. What a row leaves out is missing, so a
// name that the file did not have is refused as a likely misspelling.
absl::StatusOr<Table> TableOfNamedRows(std::span<const NamedRow> rows, const Schema& schema,
                                       Context& context);

}  // namespace lyceum::learning
