#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/learning/models/model.h"
#include "services/learning/models/report.h"

namespace lyceum::learning {

// How a learner did on training rows that it was not shown.
struct Trial {
  enum class Mark : uint8_t { kUntested, kRight, kWrong };

  Trial(const Dataset& data, std::string measured_on)
      : report(data.schema->label.categories, std::move(measured_on)), marks(data.size()) {}

  void Add(const Dataset& data, size_t row, std::span<const float> prediction);

  Report report;
  std::vector<Mark> marks;  // For each row of a classifier's data.
};

struct Fitted {
  Model model;                 // Without a predictor if the context stopped before there was one.
  std::optional<Trial> trial;  // If training gave one anyway.
  std::vector<std::string> notes;
};

// A learner with its options, or the choice among several.
class Method {
 public:
  // An empty name is "auto".
  static absl::StatusOr<Method> Choose(std::string_view learner, const OptionTexts& options = {});

  bool is_regression() const { return learner_ != nullptr && learner_->is_regression; }
  const OptionValues& options() const { return options_; }

  absl::StatusOr<Fitted> Fit(const Dataset& data, Context& context) const;
  // For a predictor of this learner. Not for "auto".
  Model ModelOf(const Dataset& data, std::unique_ptr<Predictor> predictor) const;

 private:
  const LearnerEntry* learner_ = nullptr;  // Null for "auto".
  OptionTexts texts_;
  OptionValues options_;
};

}  // namespace lyceum::learning
