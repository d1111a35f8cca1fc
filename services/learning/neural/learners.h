#pragma once

#include "services/learning/data/learner.h"

namespace lyceum::learning {

// "network": a feed-forward neural network, or a voting ensemble of them.
LearnerEntry NetworkLearner();

}  // namespace lyceum::learning
