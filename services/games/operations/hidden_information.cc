#include "services/games/operations/hidden_information.h"

#include <fmt/core.h>

#include "lyceum/v1/prediction.pb.h"
#include "services/games/dominoes/beliefs.h"
#include "services/games/go/dead_stones.h"
#include "services/games/operations/conversion.h"
#include "services/games/prediction/thrower.h"

namespace lyceum::games {
namespace {

using dominoes::kSeatNames;
using dominoes::Seat;
using prediction::PredictorEntries;
using prediction::Throw;

absl::StatusOr<Seat> ViewerOf(const std::string& name, const dominoes::Hand& hand) {
  for (int steps = 0; steps < dominoes::kSeats; ++steps) {
    const Seat seat = dominoes::SeatAfter(hand.mover, steps);
    const bool is_shown = hand.unknown[seat] == 0;
    if (is_shown && (name.empty() || name == kSeatNames[seat])) return seat;
    if (name == kSeatNames[seat])
      return IllegalPosition(fmt::format("it does not show {}'s tiles", name));
  }
  if (name.empty()) return IllegalPosition("it must show all the tiles of one player");
  return UnknownName("player", name,
                     std::vector<std::string_view>(kSeatNames.begin(), kSeatNames.end()));
}

absl::StatusOr<v1::InferHandsResponse> InferHands(const v1::InferHandsRequest& request,
                                                  Context& /*context*/) {
  LYCEUM_ASSIGN_OR_RETURN(const OpenGame open, Open(request.position()));
  if (open.game->description.name != Dominoes::Describe().name)
    return BadInput("INVALID_OPTION", "only dominoes has hidden hands");
  LYCEUM_ASSIGN_OR_RETURN(const OptionValues any_score,
                          OptionValues::Parse(open.game->description, {{"target", "1000"}}));
  LYCEUM_ASSIGN_OR_RETURN(const auto opened,
                          Dominoes::Open({open.position->Text(std::nullopt), any_score}));
  LYCEUM_ASSIGN_OR_RETURN(const Seat viewer, ViewerOf(request.viewer(), opened.state.hand));
  const Dominoes::State view = Dominoes::View(opened.state, viewer);
  const dominoes::Deals counted(view.hand);
  const dominoes::Deals weighted = dominoes::BelievedDeals(view, viewer);
  const std::array holdings = {counted.Holdings(), weighted.Holdings()};

  v1::InferHandsResponse reply;
  reply.set_viewer(kSeatNames[viewer]);
  reply.set_deals(static_cast<uint64_t>(counted.total()));
  for (int steps = 1; steps < dominoes::kSeats; ++steps) {
    const Seat seat = dominoes::SeatAfter(viewer, steps);
    v1::InferHandsResponse::Player& player = *reply.add_players();
    player.set_name(kSeatNames[seat]);
    player.set_tiles(static_cast<uint32_t>(view.hand.CountOf(seat)));
    dominoes::ForEachTile(dominoes::kAllTiles & ~(view.hand.played | view.hand.held[viewer]),
                          [&](dominoes::Tile tile) {
                            v1::InferHandsResponse::Holding& holding = *player.add_holds();
                            holding.set_tile(TextOf(dominoes::kEnds[tile]));
                            holding.mutable_probability()->set_by_counting(holdings[0][seat][tile]);
                            holding.mutable_probability()->set_by_networks(holdings[1][seat][tile]);
                          });
    const auto has_none = [&](dominoes::Tiles tiles, v1::InferHandsResponse::Estimate& estimate) {
      estimate.set_by_counting(counted.ChanceOfNone(seat, tiles));
      estimate.set_by_networks(weighted.ChanceOfNone(seat, tiles));
    };
    for (const dominoes::Tiles suit : dominoes::kSuits) has_none(suit, *player.add_lacks());
    has_none(view.hand.Fitting(), *player.mutable_must_pass());
  }
  return reply;
}

void SetOutlook(const prediction::ThrowGame& game, const prediction::Thrower& thrower,
                v1::PredictThrowsResponse::Match& match) {
  const prediction::Thrower::Choice& choice = thrower.choice();
  match.set_next(game.Spell({&choice.play, 1}));
  match.set_followed(choice.predictor
                         ? std::string(PredictorEntries()[*choice.predictor].description.name)
                         : "random");
  match.set_second_guesses(static_cast<uint32_t>(choice.second_guesses));
  for (const prediction::Thrower::Standing& standing : thrower.standings()) {
    const std::string name(PredictorEntries()[match.guesses_size()].description.name);
    v1::PredictThrowsResponse::Guess& guess = *match.add_guesses();
    guess.set_predictor(name);
    if (standing.guess) guess.set_guess(game.Spell({&*standing.guess, 1}));
    guess.set_confidence(standing.confidence);
    guess.set_hits(standing.hits);
    guess.set_guesses(standing.guesses);
  }
}

// It means nothing if the context has stopped.
absl::StatusOr<v1::PredictThrowsResponse::Match> PlayThrough(
    const prediction::ThrowGame& game, size_t predictor,
    const v1::PredictThrowsRequest::Match& given, Context& context) {
  constexpr size_t kBytesPerThrow = 1200;
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<Throw> theirs, game.Parse(given.opponent()));
  LYCEUM_ASSIGN_OR_RETURN(std::vector<Throw> own, game.Parse(given.own(), false));
  if (!own.empty() && own.size() != theirs.size())
    return IllegalMove(
        fmt::format("the opponent has {} throws and the predictor {}", theirs.size(), own.size()));
  v1::PredictThrowsResponse::Match match;
  if (!context.FitsInMemory(kBytesPerThrow * theirs.size())) return match;
  prediction::Thrower thrower(game, predictor, context.seed().value_or(0));
  std::array<uint32_t, 3> results{};
  for (size_t round = 0; round < theirs.size() && !context.ShouldStop(500); ++round) {
    if (round == own.size()) own.push_back(thrower.choice().play);
    ++results[1 + game.Payoff(own[round], theirs[round])];
    thrower.Add(own[round], theirs[round]);
  }
  match.set_played(game.Spell(own));
  match.set_losses(results[0]);
  match.set_draws(results[1]);
  match.set_wins(results[2]);
  SetOutlook(game, thrower, match);
  return match;
}

absl::StatusOr<v1::PredictThrowsResponse> PredictThrows(const v1::PredictThrowsRequest& request,
                                                        Context& context) {
  constexpr int kMostMatches = 5000;
  LYCEUM_ASSIGN_OR_RETURN(const auto game,
                          prediction::ThrowGame::Named(request.game(), request.adjacent()));
  LYCEUM_ASSIGN_OR_RETURN(const auto* entry,
                          FindByName(PredictorEntries(), "predictor",
                                     request.predictor().empty() ? "auto" : request.predictor()));
  if (request.matches_size() > kMostMatches)
    return BadInput("INVALID_OPTION",
                    fmt::format("a request may have {} matches at most", kMostMatches));
  v1::PredictThrowsResponse reply;
  for (const v1::PredictThrowsRequest::Match& given : request.matches()) {
    auto match = PlayThrough(game, entry - PredictorEntries().data(), given, context);
    LYCEUM_RETURN_IF_ERROR(
        Within(fmt::format("match {}", reply.matches_size() + 1), match.status()));
    if (context.stopped()) break;
    *reply.add_matches() = *std::move(match);
  }
  reply.set_outcome(OutcomeSoFar(context));
  return reply;
}

absl::StatusOr<v1::FindDeadStonesResponse> FindDeadStones(const v1::FindDeadStonesRequest& request,
                                                          Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const OpenGame open, Open(request.position()));
  if (open.game->description.name != Go::Describe().name)
    return BadInput("INVALID_OPTION", "only Go has dead stones");
  LYCEUM_ASSIGN_OR_RETURN(auto opened, Go::Open({open.position->Text(std::nullopt), open.options}));
  const Go::Stones::Set dead = go::DeadStones(opened.game, opened.state, context);
  v1::FindDeadStonesResponse reply;
  if (context.stopped()) LYCEUM_RETURN_IF_ERROR(SetStopped(reply, context.stop_reason()));
  dead.ForEach([&](go::Point point) {
    const Go::Move stone{static_cast<int16_t>(point), static_cast<int16_t>(opened.state.to_move)};
    reply.add_dead(opened.game.MoveText(opened.state, stone));
  });
  for (Go::Stones::Set& stones : opened.state.stones.of) stones -= dead;
  reply.set_result(opened.game.ResultText(opened.state));
  return reply;
}

// Someone is waiting for the next round, unless there is far more than a person could play.
template <typename Request>
Cost PromptIfSmall(const Request& request, uint64_t /*source_bytes*/) {
  if (request.ByteSizeLong() > 100'000) return {.lane = Cost::Lane::kHeavy};
  return {.lane = Cost::Lane::kInteractive, .patience_seconds = 0.1};
}

}  // namespace

void RegisterHiddenInformation(Registry& registry) {
  registry.Add(InferHands, PromptIfSmall<v1::InferHandsRequest>);
  registry.Add(PredictThrows, PromptIfSmall<v1::PredictThrowsRequest>);
  registry.Add(FindDeadStones, InteractiveIfSmall<v1::FindDeadStonesRequest>);
  for (const prediction::PredictorEntry& entry : PredictorEntries())
    registry.Offer("throw-predictor", entry.description);
}

}  // namespace lyceum::games
