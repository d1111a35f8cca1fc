// Alerts, one JSON object a line: Suricata's EVE records, or a short form.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "services/applications/intrusion/assumptions.h"

namespace lyceum::intrusion {

// What the alerts say of one host. Alerts come in floods that have one cause, so only its strongest
// as a source and its strongest as a target count.
struct Suspicion {
  struct Sign {
    double ratio = 0;  // Zero if there is none.
    std::string signature;
  };

  double LikelihoodRatio(const Probabilities& probabilities) const;

  uint64_t alerts = 0;
  Sign as_source;
  Sign as_target;
};

struct Alerts {
  // The result means nothing if the context has stopped.
  static absl::StatusOr<Alerts> Read(const SourceText& source, const Site& site,
                                     const Probabilities& probabilities, Context& context);

  uint64_t count = 0;
  std::vector<Suspicion> hosts;
  // Traffic that arrived: from where, at which host, and for which of its services.
  std::set<std::tuple<Place, Place, std::string>> seen;
  std::vector<std::string> notes;
};

}  // namespace lyceum::intrusion
