// What can be said about a prediction beside its likeliest class.
#pragma once

#include <span>
#include <vector>

#include "services/learning/data/hierarchy.h"
#include "services/learning/models/model.h"

namespace lyceum::learning {

// The path of the likeliest class if that has `min_confidence`. Otherwise the path that takes the
// likeliest branch from the top down for as long as that has; it may be empty.
std::vector<Hierarchy::Level> ConfidentPath(const Hierarchy& hierarchy,
                                            std::span<const float> probabilities,
                                            double min_confidence);

// Up to `count` words of a row that speak for the class, the strongest first.
std::vector<WordWeight> DecidingWords(const Predictor& predictor, const Dataset& data, size_t row,
                                      uint32_t label, size_t count);

// A class beyond the end of the probabilities is one that the model does not know.
bool IsMisfiled(std::span<const float> probabilities, uint32_t filed_under);

}  // namespace lyceum::learning
