// A predictor with all that is needed to use it on raw rows and to say what it is.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "services/learning/data/learner.h"

namespace lyceum::learning {

struct Model {
  std::shared_ptr<const Schema> schema;
  const LearnerEntry* learner = nullptr;
  OptionTexts options;
  uint64_t rows = 0;
  std::string quality;  // The gist of its training report.
  std::unique_ptr<Predictor> predictor;
};

// Takes a row's number, and its probabilities or the one number of a regression.
using PredictionSink = std::function<void(size_t, std::span<const float>)>;

// Hands over each row's prediction in order, until the context stops. It is an error if one is not
// finite, or if probabilities do not add up to 1.
absl::Status PredictAll(const Predictor& predictor, const Dataset& data, Context& context,
                        const PredictionSink& sink);

}  // namespace lyceum::learning
