#include "clients/cli/learning_requests.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "clients/cli/learning_text.h"
#include "clients/cli/model_names.h"
#include "clients/cli/output_file.h"
#include "clients/cli/replaced_model.h"
#include "services/runtime/built_in_model.h"

namespace lyceum::cli {

using enum Parameter::Count;

Parameter DataParameter() {
  return {"DATA", "FILE", "CSV, TSV, ARFF, IDX, or lines of label<TAB>text", kRequired};
}
Parameter LabelParameter() {
  return {"--label", "COLUMN", "What to predict; by default the likeliest column"};
}
Parameter LabelsParameter() {
  return {"--labels", "FILE", "The labels of IDX data; by default its sibling *labels-idx1*"};
}
Parameter TestLabelsParameter() { return {"--test-labels", "FILE", "The labels of IDX test data"}; }
Parameter OutParameter() {
  return {"--out", "FILE", "Where to keep the model; with a server, its name"};
}

std::vector<Parameter> TableParameters(std::initializer_list<Parameter> own) {
  std::vector<Parameter> all = {DataParameter()};
  all.insert(all.end(), own);
  all.insert(all.end(),
             {{"--column", "NAME=KIND",
               "Read a column as number, date, category or text, or as ignored", kRepeated},
              {"--missing", "WORD", "A further mark of a missing value, beside ?, NA and the like",
               kRepeated},
              LabelsParameter()});
  return all;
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

absl::StatusOr<std::string> PrepareToKeepModel(ModelKind kind, const Arguments& arguments,
                                               const Session& session) {
  if (!arguments.Has("--out")) return "";
  if (session.has_server()) return NewName(arguments.Get("--out"));
  LYCEUM_RETURN_IF_ERROR(CheckNotBuiltIn(arguments.Get("--out")));
  const std::string data = arguments.Get("DATA");
  const std::string test = arguments.Get("--test");
  std::vector<std::string> inputs = arguments.All("DATA");
  inputs.insert(inputs.end(), {LabelsPath(data, arguments.Get("--labels")), test,
                               LabelsPath(test, arguments.Get("--test-labels"))});
  LYCEUM_RETURN_IF_ERROR(CheckOutputPath(arguments.Get("--out"), inputs));
  LYCEUM_RETURN_IF_ERROR(CheckMayReplace(arguments.Get("--out"), kind));
  return "";
}

absl::Status KeepModel(const v1::Artifact& model, const v1::ModelDescription& description,
                       const Arguments& arguments, const Session& session) {
  if (arguments.Has("--out") && !session.has_server())
    LYCEUM_RETURN_IF_ERROR(WriteOutputFile(arguments.Get("--out"), model.data()));
  PrintSummary(description, session);
  if (model.has_stored()) session.PrintLine("stored as " + NameAndVersion(model.stored()));
  return absl::OkStatus();
}

ExitStatus ConcludeWithModel(v1::Outcome outcome, const Arguments& arguments,
                             const Session& session) {
  if (outcome != v1::OUTCOME_SOLVED)
    session.Remark(fmt::format("stopped: {}; this is the best model so far", InWords(outcome)));
  if (!arguments.Has("--out")) session.Remark("the model is not kept; give --out MODEL for that");
  return ExitStatus::kAnswered;
}

}  // namespace lyceum::cli
