// Evaluate and DescribeModel.
#include "services/applications/weather/forecaster.h"
#include "services/core/model_kinds.h"
#include "services/learning/models/training.h"
#include "services/learning/operations/inputs.h"
#include "services/learning/operations/operations.h"
#include "services/learning/operations/replies.h"
#include "services/runtime/source.h"

namespace lyceum::learning {
namespace {

v1::DescribeModelResponse Describe(const Model& model, const v1::DescribeModelRequest& request) {
  v1::DescribeModelResponse reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  *reply.mutable_description() = DescriptionOf(model);
  if (request.include_text()) reply.set_text(model.predictor->Text(*model.schema));
  if (request.include_graphviz()) reply.set_graphviz(model.predictor->Graphviz(*model.schema));
  return reply;
}

}  // namespace

absl::StatusOr<v1::EvaluateResponse> EvaluateOperation(const v1::EvaluateRequest& request,
                                                       Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const auto loaded, ModelFrom(request.model(), context));
  if (context.stopped()) return Stopped<v1::EvaluateResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(
      const Reading rows,
      RowsFrom(request.data(), request.labels(), loaded->model.schema, Purpose::kTest, context));
  if (context.stopped()) return Stopped<v1::EvaluateResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(const Report report, Evaluate(loaded->model, rows, "rows", context));
  if (context.stopped()) return Stopped<v1::EvaluateResponse>(context);
  v1::EvaluateResponse reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  *reply.mutable_report() = ReportMessage(report);
  AddNotes(rows.notes, reply);
  return reply;
}

absl::StatusOr<v1::DescribeModelResponse> DescribeModelOperation(
    const v1::DescribeModelRequest& request, Context& context) {
  const auto loaded = ModelFrom(request.model(), context);
  if (context.stopped()) return Stopped<v1::DescribeModelResponse>(context);
  if (loaded.ok()) return Describe((*loaded)->model, request);
  // A weather model has a classifier inside.
  LYCEUM_ASSIGN_OR_RETURN(const SourceText file, LoadSource(request.model(), "model", context));
  if (KindOfModel(file.bytes) != ModelKind::kWeather) return loaded.status();
  LYCEUM_ASSIGN_OR_RETURN(const weather::Forecaster forecaster, weather::Load(file));
  v1::DescribeModelResponse reply = Describe(forecaster.classifier, request);
  reply.mutable_description()->set_summary("weather at " + Summary(forecaster));
  return reply;
}

}  // namespace lyceum::learning
