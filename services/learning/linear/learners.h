// Models that add up a weight for each scaled column and each word.
#pragma once

#include "services/learning/data/learner.h"

namespace lyceum::learning {

LearnerEntry PerceptronLearner();
LearnerEntry LinearLearner();
LearnerEntry RegressionLearner();
LearnerEntry TextLearner();

}  // namespace lyceum::learning
