#include "services/learning/operations/operations.h"

#include "services/core/input_limits.h"
#include "services/learning/models/automatic.h"
#include "services/learning/models/registry.h"
#include "services/learning/operations/mixtures.h"
#include "services/runtime/source.h"

namespace lyceum::learning {
namespace {

// The model may be of any size, since it stays loaded. A file that had to be uploaded is large.
template <typename Request>
Cost InteractiveForFewRows(const Request& request, uint64_t source_bytes) {
  const v1::Source& data = request.data();
  if (data.has_sha256() || data.has_stored() || BytesOf(data).size() > kMebibyte)
    return {Cost::Lane::kHeavy};
  return InteractiveAndCached(request, source_bytes);
}

}  // namespace

void Register(Registry& registry) {
  registry.Add(TrainOperation, AlwaysHeavy<v1::TrainRequest>);
  registry.Add(CrossValidateOperation, AlwaysHeavy<v1::CrossValidateRequest>);
  registry.Add(EvaluateOperation, InteractiveForFewRows<v1::EvaluateRequest>);
  registry.Add(ClassifyOperation, InteractiveForFewRows<v1::ClassifyRequest>);
  registry.Add(DescribeModelOperation, InteractiveAndCached<v1::DescribeModelRequest>);
  registry.Add(FitMixtureOperation, AlwaysHeavy<v1::FitMixtureRequest>);
  registry.Add(SampleMixtureOperation, InteractiveAndCached<v1::SampleMixtureRequest>);
  registry.Add(CompareSyntheticOperation, AlwaysHeavy<v1::CompareSyntheticRequest>);
  registry.Offer("learner", AutomaticLearner());
  for (const LearnerEntry& entry : Learners()) registry.Offer("learner", entry.description);
}

}  // namespace lyceum::learning
