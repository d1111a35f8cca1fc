// Makes handwriting models with the networks of services/learning, from characters that are
// distorted anew each time they are shown. With one thread, a seed gives one model.
#pragma once

#include <string_view>

#include "services/applications/handwriting/inputs.h"
#include "services/learning/models/model.h"

namespace lyceum::handwriting {

// Its file.
std::string_view BuiltInModel();

// Zero or nothing stands for the default.
struct Recipe {
  // "outline", or "classic": 256-25-36 sigmoid units, which learn by plain backpropagation.
  std::string preset;
  uint32_t epochs = 0;
  double rate = 0;
  std::optional<double> distortion;
};

// Both need characters, each with a label. If the context stops, the model is the one so far, or
// before the first step has no predictor.
absl::StatusOr<learning::Model> Train(const Characters& characters, const Recipe& recipe,
                                      Context& context);

// A copy of `base` that has learnt the corrections. Meanwhile it rehearses its own answers for the
// built-in shapes, so that it forgets little. A `rate` of 1 is the usual one.
absl::StatusOr<learning::Model> Teach(const learning::Model& base, const Characters& corrections,
                                      double rate, Context& context);

}  // namespace lyceum::handwriting
