#include "services/applications/composer/composer.h"

#include <fmt/core.h>

#include <algorithm>

#include "services/applications/composer/abc.h"
#include "services/applications/composer/candidate.h"
#include "services/applications/composer/checker.h"

namespace lyceum::composer {
namespace {

// A tight brief has melodies for only some rhythms, so each candidate gets this many.
constexpr size_t kRhythmsPerCandidate = 8;

absl::Status Check(const Composition& composition, const Brief& brief) {
  Context unlimited;
  const absl::StatusOr<std::vector<Tune>> read = ReadAbc({"tune", composition.abc}, unlimited);
  const std::string_view rule = read.ok() && read->front().bars == composition.tune.bars
                                    ? BrokenRule(read->front(), brief)
                                    : "notation";
  if (rule.empty()) return absl::OkStatus();
  return absl::InternalError(fmt::format("a tune breaks the rule of {}", rule));
}

}  // namespace

absl::StatusOr<Portfolio> Compose(const Brief& brief, const Critic& critic,
                                  const Commission& commission, Context& context) {
  Portfolio portfolio;
  std::vector<Composition>& best = portfolio.best;
  Random random(commission.seed);
  for (size_t tries = 0; tries < kRhythmsPerCandidate * commission.candidates &&
                         portfolio.candidates < commission.candidates && !context.stopped();
       ++tries) {
    LYCEUM_ASSIGN_OR_RETURN(Tune tune, DrawCandidate(brief, random, context));
    if (tune.bars.empty()) continue;
    tune.title = fmt::format("Seed {}, no. {}", commission.seed, ++portfolio.candidates);
    const auto is_same = [&](const Composition& other) { return other.tune.bars == tune.bars; };
    if (std::ranges::any_of(best, is_same)) continue;
    const Features features = FeaturesOf(tune);
    const double score = critic.Score(features);
    best.insert(std::ranges::upper_bound(best, score, std::greater(), &Composition::score),
                {std::move(tune), features, score});
    if (best.size() > commission.count) best.pop_back();
  }
  for (size_t i = 0; i < best.size(); ++i) {
    best[i].abc = WriteAbc(best[i].tune, i + 1, brief.tempo);
    LYCEUM_RETURN_IF_ERROR(Check(best[i], brief));
  }
  return portfolio;
}

}  // namespace lyceum::composer
