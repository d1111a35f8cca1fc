#pragma once

#include <span>
#include <string>
#include <utility>

#include "services/learning/mixtures/fitting.h"

namespace lyceum::learning {

LearnerEntry MixtureLearner();

// The names of a parent and its child.
using NamedArc = std::pair<std::string, std::string>;

// From the learner's options. If there are arcs, the networks have those and no others.
absl::StatusOr<MixtureSettings> SettingsFor(const Schema& schema, const Variables& variables,
                                            const OptionValues& options,
                                            std::span<const NamedArc> arcs = {});

}  // namespace lyceum::learning
