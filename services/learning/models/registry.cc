#include "services/learning/models/registry.h"

#include "services/learning/bayes/learners.h"
#include "services/learning/linear/learners.h"
#include "services/learning/mixtures/learners.h"
#include "services/learning/neighbours/learners.h"
#include "services/learning/neural/learners.h"
#include "services/learning/trees/learners.h"

namespace lyceum::learning {

const std::vector<LearnerEntry>& Learners() {
  static const std::vector<LearnerEntry> all = {
      NetworkLearner(), ForestLearner(),     TreeLearner(), BayesLearner(),   NeighboursLearner(),
      LinearLearner(),  PerceptronLearner(), TextLearner(), MixtureLearner(), RegressionLearner(),
  };
  return all;
}

}  // namespace lyceum::learning
