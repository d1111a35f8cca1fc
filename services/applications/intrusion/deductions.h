// What the operator's Horn rules deduce from the network and the alerts, by forward chaining.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/applications/intrusion/alerts.h"
#include "services/logic/first_order/proof.h"

namespace lyceum::intrusion {

// An intruder at `from` can attack `host`.
struct Exposure {
  Place from;
  Place host;
  std::string service;
  std::string way;
  double chance;  // That it takes the host in one step, if there is such an intruder.
  uint32_t step;  // Of the proof.
};

class Deductions {
 public:
  // Without `rules`, by the built-in ones. The proof has passed its checker.
  static absl::StatusOr<Deductions> Make(const std::optional<SourceText>& rules, const Site& site,
                                         const Alerts& alerts, const Probabilities& probabilities,
                                         Context& context);

  // By host, and then by source.
  const std::vector<Exposure>& exposures() const { return exposures_; }
  // Lines of the form "A because B, C", from the exposure down to the given facts.
  std::vector<std::string> Explain(const Exposure& exposure) const;

 private:
  absl::Status Collect(const Site& site, const Probabilities& probabilities);

  fol::Problem problem_;
  fol::Proof proof_;
  std::vector<Exposure> exposures_;
};

}  // namespace lyceum::intrusion
