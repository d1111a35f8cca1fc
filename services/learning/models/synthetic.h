// Rows that are drawn from mixtures, and the experiment that shows what they are worth.
#pragma once

#include <optional>
#include <vector>

#include "services/learning/input/reading.h"
#include "services/learning/mixtures/class_mixtures.h"
#include "services/learning/models/method.h"

namespace lyceum::learning {

// Refuses a model of another kind, and one with text.
absl::StatusOr<const ClassMixtures*> MixturesOf(const Model& model);

// With a header, and the label last.
std::string ToCsv(const Dataset& data, Context& context);

struct SyntheticPlan {
  Method mixtures;
  Method network;
  std::vector<double> scales;
  size_t rows;
};

// The shares of test rows that are wrong, as far as it came before the context stopped.
struct SyntheticErrors {
  struct AtScale {
    double scale;
    double synthetic;
    double both;
  };

  std::optional<double> mixtures;
  std::optional<double> real;
  std::vector<AtScale> trials;
};

absl::StatusOr<SyntheticErrors> CompareSynthetic(const SyntheticPlan& plan, const Dataset& real,
                                                 const Reading& test, Context& context);

}  // namespace lyceum::learning
