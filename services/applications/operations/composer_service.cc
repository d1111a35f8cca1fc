// ComposerService.
#include <fmt/core.h>

#include "lyceum/v1/composer.pb.h"
#include "services/applications/composer/abc.h"
#include "services/applications/composer/composer.h"
#include "services/applications/composer/midi.h"
#include "services/applications/operations/operations.h"
#include "services/core/text.h"
#include "services/runtime/artifact.h"
#include "services/runtime/running.h"
#include "services/runtime/source.h"
#include "services/runtime/unless_stopped.h"

namespace lyceum::composer {
namespace {

constexpr size_t kMaxCount = 100;
constexpr size_t kMaxCandidates = 10'000;

absl::StatusOr<Critic> CriticOf(const auto& request, Context& context) {
  if (request.critic().ByteSizeLong() == 0) return Critic::Shipped();
  LYCEUM_ASSIGN_OR_RETURN(const SourceText file, LoadSource(request.critic(), "critic", context));
  return Critic::Load(file);
}

absl::StatusOr<std::vector<Tune>> TunesOf(const v1::Source& source, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const SourceText file, LoadSource(source, "tunes", context));
  absl::StatusOr<std::vector<Tune>> tunes = ReadAbc(file, context);
  if (context.stopped()) return absl::CancelledError();
  return tunes;
}

v1::TuneReview ReviewOf(const Tune& tune, const Critic& critic) {
  const Features features = FeaturesOf(tune);
  v1::TuneReview review;
  review.set_title(tune.title);
  review.set_score(critic.Score(features));
  for (size_t i = 0; i < kFeatureCount; ++i) {
    v1::TuneReview::Feature& feature = *review.add_features();
    feature.set_name(std::string(kFeatureNames[i]));
    feature.set_value(features[i]);
  }
  return review;
}

absl::StatusOr<Commission> CommissionOf(const v1::ComposeRequest& request, const Context& context) {
  Commission commission = {.seed = SeedOrFresh(context), .count = std::max(request.count(), 1U)};
  commission.candidates = request.candidates() > 0
                              ? request.candidates()
                              : std::max(commission.candidates, commission.count);
  if (commission.count <= std::min(kMaxCount, commission.candidates) &&
      commission.candidates <= kMaxCandidates)
    return commission;
  return BadInput("INVALID_BRIEF",
                  fmt::format("ask for up to {} tunes, among at least as many candidates and at "
                              "most {}",
                              kMaxCount, kMaxCandidates));
}

absl::StatusOr<v1::ComposeResponse> ComposeTunes(const v1::ComposeRequest& request,
                                                 Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Brief brief, Brief::Parse({.key = request.key(),
                                                           .metre = request.metre(),
                                                           .form = request.form(),
                                                           .phrase_bars = request.phrase_bars(),
                                                           .chords = request.chords(),
                                                           .cadence = request.cadence(),
                                                           .range = request.range(),
                                                           .max_leap = request.max_leap(),
                                                           .tempo = request.tempo()}));
  LYCEUM_ASSIGN_OR_RETURN(const Commission commission, CommissionOf(request, context));
  LYCEUM_ASSIGN_OR_RETURN(const Critic critic, CriticOf(request, context));
  LYCEUM_ASSIGN_OR_RETURN(const Portfolio portfolio, Compose(brief, critic, commission, context));
  v1::ComposeResponse reply;
  reply.set_seed(commission.seed);
  reply.set_candidates(portfolio.candidates);
  for (const Composition& composition : portfolio.best) {
    v1::ComposeResponse::Composition& message = *reply.add_tunes();
    message.set_abc(composition.abc);
    message.set_midi(WriteMidi(composition.tune, brief.tempo));
    *message.mutable_review() = ReviewOf(composition.tune, critic);
  }
  reply.set_outcome(reply.tunes().empty() && !context.stopped() ? v1::OUTCOME_GAVE_UP
                                                                : OutcomeSoFar(context));
  if (!context.stopped() && portfolio.best.size() < commission.count) {
    reply.set_remark(fmt::format("{} found within the rules; allow a wider range or wider leaps",
                                 Counted(portfolio.best.size(), "tune")));
  }
  return reply;
}

Cost CostOfComposing(const v1::ComposeRequest& request, uint64_t source_bytes) {
  const bool is_large = request.candidates() > 200 || request.phrase_bars() > 8;
  return is_large ? Cost{Cost::Lane::kHeavy} : InteractiveIfSmall(request, source_bytes);
}

absl::Status Rate(const v1::TeachCriticRequest& request, Critic& critic, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<Tune> tunes, TunesOf(request.rated(), context));
  if (std::ssize(tunes) != request.stars_size()) {
    return BadInput(
        "INVALID_RATING",
        fmt::format("each tune needs one rating, and this is {} with {}",
                    Counted(tunes.size(), "tune"), Counted(request.stars_size(), "rating")));
  }
  std::vector<Rating> ratings(tunes.size());
  for (size_t i = 0; i < tunes.size() && !context.ShouldStop(500 * tunes[i].bars.size()); ++i)
    ratings[i] = {FeaturesOf(tunes[i]), request.stars(static_cast<int>(i))};
  return critic.Learn(ratings, context.seed().value_or(0), context);
}

absl::StatusOr<v1::TeachCriticResponse> TeachCritic(const v1::TeachCriticRequest& request,
                                                    Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(Critic critic, CriticOf(request, context));
  v1::TeachCriticResponse reply;
  if (request.has_rated() || !request.stars().empty() || !request.has_good_tunes())
    LYCEUM_RETURN_IF_ERROR(Rate(request, critic, context));
  if (request.has_good_tunes()) {
    LYCEUM_ASSIGN_OR_RETURN(const std::vector<Tune> tunes, TunesOf(request.good_tunes(), context));
    critic.Study(tunes, context.seed().value_or(0), context);
    reply.set_good_tunes(tunes.size());
  }
  if (context.stopped()) return absl::CancelledError();
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_critic(), MakeArtifact(critic.Save(), request.name()));
  reply.set_ratings(critic.rating_count());
  reply.set_outcome(v1::OUTCOME_SOLVED);
  return reply;
}

absl::StatusOr<v1::JudgeTunesResponse> JudgeTunes(const v1::JudgeTunesRequest& request,
                                                  Context& context) {
  constexpr uint64_t kBytesPerReview = 3000;
  LYCEUM_ASSIGN_OR_RETURN(const Critic critic, CriticOf(request, context));
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<Tune> tunes, TunesOf(request.tunes(), context));
  context.FitsInMemory(tunes.size() * kBytesPerReview);
  v1::JudgeTunesResponse reply;
  for (const Tune& tune : tunes) {
    if (context.ShouldStop(500 * tune.bars.size())) return absl::CancelledError();
    *reply.add_reviews() = ReviewOf(tune, critic);
  }
  reply.set_outcome(v1::OUTCOME_SOLVED);
  return reply;
}

}  // namespace
}  // namespace lyceum::composer

void lyceum::applications::RegisterComposer(Registry& registry) {
  registry.Add(UnlessStopped(composer::ComposeTunes), composer::CostOfComposing);
  registry.Add(UnlessStopped(composer::TeachCritic), AlwaysHeavy<v1::TeachCriticRequest>);
  registry.Add(UnlessStopped(composer::JudgeTunes), InteractiveIfSmall<v1::JudgeTunesRequest>);
}
