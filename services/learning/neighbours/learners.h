#pragma once

#include "services/learning/data/learner.h"

namespace lyceum::learning {

LearnerEntry NeighboursLearner();

}  // namespace lyceum::learning
