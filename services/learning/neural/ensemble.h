// The predictor of the "network" learner: the inputs' scaling, and one or more networks that vote.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "services/learning/data/learner.h"
#include "services/learning/data/scaling.h"
#include "services/learning/neural/network.h"

namespace lyceum::learning {

// The numbers are stored.
enum class Vote : uint8_t {
  kMean,      // Of the members' probabilities.
  kMajority,  // A vote for each member's best class. The mean is one more, which breaks ties.
};

// Two classes share one sigmoid output.
size_t OutputsFor(size_t classes, Activation output);

// Adds `weight` times the probability of each class to `sums`.
void AddProbabilities(const NetworkShape& shape, const float* outputs, float weight,
                      std::span<float> sums);

// There must be a member.
std::unique_ptr<Predictor> MakeEnsemble(Scaling scaling, std::vector<Network> members, Vote vote);
std::unique_ptr<Predictor> LoadEnsemble(ArchiveReader& reader, const Schema& schema);

// For training it further. Null if the predictor is of another kind.
const Network* FirstNetworkOf(const Predictor& predictor);

}  // namespace lyceum::learning
