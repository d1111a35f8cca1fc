// From an operator's files to ranked responses. It only reads them, and touches no network.
#pragma once

#include <optional>
#include <vector>

#include "services/applications/intrusion/outbreak.h"

namespace lyceum::intrusion {

struct IncidentFiles {
  SourceText network;
  SourceText alerts;
  std::optional<SourceText> rules;  // These three are built in.
  std::optional<SourceText> probabilities;
  std::optional<SourceText> costs;
};

struct Assessment {
  // An error means nothing if the context has stopped.
  static absl::StatusOr<Assessment> Make(const IncidentFiles& files, Context& context);

  double ChanceNow(Place place) const {
    return appraisal.prospects[0].chances[Outbreak::Now(place)];
  }
  double ChanceLater(Place host, size_t response) const {
    return appraisal.prospects[response].chances[outbreak.Later(host)];
  }
  double ExpectedLoss(Place host, size_t response) const;
  // The exposures that a response most needs to be explained by, the gravest first. They are those
  // that it stops, or leads a blocked host's intruder away from; for doing nothing, all.
  std::vector<uint32_t> GravestExposures(size_t response, size_t count) const;

  Site site;
  Probabilities probabilities;
  Costs costs;
  Alerts alerts;
  Deductions deductions;
  Outbreak outbreak;
  inference::Appraisal appraisal;
  std::vector<size_t> ranking;  // The responses, the best first. Of equal ones, the cheaper.
};

}  // namespace lyceum::intrusion
