// Observations as people save them; docs/inference/sequences.md gives the rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/core/context.h"
#include "services/core/source_text.h"
#include "services/inference/sequences/model.h"

namespace lyceum::sequences {

struct Layout {
  // What ends a sequence. The numbers are those of the API.
  enum class Split : uint8_t { kAutomatic, kLines, kBlankLines, kNone };

  Split split = Split::kAutomatic;
  std::optional<bool> has_header;
  std::vector<std::string> columns;  // Names, or numbers from 1. By default all fields are read.
};

struct Alphabet {
  static Alphabet Of(const Model& model) {
    return {model.dimensions() > 0, model.dimensions(), model.symbols};
  }

  bool is_numeric = false;
  size_t dimensions = 0;  // Zero leaves it to the file.
  Names symbols;          // None leaves them to the file.
};

struct ObservationFile {
  Observations observations;
  Names symbols;
  std::vector<std::string> notes;  // What was assumed.
};

// The result means nothing if the context has stopped.
absl::StatusOr<ObservationFile> ReadObservations(const SourceText& source, Alphabet alphabet,
                                                 const Layout& layout, Context& context);

}  // namespace lyceum::sequences
