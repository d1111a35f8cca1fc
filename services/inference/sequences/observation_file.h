// Observations as people save them; docs/inference/sequences.md gives the rules.
#pragma once

#include <string>
#include <vector>

#include "services/core/context.h"
#include "services/core/source_text.h"
#include "services/inference/sequences/alphabet.h"
#include "services/inference/sequences/layout.h"

namespace lyceum::sequences {

struct ObservationFile {
  Observations observations;
  Names symbols;
  std::vector<std::string> notes;  // What was assumed.
};

// The result means nothing if the context has stopped.
absl::StatusOr<ObservationFile> ReadObservations(const SourceText& source, Alphabet alphabet,
                                                 const Layout& layout, Context& context);

}  // namespace lyceum::sequences
