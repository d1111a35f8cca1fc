// The commands that take labelled rows: train, cross-validate and evaluate.
#include <fmt/format.h>

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "clients/cli/learning_text.h"
#include "clients/cli/model_names.h"
#include "clients/cli/output_file.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

Parameter DataFile() {
  return {"DATA", "FILE", "CSV, TSV, ARFF, IDX, or lines of label<TAB>text", kRequired};
}
Parameter LabelsFile() {
  return {"--labels", "FILE", "The labels of IDX data; by default its sibling *labels-idx1*"};
}

std::vector<Parameter> TrainingParameters(std::initializer_list<Parameter> more) {
  std::vector<Parameter> all = {
      DataFile(),
      {"--label", "COLUMN", "What to predict; by default the likeliest column"},
      {"--learner", "NAME", "From 'lyceum list learner'; auto by default", kOptional, "learner"},
      {"--option", "NAME=VALUE", "Set an option of the learner", kRepeated},
      {"--column", "NAME=KIND", "Read a column as number, date, category or text, or as ignored",
       kRepeated},
      {"--missing", "WORD", "A further mark of a missing value, beside ?, NA and the like",
       kRepeated},
      LabelsFile()};
  all.insert(all.end(), more);
  return all;
}

// MNIST and its successors name their files in one way.
std::string LabelsPath(const std::string& data, const std::string& given) {
  if (!given.empty()) return given;
  std::filesystem::path sibling = data;
  sibling.replace_filename(
      absl::StrReplaceAll(sibling.filename().native(),
                          {{"images-idx3", "labels-idx1"}, {"images.idx3", "labels.idx1"}}));
  std::error_code ignored;
  return sibling != data && std::filesystem::exists(sibling, ignored) ? sibling.native() : "";
}

template <typename Request>
absl::Status ReadRows(const Arguments& arguments, Session& session, Request& request) {
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_data(), session.ReadSource(arguments.Get("DATA")));
  const std::string labels = LabelsPath(arguments.Get("DATA"), arguments.Get("--labels"));
  if (!labels.empty()) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_labels(), session.ReadSource(labels));
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::TrainingSettings> SettingsFrom(const Arguments& arguments) {
  v1::TrainingSettings settings;
  settings.set_label(Printable(arguments.Get("--label")));
  settings.set_learner(Printable(arguments.Get("--learner")));
  LYCEUM_RETURN_IF_ERROR(
      ReadAssignments(arguments.All("--option"), "--option", *settings.mutable_options()));
  for (const std::string& word : arguments.All("--missing"))
    settings.add_missing_words(Printable(word));
  for (const std::string& given : arguments.All("--column")) {
    const size_t equals = given.rfind('=');  // A column's name may have one, too.
    v1::ColumnKind kind = v1::COLUMN_KIND_UNSPECIFIED;
    v1::ColumnKind_Parse("COLUMN_KIND_" + absl::AsciiStrToUpper(given.substr(equals + 1)), &kind);
    if (equals == std::string::npos || kind == v1::COLUMN_KIND_UNSPECIFIED) {
      return BadInput("USAGE", fmt::format("--column takes NAME=KIND, where KIND is number, date, "
                                           "category, text or ignored, and not '{}'",
                                           Abbreviate(given, 80)));
    }
    (*settings.mutable_columns())[Printable(given.substr(0, equals))] = kind;
  }
  return settings;
}

// They are part of the report.
template <typename Reply>
void PrintNotesAndReport(const Reply& reply, const Session& session, bool follows_text) {
  for (const std::string& note : reply.notes()) session.PrintLine("note      " + note);
  if (!reply.has_report()) return;
  if (follows_text || !reply.notes().empty()) session.PrintLine("");
  PrintReport(reply.report(), session);
}

absl::StatusOr<v1::TrainRequest> TrainRequestFrom(const Arguments& arguments, Session& session) {
  v1::TrainRequest request;
  const std::string test = arguments.Get("--test");
  const std::string test_labels = LabelsPath(test, arguments.Get("--test-labels"));
  if (arguments.Has("--out") && session.has_server()) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_name(), NewName(arguments.Get("--out")));
  } else if (arguments.Has("--out")) {
    const std::string data = arguments.Get("DATA");
    LYCEUM_RETURN_IF_ERROR(
        CheckOutputPath(arguments.Get("--out"),
                        {data, LabelsPath(data, arguments.Get("--labels")), test, test_labels}));
  }
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_settings(), SettingsFrom(arguments));
  LYCEUM_RETURN_IF_ERROR(ReadRows(arguments, session, request));
  if (arguments.Has("--test")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_test_data(), session.ReadSource(test));
  }
  if (!test_labels.empty()) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_test_labels(), session.ReadSource(test_labels));
  }
  if (arguments.Has("--update")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_base_model(),
                            ModelSource(arguments.Get("--update"), session));
  }
  request.set_skip_validation(arguments.Has("--no-validation"));
  return request;
}

absl::StatusOr<ExitStatus> Train(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(v1::TrainRequest request, TrainRequestFrom(arguments, session));
  v1::TrainResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (!reply.has_model()) return session.Conclude(reply.outcome());
  if (arguments.Has("--out") && !session.has_server())
    LYCEUM_RETURN_IF_ERROR(WriteOutputFile(arguments.Get("--out"), reply.model().data()));
  PrintSummary(reply.description(), session);
  if (reply.model().has_stored())
    session.PrintLine("stored as " + NameAndVersion(reply.model().stored()));
  PrintNotesAndReport(reply, session, true);
  if (reply.outcome() != v1::OUTCOME_SOLVED)
    session.Remark(
        fmt::format("stopped: {}; this is the best model so far", InWords(reply.outcome())));
  if (!arguments.Has("--out")) session.Remark("the model is not kept; give --out MODEL for that");
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> CrossValidate(const Arguments& arguments, Session& session) {
  v1::CrossValidateRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_settings(), SettingsFrom(arguments));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t folds, ReadNumber<uint32_t>(arguments, "--folds"));
  request.set_folds(folds);
  LYCEUM_RETURN_IF_ERROR(ReadRows(arguments, session, request));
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
       .parameters = TrainingParameters(
           {{"--out", "FILE", "Where to keep the model; with a server, its name"},
            {"--test", "FILE", "Report on these rows, and not on held-out training rows"},
            {"--test-labels", "FILE", "The labels of IDX test data"},
            {"--no-validation", "", "Save the second run that held-out rows cost most learners"},
            {"--update", "FILE", "Add the rows to this naive Bayes model"}}),
       .run = Train},
      {.name = "cross-validate",
       .summary = "Measure a learner by stratified cross-validation",
       .example = "lyceum cross-validate examples/learning/tennis.csv --learner bayes --folds 7",
       .parameters = TrainingParameters({{"--folds", "N", "10 by default"}}),
       .run = CrossValidate},
      {.name = "evaluate",
       .summary = "Measure a model on labelled rows",
       .example = "lyceum evaluate examples/learning/tennis.model examples/learning/tennis.csv",
       .parameters = {ModelParameter(), DataFile(), LabelsFile()},
       .run = Evaluate}};
}

}  // namespace lyceum::cli
