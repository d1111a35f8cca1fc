// An attack as a decision network. Reachability has loops, so the network has a node for each host
// at each step. In a step, an intruder tries every exposure from the hosts that it held at the one
// before, and from their subnets. Two steps lead up to the alerts, and the others follow the
// response.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "services/applications/intrusion/deductions.h"
#include "services/inference/noisy_or/model.h"

namespace lyceum::intrusion {

struct Response {
  // The numbers are those of the API.
  enum class Kind : uint8_t { kNothing = 1, kBlockHost, kBlockService, kBlockSubnet };

  Kind kind;
  std::string target;
  std::vector<uint32_t> closes;  // Exposures that the block itself stops.
};

struct Outbreak {
  // The result means nothing if the context has stopped.
  static Outbreak Of(const Site& site, const Alerts& alerts, const std::vector<Exposure>& exposures,
                     const Probabilities& probabilities, const Costs& costs, Context& context);

  // Places among the model's watched nodes: whether the intruder now holds a place; whether it
  // holds a host in the end; and whether it then also has the use of it.
  static size_t Now(Place place) { return place; }
  size_t Later(Place host) const { return places + 2 * host; }
  size_t InUse(Place host) const { return Later(host) + 1; }

  size_t places = 0;
  inference::NoisyOrModel model;
  std::vector<Response> responses;  // For each action. The first is to do nothing.
};

}  // namespace lyceum::intrusion
