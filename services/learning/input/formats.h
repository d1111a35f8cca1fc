// A reader for each format. Each returns part of the table if the context stops.
#pragma once

#include <string_view>

#include "services/core/source_text.h"
#include "services/learning/input/layout.h"
#include "services/learning/input/table.h"

namespace lyceum::learning {

// Tells the format by the contents. `labels` is the second file of IDX, or null.
absl::StatusOr<Table> ReadTable(const SourceText& source, const SourceText* labels,
                                const LayoutHints& hints, Context& context);

// CSV, TSV and lines of a label, a tab and a text.
absl::Status ReadDelimited(std::string_view text, const LayoutHints& hints, Table& table,
                           Context& context);

bool IsArff(std::string_view text);
absl::Status ReadArff(std::string_view text, Table& table, Context& context);

bool IsIdx(std::string_view bytes);
absl::Status ReadIdx(const SourceText& images, const SourceText* labels, Table& table,
                     Context& context);

}  // namespace lyceum::learning
