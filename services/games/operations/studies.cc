// The operations that take many searches.
#include <fmt/core.h>

#include "services/core/text.h"
#include "services/games/operations/conversion.h"
#include "services/games/operations/operations.h"
#include "services/games/review.h"

namespace lyceum::games {
namespace {

constexpr uint64_t kDefaultReviewNodes = 200'000;
constexpr uint32_t kDefaultMatchGames = 100;
constexpr uint32_t kMaxMatchGames = 100'000;

absl::StatusOr<v1::GamePosition> GameToReview(const v1::ReviewRequest& request, Context& context) {
  if (!request.has_record()) return request.game();
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<v1::GamePosition> games,
                          ReadRecords(request.game(), request.record(), context));
  if (context.stopped()) return request.game();

  const size_t number = request.number() == 0 && games.size() == 1 ? 1 : request.number();
  if (number >= 1 && number <= games.size()) return games[number - 1];
  return BadInput("INVALID_OPTION",
                  fmt::format("give the number of the game to review, from 1 to {}", games.size()));
}

}  // namespace

absl::StatusOr<v1::SolveGameResponse> SolveOperation(const v1::SolveGameRequest& request,
                                                     Context& context) {
  std::vector<PositionPtr> positions;
  for (const v1::GamePosition& each : request.positions()) {
    if (each.game() != request.positions(0).game())
      return IllegalPosition("all positions must be of one game");
    absl::StatusOr<OpenGame> open = Open(each, true);
    if (!open.ok() && request.positions_size() > 1)
      return Within(
          fmt::format("position {} ('{}')", positions.size() + 1, Abbreviate(each.position(), 60)),
          open.status());
    LYCEUM_RETURN_IF_ERROR(open.status());
    positions.push_back(std::move(open->position));
  }
  v1::SolveGameResponse reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  ExactSolver solver({.use_book = !request.no_book()}, context);
  for (const PositionPtr& position : positions) {
    LYCEUM_ASSIGN_OR_RETURN(const std::optional<ExactValue> exact, solver.Solve(*position));
    if (!exact) {
      reply.set_outcome(context.stopped() ? OutcomeSoFar(context) : v1::OUTCOME_GAVE_UP);
      break;
    }
    v1::SolveGameResponse::Solution& solution = *reply.add_solutions();
    solution.set_value(exact->value);
    solution.set_score(exact->score);
    context.ReportProgress(
        [&] { return Progress{"solving", {{"positions", reply.solutions_size()}}}; });
  }
  return reply;
}

absl::StatusOr<v1::ReviewResponse> ReviewOperation(const v1::ReviewRequest& request,
                                                   Context& context) {
  v1::PlayerConfig config = request.player();
  if (request.threshold() < 0)
    return BadInput("INVALID_OPTION", "the threshold cannot be negative");
  if (config.level() > 0) return BadInput("INVALID_BUDGET", "a review takes a budget, not a level");
  if (!HasWorkBudget(config) && config.time_ms() == 0) config.set_nodes(kDefaultReviewNodes);
  LYCEUM_ASSIGN_OR_RETURN(const Contestant reviewer,
                          ToContestant(config, request.model(), context));
  if (context.stopped()) return Stopped<v1::ReviewResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(v1::GamePosition game, GameToReview(request, context));
  const std::vector<std::string> moves(game.moves().begin(), game.moves().end());
  game.clear_moves();
  LYCEUM_ASSIGN_OR_RETURN(const OpenGame open, Open(game));
  LYCEUM_ASSIGN_OR_RETURN(const auto choices, ReviewGame(*open.position, moves, reviewer, context));

  const double threshold = request.threshold() > 0 ? request.threshold() : open.game->mistake;
  const std::vector<std::string> players = open.position->PlayerNames();
  v1::ReviewResponse reply;
  reply.set_outcome(OutcomeSoFar(context));
  for (const ReviewedChoice& choice : choices) {
    v1::ReviewResponse::Choice& copy = *reply.add_choices();
    copy.set_ply(static_cast<uint32_t>(choice.ply));
    copy.set_player(players[static_cast<size_t>(choice.player)]);
    SetVariation(choice.played, choice.sign, *copy.mutable_played());
    SetVariation(choice.best, choice.sign, *copy.mutable_best());
    copy.set_mistake(choice.loss() >= threshold);
  }
  return reply;
}

absl::StatusOr<v1::PlayMatchResponse> MatchOperation(const v1::PlayMatchRequest& request,
                                                     Context& context) {
  const uint32_t games = request.games() == 0 ? kDefaultMatchGames : request.games();
  if (games % 2 != 0 || games > kMaxMatchGames) {
    return BadInput(
        "INVALID_OPTION",
        fmt::format("games are played in pairs, so give an even number up to {}", kMaxMatchGames));
  }
  LYCEUM_ASSIGN_OR_RETURN(const Contestant first,
                          ToContestant(request.first(), request.first_model(), context));
  LYCEUM_ASSIGN_OR_RETURN(const Contestant second,
                          ToContestant(request.second(), request.second_model(), context));
  if (context.stopped()) return Stopped<v1::PlayMatchResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(const OpenGame open, Open(request.start()));
  v1::PlayMatchResponse reply;
  if (open.position->Payoff()) {
    reply.set_outcome(v1::OUTCOME_UNSOLVABLE);
    return reply;
  }
  reply.set_seed(SeedOrFresh(context));
  LYCEUM_ASSIGN_OR_RETURN(const MatchResult result,
                          PlayMatch(*open.game, *open.position, {first, second},
                                    static_cast<int>(games / 2), reply.seed(), context));
  reply.set_outcome(OutcomeSoFar(context));
  reply.set_wins(static_cast<uint32_t>(result.wins));
  reply.set_draws(static_cast<uint32_t>(result.draws));
  reply.set_losses(static_cast<uint32_t>(result.losses));
  reply.set_score(result.score);
  reply.set_score_low(result.lowest);
  reply.set_score_high(result.highest);
  reply.set_first_payoff(result.mean_payoffs[0]);
  reply.set_second_payoff(result.mean_payoffs[1]);
  return reply;
}

}  // namespace lyceum::games
