// Evaluate and DescribeModel.
#include "services/learning/models/training.h"
#include "services/learning/operations/inputs.h"
#include "services/learning/operations/operations.h"
#include "services/learning/operations/replies.h"

namespace lyceum::learning {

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
  LYCEUM_ASSIGN_OR_RETURN(const auto loaded, ModelFrom(request.model(), context));
  if (context.stopped()) return Stopped<v1::DescribeModelResponse>(context);
  const Model& model = loaded->model;
  v1::DescribeModelResponse reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  *reply.mutable_description() = DescriptionOf(model);
  if (request.include_text()) reply.set_text(model.predictor->Text(*model.schema));
  if (request.include_graphviz()) reply.set_graphviz(model.predictor->Graphviz(*model.schema));
  return reply;
}

}  // namespace lyceum::learning
