// The commands that take labelled rows: train, cross-validate and evaluate.
#include <fmt/format.h>

#include "clients/cli/learning_requests.h"
#include "clients/cli/learning_text.h"
#include "clients/cli/model_names.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

Parameter LearnerParameter() {
  return {"--learner", "NAME", "From 'lyceum list learner'; auto by default", kOptional, "learner"};
}
Parameter OptionParameter() {
  return {"--option", "NAME=VALUE", "Set an option of the learner", kRepeated};
}

template <typename Reply>
void PrintNotesAndReport(const Reply& reply, const Session& session, bool follows_text) {
  PrintNotes(reply.notes(), session);
  if (!reply.has_report()) return;
  if (follows_text || !reply.notes().empty()) session.PrintLine("");
  PrintReport(reply.report(), session);
}

absl::StatusOr<ExitStatus> Train(const Arguments& arguments, Session& session) {
  v1::TrainRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_name(),
                          PrepareToKeepModel(ModelKind::kClassifier, arguments, session));
  LYCEUM_RETURN_IF_ERROR(ReadRowsAndSettings(arguments, session, request));
  LYCEUM_RETURN_IF_ERROR(ReadTestRows(arguments, session, request));
  if (arguments.Has("--update")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_base_model(),
                            ModelSource(arguments.Get("--update"), session));
  }
  request.set_skip_validation(arguments.Has("--no-validation"));
  v1::TrainResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (!reply.has_model()) return session.Conclude(reply.outcome());
  LYCEUM_RETURN_IF_ERROR(KeepModel(reply.model(), reply.description(), arguments, session));
  PrintNotesAndReport(reply, session, true);
  return ConcludeWithModel(reply.outcome(), arguments, session);
}

absl::StatusOr<ExitStatus> CrossValidate(const Arguments& arguments, Session& session) {
  v1::CrossValidateRequest request;
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t folds, ReadNumber<uint32_t>(arguments, "--folds"));
  request.set_folds(folds);
  LYCEUM_RETURN_IF_ERROR(ReadRowsAndSettings(arguments, session, request));
  v1::CrossValidateResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  PrintNotesAndReport(reply, session, false);
  if (reply.has_report()) {
    session.PrintLine(fmt::format("\n{} by fold: {:.4g}",
                                  reply.report().has_regression() ? "RMSE" : "accuracy",
                                  fmt::join(reply.fold_scores(), " ")));
  }
  return session.Conclude(reply.outcome());
}

absl::StatusOr<ExitStatus> Evaluate(const Arguments& arguments, Session& session) {
  v1::EvaluateRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_model(), ModelSource(arguments.Get("MODEL"), session));
  LYCEUM_RETURN_IF_ERROR(ReadRows(arguments, session, request));
  v1::EvaluateResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  PrintNotesAndReport(reply, session, false);
  return session.Conclude(reply.outcome());
}

}  // namespace

std::vector<Command> TrainingCommands() {
  return {
      {.name = "train",
       .summary = "Learn to predict a column of a table, or the label of a text",
       .example = "lyceum train examples/learning/tennis.csv --learner tree",
       .parameters = TableParameters(
           {LabelParameter(),
            LearnerParameter(),
            OptionParameter(),
            OutParameter(),
            {"--test", "FILE", "Report on these rows, and not on held-out training rows"},
            TestLabelsParameter(),
            {"--no-validation", "", "Save the second run that held-out rows cost most learners"},
            {"--update", "FILE", "Add the rows to this naive Bayes model"}}),
       .run = Train},
      {.name = "cross-validate",
       .summary = "Measure a learner by stratified cross-validation",
       .example = "lyceum cross-validate examples/learning/tennis.csv --learner bayes --folds 7",
       .parameters = TableParameters({LabelParameter(),
                                      LearnerParameter(),
                                      OptionParameter(),
                                      {"--folds", "N", "10 by default"}}),
       .run = CrossValidate},
      {.name = "evaluate",
       .summary = "Measure a model on labelled rows",
       .example = "lyceum evaluate examples/learning/tennis.model examples/learning/tennis.csv",
       .parameters = {ModelParameter(), DataParameter(), LabelsParameter()},
       .run = Evaluate}};
}

}  // namespace lyceum::cli
