// Lets any learner take text: one that reads no words gets the most common of them as columns that
// say whether a row has the word.
#pragma once

#include "services/learning/data/learner.h"

namespace lyceum::learning {

absl::StatusOr<Trained> TrainOnAnyData(const LearnerEntry& learner, const Dataset& data,
                                       const OptionValues& options, Context& context);

std::unique_ptr<Predictor> LoadForAnyData(const LearnerEntry& learner, ArchiveReader& reader,
                                          const Schema& schema);

}  // namespace lyceum::learning
