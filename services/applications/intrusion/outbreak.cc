#include "services/applications/intrusion/outbreak.h"

#include <map>

namespace lyceum::intrusion {
namespace {

using Kind = Response::Kind;
// For each place, the node that says whether the intruder holds it.
using Holdings = std::vector<uint32_t>;

class Builder {
 public:
  Builder(const Site& site, const std::vector<Exposure>& exposures,
          const Probabilities& probabilities)
      : site_(site), exposures_(exposures), probabilities_(probabilities) {
    for (uint32_t i = 0; i < exposures.size(); ++i) exposures_of_[exposures[i].host].push_back(i);
    for (Place host = 0; host < site.hosts.size(); ++host)
      members_[site.hosts[host].subnet].push_back(host);
  }

  Outbreak Build(const Alerts& alerts, const Costs& costs) && {
    AddResponses(costs);
    Holdings held = AddPast(alerts);
    held[site_.internet()] = model_.Add({.leak = 1});
    for (int step = 0; step < probabilities_.steps; ++step) {
      AddSubnets(held, true);
      if (step == 0) model_.watched = held;
      held = AddStep(held);
    }
    for (Place host = 0; host < site_.hosts.size(); ++host) {
      const double loss = LookUp(costs.loss, site_.places[host], site_.hosts[host].tags);
      model_.nodes[held[host]].loss = loss * costs.contained;
      model_.watched.insert(model_.watched.end(),
                            {held[host], model_.Add({.loss = loss * (1 - costs.contained)})});
      const uint32_t use = model_.AddLink(held[host], 1);
      for (const Place blocked : {host, site_.ZoneOf(host)})
        model_.actions[Blocking(blocked)].cuts.push_back(use);
    }
    return {site_.places.size(), std::move(model_), std::move(responses_)};
  }

 private:
  static size_t Blocking(Place place) { return 1 + place; }

  void AddResponses(const Costs& costs) {
    const auto add = [&](Kind kind, const std::string& target, double cost) {
      responses_.push_back({kind, target});
      model_.actions.push_back({cost});
    };
    add(Kind::kNothing, "", 0);
    std::map<Place, double> by_subnet;
    std::map<std::string, double> by_service;
    for (Place place = 0; const Host& host : site_.hosts) {
      const std::string& name = site_.places[place++];
      const double cost = LookUp(costs.block_host, name, host.tags);
      add(Kind::kBlockHost, name, cost);
      by_subnet[host.subnet] += cost;
      for (const std::string& service : host.services) by_service[service] += cost;
    }
    for (Place subnet = site_.hosts.size(); subnet < site_.internet(); ++subnet) {
      const std::string& name = site_.places[subnet];
      add(Kind::kBlockSubnet, name, by_subnet[subnet] * LookUp(costs.block_subnet, name));
    }
    for (const auto& [service, cost] : by_service) {
      service_actions_[service] = responses_.size();
      add(Kind::kBlockService, service, cost * LookUp(costs.block_service, service));
    }
    for (uint32_t i = 0; i < exposures_.size(); ++i) {
      for (const size_t action : stoppers_.emplace_back(StoppersOf(exposures_[i])))
        responses_[action].closes.push_back(i);
    }
  }

  std::vector<size_t> StoppersOf(const Exposure& exposure) const {
    std::vector<size_t> actions = {Blocking(exposure.host)};
    if (site_.IsHost(exposure.from)) actions.push_back(Blocking(exposure.from));
    const Place from = site_.ZoneOf(exposure.from);
    const Place to = site_.ZoneOf(exposure.host);
    if (from != to) actions.push_back(Blocking(to));
    if (from != to && from != site_.internet()) actions.push_back(Blocking(from));
    if (service_actions_.contains(exposure.service))
      actions.push_back(service_actions_.at(exposure.service));
    return actions;
  }

  // Each subnet is held if one of its hosts is, that is not blocked.
  void AddSubnets(Holdings& held, bool follows_response) {
    for (Place subnet = site_.hosts.size(); subnet < site_.internet(); ++subnet) {
      held[subnet] = model_.Add({});
      for (const Place host : members_[subnet]) {
        const uint32_t link = model_.AddLink(held[host], 1);
        if (follows_response) model_.actions[Blocking(host)].cuts.push_back(link);
      }
    }
  }

  Holdings AddPast(const Alerts& alerts) {
    Holdings before(site_.places.size());
    for (Place host = 0; host < site_.hosts.size(); ++host) {
      double is_spared = 1 - probabilities_.unexplained;
      for (const uint32_t i : exposures_of_[host]) {
        if (exposures_[i].from == site_.internet()) is_spared *= 1 - exposures_[i].chance;
      }
      before[host] = model_.Add({.leak = 1 - is_spared});
    }
    AddSubnets(before, false);
    Holdings now = before;
    for (Place host = 0; host < site_.hosts.size(); ++host) {
      now[host] = model_.Add(
          {model_.nodes[before[host]].leak, alerts.hosts[host].LikelihoodRatio(probabilities_)});
      model_.AddLink(before[host], 1);
      for (const uint32_t i : exposures_of_[host]) {
        if (exposures_[i].from != site_.internet())
          model_.AddLink(before[exposures_[i].from], exposures_[i].chance);
      }
    }
    model_.past = model_.nodes.size();
    return now;
  }

  Holdings AddStep(const Holdings& before) {
    Holdings after = before;
    for (Place host = 0; host < site_.hosts.size(); ++host) {
      after[host] = model_.Add({.leak = probabilities_.unexplained});
      model_.AddLink(before[host], 1);
      for (const uint32_t i : exposures_of_[host]) {
        const uint32_t link = model_.AddLink(before[exposures_[i].from], exposures_[i].chance);
        for (const size_t action : stoppers_[i]) model_.actions[action].cuts.push_back(link);
      }
    }
    return after;
  }

  const Site& site_;
  const std::vector<Exposure>& exposures_;
  const Probabilities& probabilities_;
  std::map<Place, std::vector<uint32_t>> exposures_of_;
  std::map<Place, std::vector<Place>> members_;
  std::map<std::string, size_t> service_actions_;
  std::vector<std::vector<size_t>> stoppers_;  // For each exposure.
  inference::NoisyOrModel model_;
  std::vector<Response> responses_;
};

}  // namespace

Outbreak Outbreak::Of(const Site& site, const Alerts& alerts,
                      const std::vector<Exposure>& exposures, const Probabilities& probabilities,
                      const Costs& costs, Context& context) {
  constexpr double kBytesPerLink = 100;
  const double links = static_cast<double>(exposures.size()) * (probabilities.steps + 1);
  if (!context.FitsInMemory(static_cast<uint64_t>(links * kBytesPerLink))) return {};
  return Builder(site, exposures, probabilities).Build(alerts, costs);
}

}  // namespace lyceum::intrusion
