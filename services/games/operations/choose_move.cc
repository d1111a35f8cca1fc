#include "services/games/operations/conversion.h"
#include "services/games/operations/operations.h"

namespace lyceum::games {
namespace {

// Enough to rate a move that there is no alternative to.
constexpr uint64_t kNodesForForcedMove = 10'000;

bool IsLimitedByWork(const v1::ChooseMoveRequest& request) {
  return HasWorkBudget(request.player()) || request.run().work_limit() > 0;
}

// Nothing if only work limits the search. A level has a time too, since its moves are always
// wanted promptly, but one that it does not normally come near.
std::optional<double> SecondsFor(const v1::ChooseMoveRequest& request) {
  const double of_player = request.player().time_ms() / 1000;
  const double of_run = request.run().time_limit_seconds();
  if (of_player > 0 && of_run > 0) return std::min(of_player, of_run);
  if (of_player > 0 || of_run > 0) return std::max(of_player, of_run);
  if (request.player().level() > 0) return kInteractiveSeconds;
  if (IsLimitedByWork(request)) return std::nullopt;
  return kDefaultMoveSeconds;
}

absl::StatusOr<v1::ChooseMoveResponse> ToReply(const Position& position, const Analysis& analysis,
                                               uint64_t seed) {
  v1::ChooseMoveResponse reply;
  const double sign = position.SignOfMover();
  SetVariation(analysis.best.front(), sign, reply);
  for (const auto& other : std::span(analysis.best).subspan(1))
    SetVariation(other, sign, *reply.add_alternatives());
  // The move is read back from its text, by the rules that check a client's moves.
  const PositionPtr after = position.Clone();
  if (const absl::Status played = after->Play(reply.move()).status(); !played.ok()) {
    return Error(
        absl::StatusCode::kInternal, "CHECK_FAILED",
        "the chosen move failed its check, which is a fault in Lyceum: " + MessageOf(played));
  }
  reply.set_position(after->Text(std::nullopt));
  reply.set_depth(static_cast<uint32_t>(analysis.depth));
  reply.set_nodes(analysis.nodes);
  reply.set_exact(analysis.is_exact);
  reply.set_seed(seed);
  for (const NodeReport& report : analysis.tree) {
    v1::TreeNode& node = *reply.add_tree();
    node.set_move(report.move);
    node.set_depth(report.depth);
    node.set_kind(static_cast<v1::TreeNode::Kind>(report.kind));
    node.set_value(report.value);
  }
  return reply;
}

// Whether waiting, or being stopped, cost the search a good part of its time.
bool WasShortened(const Analysis& analysis, const SearchLimits& limits, Clock::time_point start,
                  const Context& context) {
  const bool did_its_work =
      analysis.is_exact || analysis.depth == limits.depth || analysis.nodes == 0;
  if (did_its_work || (!context.stopped() && Clock::now() < limits.deadline)) return false;
  const Clock::duration searched = std::min(Clock::now(), limits.deadline) - start;
  return limits.nodes != UINT64_MAX || searched * 5 < (limits.deadline - context.arrival()) * 4;
}

}  // namespace

Cost CostOfChoosing(const v1::ChooseMoveRequest& request, uint64_t /*source_bytes*/) {
  const std::optional<double> seconds = SecondsFor(request);
  if (!seconds) return {.lane = Cost::Lane::kInteractive, .caches_sources = true};
  return {
      .lane = *seconds > kInteractiveSeconds ? Cost::Lane::kHeavyIfFree : Cost::Lane::kInteractive,
      .patience_seconds = std::min(*seconds, kInteractiveSeconds) / 2,
      .caches_sources = true};
}

absl::StatusOr<v1::ChooseMoveResponse> ChooseMoveOperation(const v1::ChooseMoveRequest& request,
                                                           Context& context) {
  const Clock::time_point start = Clock::now();
  const bool has_work_budget = IsLimitedByWork(request);
  LYCEUM_ASSIGN_OR_RETURN(Contestant player,
                          ToContestant(request.player(), request.model(), context));
  if (context.stopped()) return Stopped<v1::ChooseMoveResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(const OpenGame open, Open(request.position(), !has_work_budget));
  const Position& position = *open.position;
  if (position.Payoff()) {
    v1::ChooseMoveResponse reply;
    reply.set_outcome(v1::OUTCOME_UNSOLVABLE);
    reply.set_position(position.Text(std::nullopt));
    return reply;
  }

  SearchLimits& limits = player.settings.search.limits;
  limits.seed = SeedOrFresh(context);
  limits.moves_wanted = size_t{request.alternatives()} + 1;
  if (request.run().work_limit() > 0)
    limits.nodes = std::min(limits.nodes, request.run().work_limit());
  const std::optional<double> seconds = SecondsFor(request);
  // A little is kept for writing the reply.
  if (seconds)
    limits.deadline = context.arrival() + Seconds(*seconds - std::min(*seconds / 20, 0.002));
  if (!has_work_budget && !open.game->shows_every_node && position.Perft(1, context) == 1)
    limits.nodes = kNodesForForcedMove;

  DepthListener<std::string> on_depth;
  if (context.wants_drafts()) {
    on_depth = [&](const Analysis& so_far) {
      if (const auto draft = ToReply(position, so_far, limits.seed); draft.ok())
        context.ReportDraft(draft->SerializeAsString());
    };
  }
  LYCEUM_ASSIGN_OR_RETURN(const Analysis analysis,
                          ChooseMove(*open.game, position, player.settings, context, on_depth));
  LYCEUM_ASSIGN_OR_RETURN(v1::ChooseMoveResponse reply, ToReply(position, analysis, limits.seed));
  const bool is_in_time = seconds && context.stop_reason() == Outcome::kOutOfTime;
  reply.set_outcome(is_in_time ? v1::OUTCOME_SOLVED : OutcomeSoFar(context));
  reply.set_shortened(seconds ? WasShortened(analysis, limits, start, context) : context.stopped());
  return reply;
}

}  // namespace lyceum::games
