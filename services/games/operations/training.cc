// GameTrainingService.
#include "services/games/training/training.h"

#include "services/games/operations/conversion.h"
#include "services/games/operations/operations.h"
#include "services/games/registry.h"
#include "services/games/training/plan.h"
#include "services/runtime/artifact.h"
#include "services/runtime/source.h"

namespace lyceum::games {
namespace {

absl::StatusOr<v1::GameModel> Describe(const Model& model) {
  LYCEUM_ASSIGN_OR_RETURN(const TrainingPlan plan, MakePlan(model.options));
  v1::GameModel description;
  description.set_game(model.game);
  description.set_encoding(model.encoding);
  for (const size_t size : model.networks.front().shape().sizes)
    description.add_layers(static_cast<uint32_t>(size));
  description.set_networks(static_cast<uint32_t>(model.networks.size()));
  description.mutable_options()->insert(model.options.begin(), model.options.end());
  description.set_seed(model.seed);
  description.set_games(model.games);
  description.set_planned_games(plan.games);
  for (const CurvePoint& point : model.curve) {
    v1::GameModel::CurvePoint& copy = *description.add_curve();
    copy.set_games(point.games);
    copy.set_score(point.score);
    copy.set_score_low(point.lowest);
    copy.set_score_high(point.highest);
    copy.set_payoff(point.mean_payoff);
  }
  return description;
}

// It means nothing if the context has stopped.
absl::StatusOr<Model> ReadModel(const v1::Source& source, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const SourceText file, LoadSource(source, "model", context));
  return context.stopped() ? Model() : LoadModel(file);
}

// One without a budget searches as the game's own player of the curve does.
absl::StatusOr<Contestant> ToCurveContestant(const v1::PlayerConfig& config,
                                             const v1::Source& model, const GameEntry& game,
                                             Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const TrainingEntry* entry, TrainingOf(game));
  LYCEUM_ASSIGN_OR_RETURN(Contestant contestant, ToContestant(config, model, context));
  if (HasWorkBudget(config) || config.time_ms() > 0) return contestant;
  SearchSettings& search = contestant.settings.search;
  search.limits = entry->curve_player.search.limits;
  if (search.algorithm.empty()) search.algorithm = entry->curve_player.search.algorithm;
  return Contestant{contestant.settings};
}

}  // namespace

absl::StatusOr<v1::TrainGameResponse> TrainOperation(const v1::TrainGameRequest& request,
                                                     Context& context) {
  if (!request.name().empty()) LYCEUM_RETURN_IF_ERROR(CheckStoredName(request.name()));
  LYCEUM_ASSIGN_OR_RETURN(const OpenGame open, Open(request.start()));
  if (open.position->Payoff()) return IllegalPosition("the game is over at the start");
  const std::string start = open.position->Text(std::nullopt);
  TrainingRequest training{.start = {start, open.options},
                           .encoding = request.encoding(),
                           .options = {request.options().begin(), request.options().end()}};
  if (request.has_resume()) {
    LYCEUM_ASSIGN_OR_RETURN(training.resumed, ReadModel(request.resume(), context));
  }
  if (request.pause_after() > 0) training.pause_after = request.pause_after();
  if (request.has_player()) {
    LYCEUM_ASSIGN_OR_RETURN(training.player,
                            ToCurveContestant(request.player(), {}, *open.game, context));
  }
  if (request.has_opponent() || request.has_opponent_model()) {
    LYCEUM_ASSIGN_OR_RETURN(
        training.opponent,
        ToCurveContestant(request.opponent(), request.opponent_model(), *open.game, context));
  }
  if (context.stopped()) return Stopped<v1::TrainGameResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(const Model model, Train(*open.game, std::move(training), context));
  v1::TrainGameResponse reply;
  reply.set_outcome(OutcomeSoFar(context));
  if (model.networks.empty()) return reply;
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_model(), MakeArtifact(SaveModel(model), request.name()));
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_description(), Describe(model));
  return reply;
}

absl::StatusOr<v1::DescribeGameModelResponse> DescribeModelOperation(
    const v1::DescribeGameModelRequest& request, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const GameEntry* game, FindByName(Games(), "game", request.game()));
  LYCEUM_ASSIGN_OR_RETURN(const TrainingEntry* entry, TrainingOf(*game));
  v1::DescribeGameModelResponse reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  for (const Encoding& encoding : entry->encodings)
    *reply.add_encodings() = ToProto("encoding", encoding.description);
  reply.mutable_defaults()->insert(entry->defaults.begin(), entry->defaults.end());
  if (!request.has_model() && entry->shipped.empty()) return reply;
  LYCEUM_ASSIGN_OR_RETURN(const Model model, request.has_model()
                                                 ? ReadModel(request.model(), context)
                                                 : LoadModel({"", std::string(entry->shipped)}));
  if (context.stopped()) return Stopped<v1::DescribeGameModelResponse>(context);
  LYCEUM_RETURN_IF_ERROR(CheckGame(model.game, game->description.name));
  LYCEUM_RETURN_IF_ERROR(Compile(model, *entry).status());
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_description(), Describe(model));
  return reply;
}

}  // namespace lyceum::games
