// Makes handwriting models with the networks of services/learning, from characters that are
// distorted anew each time they are shown. With one thread, a seed gives one model.
#pragma once

#include <string_view>

#include "services/applications/handwriting/inputs.h"
#include "services/learning/models/model.h"

namespace lyceum::handwriting {

// What users call it, and its file.
inline constexpr std::string_view kBuiltInName = "handwriting";
std::string_view BuiltInModel();

// Zero stands for the default.
struct Recipe {
  bool is_classic = false;  // 256-25-36 sigmoid units, which learn by plain backpropagation.
  uint32_t epochs = 0;
  double rate = 0;
  double distortion = 1;
};

// Both need characters, each with a label. If the context stops, the model is the one so far.
absl::StatusOr<learning::Model> Train(const Characters& characters, const Recipe& recipe, Context& context);

// A copy of `base` that has learnt the corrections. Meanwhile it rehearses its own answers for the
// built-in shapes, so that it forgets little. A `rate` of 1 is the usual one.
absl::StatusOr<learning::Model> Teach(const learning::Model& base, const Characters& corrections, double rate, Context& context);

}  // namespace lyceum::handwriting
