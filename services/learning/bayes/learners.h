#pragma once

#include "services/learning/data/learner.h"

namespace lyceum::learning {

LearnerEntry BayesLearner();

}  // namespace lyceum::learning
