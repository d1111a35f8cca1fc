// What the commands that learn from a table share.
#pragma once

#include <string>
#include <vector>

#include "clients/cli/command.h"
#include "lyceum/v1/learning.pb.h"
#include "services/core/model_kinds.h"

namespace lyceum::cli {

Parameter DataParameter();
Parameter LabelParameter();
Parameter LabelsParameter();
Parameter TestLabelsParameter();
Parameter OutParameter();
// DATA, then `own`, and then those that say how to read the table.
std::vector<Parameter> TableParameters(std::initializer_list<Parameter> own);

absl::StatusOr<v1::TrainingSettings> SettingsFrom(const Arguments& arguments);

// For IDX data: the file that was given, or else its sibling, or else nothing.
std::string LabelsPath(const std::string& data, const std::string& given);

template <typename Request>
absl::Status ReadRows(const Arguments& arguments, Session& session, Request& request) {
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_data(), session.ReadSource(arguments.Get("DATA")));
  const std::string labels = LabelsPath(arguments.Get("DATA"), arguments.Get("--labels"));
  if (labels.empty()) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_labels(), session.ReadSource(labels));
  return absl::OkStatus();
}

template <typename Request>
absl::Status ReadRowsAndSettings(const Arguments& arguments, Session& session, Request& request) {
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_settings(), SettingsFrom(arguments));
  return ReadRows(arguments, session, request);
}

template <typename Request>
absl::Status ReadTestRows(const Arguments& arguments, Session& session, Request& request) {
  if (!arguments.Has("--test")) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_test_data(),
                          session.ReadSource(arguments.Get("--test")));
  const std::string labels = LabelsPath(arguments.Get("--test"), arguments.Get("--test-labels"));
  if (labels.empty()) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_test_labels(), session.ReadSource(labels));
  return absl::OkStatus();
}

// Checks --out before the work starts. Returns the name for a server to store the model under.
absl::StatusOr<std::string> PrepareToKeepModel(ModelKind kind, const Arguments& arguments,
                                               const Session& session);
// Writes the file if there is no server, and says what the model is.
absl::Status KeepModel(const v1::Artifact& model, const v1::ModelDescription& description,
                       const Arguments& arguments, const Session& session);
// The best model so far is an answer.
ExitStatus ConcludeWithModel(v1::Outcome outcome, const Arguments& arguments,
                             const Session& session);

}  // namespace lyceum::cli
