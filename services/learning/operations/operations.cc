#include "services/learning/operations/operations.h"

#include "services/learning/models/automatic.h"
#include "services/learning/models/registry.h"
#include "services/learning/operations/inputs.h"
#include "services/learning/operations/mixtures.h"

namespace lyceum::learning {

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
