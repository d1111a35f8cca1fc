#include "services/learning/models/method.h"

#include "absl/strings/ascii.h"
#include "services/core/text.h"
#include "services/learning/models/automatic.h"
#include "services/learning/models/registry.h"
#include "services/learning/models/word_columns.h"

namespace lyceum::learning {

void Trial::Add(const Dataset& data, size_t row, std::span<const float> prediction) {
  report.Add(data, row, prediction);
  if (!report.is_regression())
    marks[row] = LargestAt(prediction) == data.labels[row] ? Mark::kRight : Mark::kWrong;
}

absl::StatusOr<Method> Method::Choose(std::string_view learner, const OptionTexts& options) {
  Method method;
  if (learner.empty() || absl::AsciiStrToLower(std::string(learner)) == AutomaticLearner().name) {
    if (options.empty()) return method;
    return BadInput("INVALID_OPTION", "options belong to a learner; name one with --learner");
  }
  LYCEUM_ASSIGN_OR_RETURN(method.learner_, FindByName(Learners(), "learner", learner));
  LYCEUM_ASSIGN_OR_RETURN(method.options_,
                          OptionValues::Parse(method.learner_->description, options));
  for (const auto& [name, value] : options) method.texts_[Printable(name)] = Printable(value);
  return method;
}

absl::StatusOr<Fitted> Method::Fit(const Dataset& data, Context& context) const {
  if (learner_ == nullptr) return FitAutomatically(data, context);
  LYCEUM_ASSIGN_OR_RETURN(Trained trained, TrainOnAnyData(*learner_, data, options_, context));
  Fitted fitted{.model = ModelOf(data, std::move(trained.predictor))};
  if (!trained.held_out || trained.held_out->rows.empty()) return fitted;
  const HeldOut& held_out = *trained.held_out;
  Trial& trial = fitted.trial.emplace(data, held_out.method);
  for (size_t i = 0; i < held_out.rows.size(); ++i)
    trial.Add(data, held_out.rows[i], RowOf(held_out.predictions, i));
  return fitted;
}

Model Method::ModelOf(const Dataset& data, std::unique_ptr<Predictor> predictor) const {
  return {.schema = data.schema,
          .learner = learner_,
          .options = texts_,
          .rows = data.size(),
          .predictor = std::move(predictor)};
}

}  // namespace lyceum::learning
