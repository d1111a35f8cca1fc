// The JSON form of a chain or an HMM; docs/inference/sequences.md describes it.
#pragma once

#include <string>

#include "services/core/context.h"
#include "services/core/source_text.h"
#include "services/inference/sequences/model.h"

namespace lyceum::sequences {

// The result means nothing if the context has stopped.
absl::StatusOr<Model> ReadModel(const SourceText& source, Context& context);

// In full precision.
std::string WriteModel(const Model& model);

}  // namespace lyceum::sequences
