#pragma once

#include "services/learning/data/learner.h"

namespace lyceum::learning {

LearnerEntry TreeLearner();
LearnerEntry ForestLearner();

}  // namespace lyceum::learning
