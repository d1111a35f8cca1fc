// Models and reports, for people.
#pragma once

#include "clients/cli/session.h"
#include "lyceum/v1/learning.pb.h"

namespace lyceum::cli {

// Two lines.
void PrintSummary(const v1::ModelDescription& model, const Session& session);
void PrintDescription(const v1::ModelDescription& model, const Session& session);
// They are part of a report, and so go to standard output.
void PrintNotes(const google::protobuf::RepeatedPtrField<std::string>& notes,
                const Session& session);
void PrintReport(const v1::QualityReport& report, const Session& session);

}  // namespace lyceum::cli
