// Networks of several shapes, with alerts, for the intrusion adviser.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "services/applications/intrusion/adviser.h"
#include "services/core/random.h"

namespace lyceum::test {

struct IncidentShape {
  enum class Rules : uint8_t {
    kTiers,  // Each subnet reaches the next.
    kRing,   // And the one before, all the way round.
    kStar,   // The first reaches all others, and they it.
    kMesh,   // All reach all.
    kPairs,  // Each host reaches five others, and trusts one.
  };

  Rules rules;
  size_t subnets;
  size_t hosts = 200;
  size_t alerted = 5;
};

// Each host runs a login and two other services, of which a tenth are vulnerable.
inline intrusion::IncidentFiles RandomIncident(const IncidentShape& shape, Random& random) {
  using enum IncidentShape::Rules;
  std::vector<std::string> subnets;
  std::vector<std::string> hosts;
  std::vector<std::string> rules = {R"({"from": "internet", "to": "n0", "services": "app0"})"};
  const auto allow = [&](char kind, size_t from, size_t to) {
    rules.push_back(
        fmt::format(R"({{"from": "{0}{1}", "to": "{0}{2}", "services": "any"}})", kind, from, to));
  };
  for (size_t i = 0; i < shape.subnets; ++i) {
    subnets.push_back(fmt::format(R"("n{0}": "10.{0}.0.0/16")", i));
    for (size_t k = 0; k < shape.subnets; ++k) {
      const bool are_neighbours = (i + 1) % shape.subnets == k || (k + 1) % shape.subnets == i;
      if ((shape.rules == kTiers && k == i + 1) || (shape.rules == kRing && are_neighbours) ||
          (shape.rules == kStar && i * k == 0) || shape.rules == kMesh)
        allow('n', i, k);
    }
  }
  for (size_t i = 0; i < shape.hosts; ++i) {
    const size_t app = i == 0 ? 0 : random.Below(10);
    hosts.push_back(
        fmt::format(R"("h{}": {{"address": "10.{}.{}.{}", "services": ["{}", "app{}", "agent"], )"
                    R"("vulnerable": [{}], "tags": [{}], "trusts": [{}]}})",
                    i, i % shape.subnets, i / 250, 1 + i % 250, i % 3 == 0 ? "ssh" : "smb", app,
                    random.Below(5) == 0 ? fmt::format(R"("app{}")", app) : "",
                    random.Below(8) == 0 ? R"("server")" : "",
                    shape.rules == kPairs ? fmt::format(R"("h{}")", (i + 1) % shape.hosts) : ""));
    for (size_t k = 0; k < 5 && shape.rules == kPairs; ++k)
      allow('h', k == 0 ? (i + 1) % shape.hosts : random.Below(shape.hosts), i);
  }
  std::string alerts;
  for (size_t i = 0; i < shape.alerted; ++i) {
    alerts += fmt::format("{{\"host\": \"h{}\", \"severity\": {}}}\n", random.Below(shape.hosts),
                          1 + random.Below(2));
  }
  return {{"network",
           fmt::format(R"({{"subnets": {{{}}}, "hosts": {{{}}}, "allow": [{}]}})",
                       fmt::join(subnets, ", "), fmt::join(hosts, ",\n"), fmt::join(rules, ",\n"))},
          {"alerts", alerts}};
}

}  // namespace lyceum::test
