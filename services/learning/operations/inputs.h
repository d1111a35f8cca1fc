// The models and rows of requests. No result means anything if the context has stopped.
#pragma once

#include <memory>

#include "lyceum/v1/learning.pb.h"
#include "services/core/input_limits.h"
#include "services/learning/data/hierarchy.h"
#include "services/learning/input/reading.h"
#include "services/learning/models/method.h"
#include "services/runtime/registry.h"
#include "services/runtime/source.h"

namespace lyceum::learning {

// The model may be of any size, since it stays loaded. A file that had to be uploaded is large.
template <typename Request>
Cost InteractiveForFewRows(const Request& request, uint64_t source_bytes) {
  const v1::Source& data = request.data();
  if (data.has_sha256() || data.has_stored() || BytesOf(data).size() > kMebibyte)
    return {Cost::Lane::kHeavy};
  return InteractiveAndCached(request, source_bytes);
}

struct LoadedModel {
  Model model;
  Hierarchy hierarchy;
  uint64_t estimated_bytes;

  uint64_t MemoryBytes() const { return estimated_bytes; }
};

// Models that were used lately stay loaded.
absl::StatusOr<std::shared_ptr<const LoadedModel>> ModelFrom(const v1::Source& source,
                                                             Context& context);

absl::StatusOr<Method> MethodFrom(const v1::TrainingSettings& settings);

// Refuses any other learner.
absl::StatusOr<Method> MixtureMethodFrom(v1::TrainingSettings settings);

// `labels` may be an empty message. The settings are added to `options`.
absl::StatusOr<Reading> TrainingRowsFrom(const v1::Source& data, const v1::Source& labels,
                                         const v1::TrainingSettings& settings, ReadOptions options,
                                         Context& context);
absl::StatusOr<Reading> RowsFrom(const v1::Source& data, const v1::Source& labels,
                                 const std::shared_ptr<const Schema>& schema, Purpose purpose,
                                 Context& context);

}  // namespace lyceum::learning
