// The bytes of a model: a frame with the format's version, the length and a checksum, around the
// learner's name, the schema and the predictor. docs/architecture.md has the layout.
#pragma once

#include <string>

#include "services/core/source_text.h"
#include "services/learning/models/model.h"

namespace lyceum::learning {

std::string SaveModel(const Model& model);

absl::StatusOr<Model> LoadModel(const SourceText& file);

}  // namespace lyceum::learning
