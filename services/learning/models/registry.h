#pragma once

#include <vector>

#include "services/learning/data/learner.h"

namespace lyceum::learning {

// Model files hold their names.
const std::vector<LearnerEntry>& Learners();

}  // namespace lyceum::learning
