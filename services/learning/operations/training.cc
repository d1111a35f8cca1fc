// Train and CrossValidate.
#include "services/learning/models/training.h"

#include <fmt/core.h>

#include "services/learning/models/cross_validation.h"
#include "services/learning/operations/inputs.h"
#include "services/learning/operations/operations.h"
#include "services/learning/operations/replies.h"
#include "services/runtime/artifact.h"

namespace lyceum::learning {
namespace {

absl::StatusOr<v1::TrainResponse> TrainAnew(const v1::TrainRequest& request, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Method method, MethodFrom(request.settings()));
  LYCEUM_ASSIGN_OR_RETURN(const Reading training,
                          TrainingRowsFrom(request.data(), request.labels(), request.settings(),
                                           {.is_regression = method.is_regression()}, context));
  // Before training, so that a mistake in it costs no time.
  Reading test;
  if (request.has_test_data() && !context.stopped()) {
    LYCEUM_ASSIGN_OR_RETURN(test, RowsFrom(request.test_data(), request.test_labels(),
                                           training.data.schema, Purpose::kTest, context));
  }
  if (context.stopped()) return Stopped<v1::TrainResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(Fitted fitted, method.Fit(training.data, context));
  if (fitted.model.predictor == nullptr) return Stopped<v1::TrainResponse>(context);

  v1::TrainResponse reply;
  reply.set_outcome(OutcomeSoFar(context));
  AddNotes(training.notes, reply);
  AddNotes(fitted.notes, reply);
  AddNotes(test.notes, reply, "in the test rows, ");
  LYCEUM_ASSIGN_OR_RETURN(const Report report,
                          ReportOn(fitted, method, training,
                                   {.test_rows = request.has_test_data() ? &test : nullptr,
                                    .may_train_again = !request.skip_validation()},
                                   context));
  LYCEUM_RETURN_IF_ERROR(AddModel(fitted.model, report, request.name(), reply));
  return reply;
}

absl::StatusOr<v1::TrainResponse> TrainFurther(const v1::TrainRequest& request, Context& context) {
  if (request.settings().ByteSizeLong() > 0)
    return BadInput("INVALID_OPTION", "a model that takes more rows keeps its settings");
  LYCEUM_ASSIGN_OR_RETURN(const auto base, ModelFrom(request.base_model(), context));
  if (context.stopped()) return Stopped<v1::TrainResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(
      const Reading more,
      RowsFrom(request.data(), request.labels(), base->model.schema, Purpose::kLearnMore, context));
  if (context.stopped()) return Stopped<v1::TrainResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(Model model, Update(base->model, more.data));
  // The new rows are a fair test only of the model that has not seen them.
  const bool has_test = request.has_test_data();
  const Model& tested = has_test ? model : base->model;
  LYCEUM_ASSIGN_OR_RETURN(const Reading test,
                          RowsFrom(has_test ? request.test_data() : request.data(),
                                   has_test ? request.test_labels() : request.labels(),
                                   tested.schema, Purpose::kTest, context));
  if (context.stopped()) return Stopped<v1::TrainResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(
      const Report report,
      Evaluate(tested, test, has_test ? "test rows" : "new rows, before it learnt them", context));
  v1::TrainResponse reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  AddNotes(more.notes, reply);
  LYCEUM_RETURN_IF_ERROR(AddModel(model, report, request.name(), reply));
  return reply;
}

}  // namespace

absl::StatusOr<v1::TrainResponse> TrainOperation(const v1::TrainRequest& request,
                                                 Context& context) {
  if (!request.name().empty()) LYCEUM_RETURN_IF_ERROR(CheckStoredName(request.name()));
  return request.has_base_model() ? TrainFurther(request, context) : TrainAnew(request, context);
}

absl::StatusOr<v1::CrossValidateResponse> CrossValidateOperation(
    const v1::CrossValidateRequest& request, Context& context) {
  constexpr size_t kUsualFolds = 10;
  LYCEUM_ASSIGN_OR_RETURN(const Method method, MethodFrom(request.settings()));
  LYCEUM_ASSIGN_OR_RETURN(const Reading rows,
                          TrainingRowsFrom(request.data(), request.labels(), request.settings(),
                                           {.is_regression = method.is_regression()}, context));
  if (context.stopped()) return Stopped<v1::CrossValidateResponse>(context);
  const size_t size = rows.data.size();
  const size_t folds = request.folds() == 0 ? std::min(kUsualFolds, size) : request.folds();
  if (folds < 2 || folds > size) {
    return BadInput("INVALID_OPTION",
                    fmt::format("folds must be from 2 to the number of rows, which is {}", size));
  }
  CrossValidation validation(method, rows.data, folds, SeedOf(context));
  while (validation.has_folds_left() && !context.stopped())
    LYCEUM_RETURN_IF_ERROR(validation.RunFold(context));

  v1::CrossValidateResponse reply;
  reply.set_outcome(OutcomeSoFar(context));
  AddNotes(rows.notes, reply);
  for (const double score : validation.fold_scores()) reply.add_fold_scores(score);
  if (reply.fold_scores_size() > 0)
    *reply.mutable_report() = ReportMessage(validation.trial().report);
  return reply;
}

}  // namespace lyceum::learning
