#include "services/applications/intrusion/adviser.h"

#include <algorithm>
#include <numeric>

#include "services/inference/noisy_or/appraisal.h"

namespace lyceum::intrusion {

absl::StatusOr<Assessment> Assessment::Make(const IncidentFiles& files, Context& context) {
  Assessment made;
  LYCEUM_ASSIGN_OR_RETURN(made.site, Site::Read(files.network, context));
  LYCEUM_ASSIGN_OR_RETURN(made.probabilities, Probabilities::Read(files.probabilities, context));
  LYCEUM_ASSIGN_OR_RETURN(made.costs, Costs::Read(files.costs, made.site, context));
  if (context.stopped()) return absl::CancelledError();
  LYCEUM_ASSIGN_OR_RETURN(made.alerts,
                          Alerts::Read(files.alerts, made.site, made.probabilities, context));
  LYCEUM_ASSIGN_OR_RETURN(made.deductions, Deductions::Make(files.rules, made.site, made.alerts,
                                                            made.probabilities, context));
  made.outbreak = Outbreak::Of(made.site, made.alerts, made.deductions.exposures(),
                               made.probabilities, made.costs, context);
  if (context.stopped()) return absl::CancelledError();
  const inference::NoisyOrModel& model = made.outbreak.model;
  LYCEUM_ASSIGN_OR_RETURN(std::optional<inference::Appraisal> exact,
                          inference::AppraiseExactly(model, context));
  made.appraisal = exact
                       ? *std::move(exact)
                       : inference::AppraiseBySampling(model, context.seed().value_or(0), context);
  if (context.stopped()) return absl::CancelledError();

  made.ranking.resize(model.actions.size());
  std::iota(made.ranking.begin(), made.ranking.end(), 0);
  std::ranges::sort(made.ranking, {}, [&](size_t response) {
    return std::tuple(-made.appraisal.prospects[response].utility, model.actions[response].cost,
                      response);
  });
  return made;
}

double Assessment::ExpectedLoss(Place host, size_t response) const {
  double loss = 0;
  for (const size_t watched : {outbreak.Later(host), outbreak.InUse(host)}) {
    loss += appraisal.prospects[response].chances[watched] *
            outbreak.model.nodes[outbreak.model.watched[watched]].loss;
  }
  return loss;
}

std::vector<uint32_t> Assessment::GravestExposures(size_t response, size_t count) const {
  const std::vector<Exposure>& exposures = deductions.exposures();
  const Response& chosen = outbreak.responses[response];
  const bool blocks_host = chosen.kind == Response::Kind::kBlockHost;
  const Place blocked = site.places.FindExactly(chosen.target).value_or(0);
  std::vector<std::pair<double, uint32_t>> weighed;
  for (uint32_t i = 0; i < exposures.size(); ++i) {
    const Exposure& exposure = exposures[i];
    double source = ChanceNow(exposure.from);
    if (chosen.kind != Response::Kind::kNothing && !std::ranges::binary_search(chosen.closes, i)) {
      if (!blocks_host || exposure.from != site.ZoneOf(blocked)) continue;
      source = ChanceNow(blocked);
    }
    const double loss =
        LookUp(costs.loss, site.places[exposure.host], site.hosts[exposure.host].tags);
    weighed.emplace_back(-source * exposure.chance * (1 - ChanceNow(exposure.host)) * loss, i);
  }
  std::vector<std::pair<double, uint32_t>> gravest(std::min(count, weighed.size()));
  std::ranges::partial_sort_copy(weighed, gravest);
  std::vector<uint32_t> found(gravest.size());
  std::ranges::copy(std::views::values(gravest), found.begin());
  return found;
}

}  // namespace lyceum::intrusion
