// The parts that several replies have.
#pragma once

#include <string>
#include <vector>

#include "lyceum/v1/learning.pb.h"
#include "services/core/text.h"
#include "services/learning/models/model.h"
#include "services/learning/models/report.h"
#include "services/runtime/running.h"

namespace lyceum::learning {

v1::ModelDescription DescriptionOf(const Model& model);

// It must have a row.
v1::QualityReport ReportMessage(const Report& report);

// The model's file and description, and the report unless it has no rows.
absl::Status AddModel(Model& model, const Report& report, const std::string& name,
                      v1::TrainResponse& reply);

template <typename Reply>
void AddNotes(const std::vector<std::string>& notes, Reply& reply, const std::string& prefix = "") {
  constexpr int kMostNotes = 100;
  for (const std::string& note : notes) {
    if (reply.notes_size() < kMostNotes) {
      reply.add_notes(Printable(prefix + note));
    } else if (reply.notes_size() == kMostNotes) {
      reply.add_notes("further notes are left out");
    }
  }
}

}  // namespace lyceum::learning
