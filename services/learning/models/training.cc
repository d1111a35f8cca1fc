#include "services/learning/models/training.h"

#include <fmt/core.h>

#include "services/learning/models/cross_validation.h"

namespace lyceum::learning {

absl::StatusOr<Report> Evaluate(const Model& model, const Reading& rows, std::string measured_on,
                                Context& context) {
  Report report(rows.classes, std::move(measured_on));
  LYCEUM_RETURN_IF_ERROR(PredictAll(*model.predictor, rows.data, context,
                                    [&](size_t row, std::span<const float> prediction) {
                                      report.Add(rows.data, row, prediction);
                                    }));
  return report;
}

absl::StatusOr<Report> ReportOn(const Fitted& fitted, const Method& method, const Reading& training,
                                ReportSource source, Context& context) {
  constexpr size_t kFolds = 5;
  constexpr size_t kEnoughHeldOut = 1000;
  constexpr double kOvertimeSeconds = 0.25;
  if (source.test_rows == nullptr && fitted.trial) return fitted.trial->report;
  if (source.test_rows == nullptr && source.may_train_again) {
    CrossValidation validation(method, training.data, kFolds, SeedOf(context));
    const Report& report = validation.trial().report;
    // A run that fails must not take the finished model with it.
    while (validation.has_folds_left() && report.rows() < kEnoughHeldOut && !context.stopped()) {
      if (!validation.RunFold(context).ok()) break;
    }
    if (report.rows() > 0) return report;
  }
  const Reading& rows = source.test_rows != nullptr ? *source.test_rows : training;
  const char* const name =
      source.test_rows != nullptr ? "test rows" : "training rows, which flatter a model";
  LYCEUM_ASSIGN_OR_RETURN(Report report, Evaluate(fitted.model, rows, name, context));
  if (!context.stopped() || context.stop_reason() == Outcome::kCancelled) return report;
  Context overtime({.deadline = Clock::now() + Seconds(kOvertimeSeconds)});
  return Evaluate(fitted.model, rows, name, overtime);
}

absl::StatusOr<Model> Update(const Model& model, const Dataset& more) {
  Model updated{.schema = more.schema,
                .learner = model.learner,
                .options = model.options,
                .rows = model.rows + more.size(),
                .predictor = model.predictor->Updated(more)};
  if (updated.predictor != nullptr) return updated;
  return BadInput("CANNOT_UPDATE",
                  fmt::format("only naive Bayes takes more rows; train this {} model again on all",
                              model.learner->description.name));
}

}  // namespace lyceum::learning
