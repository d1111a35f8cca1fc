// IntrusionService.
#include <fmt/core.h>

#include <algorithm>

#include "lyceum/v1/intrusion.pb.h"
#include "services/applications/intrusion/adviser.h"
#include "services/applications/operations/operations.h"
#include "services/runtime/source.h"
#include "services/runtime/unless_stopped.h"

namespace lyceum::intrusion {
namespace {

using Reply = v1::RankResponsesResponse;

constexpr size_t kDefaultCount = 5;
constexpr size_t kMaxCount = 100;
constexpr size_t kBenefitsShown = 5;
constexpr size_t kExposuresShown = 3;

void AddHosts(const Assessment& assessment, Reply& reply) {
  const Site& site = assessment.site;
  for (Place place = 0; place < site.hosts.size(); ++place) {
    const Host& host = site.hosts[place];
    const Suspicion& suspicion = assessment.alerts.hosts[place];
    Reply::Host& message = *reply.add_hosts();
    message.set_name(site.places[place]);
    message.set_subnet(site.places[host.subnet]);
    message.mutable_services()->Assign(host.services.begin(), host.services.end());
    message.set_compromised(assessment.ChanceNow(place));
    message.set_alerts(suspicion.alerts);
    message.set_likelihood_ratio(suspicion.LikelihoodRatio(assessment.probabilities));
    for (const std::string& signature :
         std::set{suspicion.as_source.signature, suspicion.as_target.signature}) {
      if (!signature.empty()) message.add_signatures(signature);
    }
  }
}

void AddRoutes(const Assessment& assessment, Reply& reply) {
  const Site& site = assessment.site;
  std::map<std::pair<Place, Place>, std::set<std::string>> routes;
  for (const Exposure& exposure : assessment.deductions.exposures()) {
    const std::pair zones(site.ZoneOf(exposure.from), site.ZoneOf(exposure.host));
    if (zones.first != zones.second) routes[zones].insert(exposure.service);
  }
  for (const auto& [zones, services] : routes) {
    Reply::Route& route = *reply.add_routes();
    route.set_source(site.places[zones.first]);
    route.set_subnet(site.places[zones.second]);
    route.mutable_services()->Assign(services.begin(), services.end());
  }
}

void AddReasons(const Assessment& assessment, size_t response, Reply::Response& message) {
  const reading::Names& places = assessment.site.places;
  std::vector<std::pair<double, Place>> changes;
  for (Place host = 0; host < assessment.site.hosts.size(); ++host) {
    message.add_compromised_later(assessment.ChanceLater(host, response));
    const double before = assessment.ExpectedLoss(host, 0);
    const double change = assessment.ExpectedLoss(host, response) - before;
    if (change < -1e-9 * before) changes.emplace_back(change, host);
  }
  std::ranges::sort(changes);
  changes.resize(std::min(changes.size(), kBenefitsShown));
  for (const auto& [change, host] : changes) {
    Reply::Benefit& benefit = *message.add_benefits();
    benefit.set_host(places[host]);
    benefit.set_loss_avoided(-change);
    benefit.set_compromised_without(assessment.ChanceLater(host, 0));
    benefit.set_compromised_with(assessment.ChanceLater(host, response));
  }
  for (const uint32_t number : assessment.GravestExposures(response, kExposuresShown)) {
    const Exposure& exposure = assessment.deductions.exposures()[number];
    Reply::Exposure& shown = *message.add_exposures();
    shown.set_source(places[exposure.from]);
    shown.set_host(places[exposure.host]);
    shown.set_service(exposure.service);
    shown.set_way(exposure.way);
    shown.set_source_held(assessment.ChanceNow(exposure.from));
    shown.set_chance(exposure.chance);
    for (const std::string& line : assessment.deductions.Explain(exposure))
      shown.add_deduction(line);
  }
}

void AddResponses(const Assessment& assessment, size_t count, Reply& reply) {
  for (size_t rank = 0; rank < assessment.ranking.size(); ++rank) {
    const size_t response = assessment.ranking[rank];
    if (rank >= count && response != 0) continue;
    const inference::Appraisal::Prospect& prospect = assessment.appraisal.prospects[response];
    Reply::Response& message = *reply.add_responses();
    message.set_rank(rank + 1);
    message.set_kind(static_cast<Reply::Kind>(assessment.outbreak.responses[response].kind));
    message.set_target(assessment.outbreak.responses[response].target);
    message.set_expected_utility(prospect.utility);
    message.set_standard_error(prospect.error);
    message.set_cost(assessment.outbreak.model.actions[response].cost);
    message.set_expected_loss(std::max(-prospect.utility - message.cost(), 0.0));
    AddReasons(assessment, response, message);
  }
}

void AddNotes(const Assessment& assessment, Reply& reply) {
  for (const auto* notes : {&assessment.alerts.notes, &assessment.costs.notes})
    reply.mutable_notes()->Add(notes->begin(), notes->end());
  if (!reply.approximate()) return;
  const auto& prospects = assessment.appraisal.prospects;
  const double best = prospects[assessment.ranking[0]].utility;
  const auto close = std::ranges::count_if(
      prospects, [&](const auto& other) { return best - other.utility < 2 * other.margin_error; });
  reply.add_notes(fmt::format(
      "the network is too large for exact figures; these are estimates from {} sampled attacks{}",
      assessment.appraisal.samples,
      close == 0 ? "" : fmt::format(", which cannot tell the best response from {} more", close)));
}

absl::StatusOr<Reply> RankResponses(const v1::RankResponsesRequest& request, Context& context) {
  if (request.count() > kMaxCount)
    return BadInput("INVALID_LIMIT", fmt::format("ask for up to {} responses", kMaxCount));
  IncidentFiles files;
  LYCEUM_ASSIGN_OR_RETURN(files.network, LoadSource(request.network(), "network", context));
  LYCEUM_ASSIGN_OR_RETURN(files.alerts, LoadSource(request.alerts(), "alerts", context));
  if (request.has_rules()) {
    LYCEUM_ASSIGN_OR_RETURN(files.rules, LoadSource(request.rules(), "rules", context));
  }
  if (request.has_probabilities()) {
    LYCEUM_ASSIGN_OR_RETURN(files.probabilities,
                            LoadSource(request.probabilities(), "probabilities", context));
  }
  if (request.has_costs()) {
    LYCEUM_ASSIGN_OR_RETURN(files.costs, LoadSource(request.costs(), "costs", context));
  }
  LYCEUM_ASSIGN_OR_RETURN(const Assessment assessment, Assessment::Make(files, context));
  Reply reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  reply.set_approximate(assessment.appraisal.samples > 0);
  reply.set_responses_weighed(assessment.ranking.size());
  reply.set_exposures(assessment.deductions.exposures().size());
  reply.set_alerts(assessment.alerts.count);
  AddResponses(assessment, request.count() > 0 ? request.count() : kDefaultCount, reply);
  AddHosts(assessment, reply);
  AddRoutes(assessment, reply);
  AddNotes(assessment, reply);
  return reply;
}

}  // namespace
}  // namespace lyceum::intrusion

void lyceum::applications::RegisterIntrusion(Registry& registry) {
  registry.Add(UnlessStopped(intrusion::RankResponses),
               InteractiveIfSmall<v1::RankResponsesRequest>);
}
