#include "services/games/training/training.h"

#include <fmt/core.h>

#include "services/core/text.h"
#include "services/games/training/update_rule.h"

namespace lyceum::games {
namespace {

constexpr uint64_t kDefaultSeed = 1;

// Without networks, unless it is resumed.
absl::StatusOr<Model> StartingModel(const GameEntry& game, TrainingRequest& request) {
  const TrainingEntry& entry = *game.training;
  Model model = std::move(request.resumed)
                    .value_or(Model{.game = std::string(game.description.name),
                                    .encoding = std::string(entry.encodings[0].description.name),
                                    .options = entry.defaults,
                                    .seed = kDefaultSeed});
  LYCEUM_RETURN_IF_ERROR(CheckGame(model.game, game.description.name));
  if (!request.encoding.empty()) {
    if (!model.networks.empty() && request.encoding != model.encoding)
      return BadInput("INVALID_OPTION", "a resumed model keeps its encoding");
    model.encoding = request.encoding;
  }
  for (const auto& [name, value] : request.options) model.options[name] = Printable(value);
  // The model does not hold them, and a curve against two opponents would mislead.
  if (request.player || request.opponent) {
    model.options.insert_or_assign("own-curve", std::string("1"));
  } else if (const auto own = model.options.find("own-curve");
             own != model.options.end() && own->second == "1") {
    return BadInput("INVALID_OPTION",
                    "this model's curve has its own --player or --opponent; give them again");
  }
  return model;
}

uint64_t BytesFor(const learning::NetworkShape& shape, const Course& course, uint32_t threads) {
  constexpr uint64_t kCopiesOfWeights = 16;  // Moments or traces, and the compiled rows.
  const TrainingPlan& plan = course.plan;
  const uint64_t weights = course.entry.phases * shape.WeightCount() * sizeof(float);
  if (plan.is_online) return kCopiesOfWeights * weights * threads;
  const uint64_t positions = plan.round * plan.self_play.longest;
  return kCopiesOfWeights * weights + 2 * positions * (course.features().size() + sizeof(Chances));
}

bool IsFinite(const Model& model) {
  return std::ranges::all_of(model.networks, [](const learning::Network& network) {
    return std::ranges::count_if(network.parameters(),
                                 [](float weight) { return !std::isfinite(weight); }) == 0;
  });
}

class Training {
 public:
  Training(const GameEntry& game, const TrainingRequest& request, const Course& course,
           Context& context)
      : game_(game), request_(request), course_(course), context_(context) {}

  absl::Status Run() {
    const TrainingPlan& plan = course_.plan;
    Model& model = course_.model;
    // A player that cannot play is refused before the training, and not after it.
    if (plan.curve_points > 0) LYCEUM_RETURN_IF_ERROR(Match(1).status());
    const std::unique_ptr<UpdateRule> rule =
        plan.is_online ? LearnOnline(course_) : LearnInRounds(course_);
    const uint64_t last = model.games + std::min(plan.games - model.games, request_.pause_after);
    while (model.games < last && !context_.stopped()) {
      const uint64_t next_point = NextPoint();
      // With no work left, the round's first game stops the context.
      const uint64_t games = std::min({plan.round, next_point - model.games, last - model.games,
                                       std::max<uint64_t>(context_.work_left(), 1)});
      LYCEUM_ASSIGN_OR_RETURN(const bool is_played,
                              rule->PlayRound(games, plan.RateAt(model.games), context_));
      if (!IsFinite(model))
        return BadInput("INVALID_OPTION",
                        "the weights grew without bound; lower the option 'rate'");
      if (is_played) model.games += games;
      if (model.games == next_point && plan.curve_points > 0) LYCEUM_RETURN_IF_ERROR(AddPoint());
      context_.ReportProgress([&] {
        Progress progress{"training", {{"games", static_cast<double>(model.games)}}};
        if (!model.curve.empty()) progress.figures.emplace_back("score", model.curve.back().score);
        return progress;
      });
    }
    return absl::OkStatus();
  }

 private:
  uint64_t NextPoint() const {
    const TrainingPlan& plan = course_.plan;
    uint64_t point = 1;
    const auto games_at = [&] {
      return plan.games * point / std::max<uint64_t>(plan.curve_points, 1);
    };
    while (games_at() <= course_.model.games) ++point;
    return games_at();
  }

  absl::StatusOr<MatchResult> Match(int pairs) {
    LYCEUM_ASSIGN_OR_RETURN(CompiledModel compiled, Compile(course_.model, course_.entry));
    Contestant player = request_.player.value_or(Contestant{course_.entry.curve_player});
    player.settings.search.model = std::make_shared<CompiledModel>(std::move(compiled));
    const Contestant opponent =
        request_.opponent.value_or(Contestant{course_.entry.curve_opponent});
    LYCEUM_ASSIGN_OR_RETURN(const PositionPtr start, game_.open(request_.start));
    return PlayMatch(game_, *start, {player, opponent}, pairs, course_.model.seed, context_);
  }

  absl::Status AddPoint() {
    LYCEUM_ASSIGN_OR_RETURN(const MatchResult result, Match(course_.plan.curve_pairs));
    if (context_.stopped()) return absl::OkStatus();
    course_.model.curve.push_back(
        {course_.model.games, result.score, result.lowest, result.highest, result.mean_payoffs[0]});
    return absl::OkStatus();
  }

  const GameEntry& game_;
  const TrainingRequest& request_;
  const Course& course_;
  Context& context_;
};

}  // namespace

absl::StatusOr<const TrainingEntry*> TrainingOf(const GameEntry& game) {
  if (game.training != nullptr) return game.training;
  return BadInput("NOT_TRAINABLE",
                  fmt::format("{} has no network to train or to play with", game.description.name));
}

absl::StatusOr<Model> Train(const GameEntry& game, TrainingRequest request, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const TrainingEntry* entry, TrainingOf(game));
  LYCEUM_ASSIGN_OR_RETURN(Model model, StartingModel(game, request));
  model.seed = context.seed().value_or(model.seed);
  LYCEUM_ASSIGN_OR_RETURN(TrainingPlan plan, MakePlan(model.options));
  if (plan.games <= model.games) {
    return BadInput(
        "INVALID_OPTION",
        fmt::format("the model has played {} games already; ask for more", model.games));
  }
  LYCEUM_ASSIGN_OR_RETURN(const Encoding* encoding,
                          FindByName(entry->encodings, "encoding", model.encoding));
  model.encoding = encoding->description.name;
  plan.self_play.encoding = static_cast<size_t>(encoding - entry->encodings.data());
  LYCEUM_ASSIGN_OR_RETURN(const SelfPlay play, entry->open(request.start, plan.self_play));
  const Course course{*entry, plan, play, model};

  const learning::NetworkShape shape = ShapeFor(*entry, *encoding, plan.layers);
  if (!context.FitsInMemory(BytesFor(shape, course, context.threads()))) return Model();
  if (model.networks.empty()) {
    for (size_t phase = 0; phase < entry->phases; ++phase)
      model.networks.emplace_back(shape, model.seed + phase);
  }
  LYCEUM_RETURN_IF_ERROR(Compile(model, *entry).status());
  for (const learning::Network& network : model.networks) {
    if (network.shape().sizes != shape.sizes)
      return BadInput("INVALID_OPTION", "a resumed model keeps its layers");
  }
  LYCEUM_RETURN_IF_ERROR(Training(game, request, course, context).Run());
  return model;
}

}  // namespace lyceum::games
