// Brings a table and a network together. If the context stops, the result is an error that means
// nothing.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "services/core/source_text.h"
#include "services/inference/fitting/arcs.h"
#include "services/inference/fitting/observations.h"

namespace lyceum::inference {

struct TableOptions {
  std::vector<std::string> missing_words;
  std::vector<std::string> ignored;  // Columns.
  std::string count_column;          // It says how often each row occurred.
  // For variables that no network file declares, in place of the values that occur.
  std::map<std::string, std::vector<std::string>> states;
  // Variables that are never observed, with the number of their states. Zero is the declared
  // number, or else 2.
  std::map<std::string, uint32_t> hidden;
};

struct Study {
  Network network;
  Observations observations;  // At least one row, and each has a value.
  std::vector<std::string> notes;
};

// Each variable needs a column, unless it is named as hidden.
absl::StatusOr<Study> StudyOfNetwork(const SourceText& data, Network network,
                                     const TableOptions& options, Context& context);

// The variables are those that the arcs name.
absl::StatusOr<Study> StudyOfArcs(const SourceText& data, const TypedArcs& arcs,
                                  const TableOptions& options, Context& context);

// A variable for each column, and no arcs.
absl::StatusOr<Study> StudyOfColumns(const SourceText& data, const TableOptions& options,
                                     Context& context);

}  // namespace lyceum::inference
