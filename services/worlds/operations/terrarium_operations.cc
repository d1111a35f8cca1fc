// TerrariumService.
#include <fmt/core.h>

#include "services/runtime/artifact.h"
#include "services/runtime/running.h"
#include "services/worlds/operations/operations.h"
#include "services/worlds/operations/terrarium_messages.h"
#include "services/worlds/terrarium/experiment.h"
#include "services/worlds/terrarium/training.h"
#include "services/worlds/terrarium/value_map.h"

namespace lyceum::worlds {
namespace {

using terrarium::Settings;

constexpr uint32_t kMostWorlds = 10'000;
constexpr int64_t kMostFilmedCells = 3'000'000;

OptionTexts TextsOf(const google::protobuf::Map<std::string, std::string>& options) {
  return {options.begin(), options.end()};
}

void Put(const terrarium::Mean& mean, v1::RunTerrariumResponse::Mean* copy) {
  copy->set_value(mean.value);
  if (mean.margin) copy->set_margin(*mean.margin);
}

void Put(const terrarium::Report& report, v1::RunTerrariumResponse& reply) {
  reply.set_worlds(static_cast<uint32_t>(report.worlds));
  reply.mutable_ticks()->Assign(report.ticks.begin(), report.ticks.end());
  if (report.lead) Put(*report.lead, reply.mutable_lead());
  for (int i = 0; i < reply.species_size(); ++i) {
    const terrarium::SpeciesReport& species = report.species[i];
    v1::RunTerrariumResponse::Species& copy = *reply.mutable_species(i);
    Put(species.population, copy.mutable_population());
    Put(species.survivors, copy.mutable_survivors());
    Put(species.births, copy.mutable_births());
    Put(species.meal_rate, copy.mutable_meals());
    Put(species.attack_rate, copy.mutable_attacks());
    for (const terrarium::Mean& mean : species.curve) Put(mean, copy.add_curve());
  }
}

absl::StatusOr<v1::RunTerrariumResponse> Run(const v1::RunTerrariumRequest& request,
                                             Context& context) {
  if (request.worlds() > kMostWorlds)
    return BadInput("INVALID_OPTION", fmt::format("there may be at most {} worlds", kMostWorlds));
  const int rivals = request.second().empty() && !request.has_second_model() ? 1 : 2;
  LYCEUM_ASSIGN_OR_RETURN(const Settings settings,
                          Settings::Parse(TextsOf(request.options()), rivals));
  terrarium::Experiment experiment{
      .settings = settings, .seed = SeedOrFresh(context), .worlds = std::max(request.worlds(), 1U)};
  v1::RunTerrariumResponse reply;
  for (int i = 0; i < rivals; ++i) {
    const std::string& name = i == 0 ? request.first() : request.second();
    LYCEUM_ASSIGN_OR_RETURN(
        const auto model,
        LoadIfGiven(i == 0 ? request.first_model() : request.second_model(), "model", context));
    if (context.stopped()) return Stopped<v1::RunTerrariumResponse>(context);
    LYCEUM_ASSIGN_OR_RETURN(const terrarium::Species species, terrarium::MakeSpecies(name, model));
    experiment.species.push_back(species.instinct);
    reply.add_species()->set_name(std::string(species.name));
  }
  if (request.include_frames()) {
    const int64_t most_ticks = kMostFilmedCells / (int64_t{settings.width} * settings.height);
    if (settings.ticks > most_ticks) {
      return BadInput(
          "INVALID_OPTION",
          fmt::format("a world of this size is shown for at most {} ticks", most_ticks));
    }
    experiment.watch_first = [&](const terrarium::World& world) {
      *reply.add_frames() = FrameOf(world);
    };
  }
  const terrarium::Report report = terrarium::Run(experiment, context);
  if (report.worlds == 0) return Stopped<v1::RunTerrariumResponse>(context);
  Put(report, reply);
  reply.set_outcome(OutcomeSoFar(context));
  reply.set_seed(experiment.seed);
  return reply;
}

// One world of the usual size takes a twentieth of a second.
Cost CostOfRunning(const v1::RunTerrariumRequest& request, uint64_t source_bytes) {
  const absl::StatusOr<Settings> settings = Settings::Parse(TextsOf(request.options()), 1);
  const bool is_small =
      request.worlds() <= 1 &&
      (!settings.ok() ||
       int64_t{settings->width} * settings->height * settings->ticks <= kMostFilmedCells);
  return is_small ? InteractiveIfSmall(request, source_bytes) : Cost{Cost::Lane::kHeavy};
}

absl::StatusOr<v1::TrainHerbivoreResponse> Train(const v1::TrainHerbivoreRequest& request,
                                                 Context& context) {
  if (!request.name().empty()) LYCEUM_RETURN_IF_ERROR(CheckStoredName(request.name()));
  LYCEUM_ASSIGN_OR_RETURN(const auto file, LoadIfGiven(request.resume(), "model", context));
  if (context.stopped()) return Stopped<v1::TrainHerbivoreResponse>(context);
  std::optional<terrarium::Model> resumed;
  if (file) {
    LYCEUM_ASSIGN_OR_RETURN(resumed, terrarium::LoadModel(*file));
  }
  LYCEUM_ASSIGN_OR_RETURN(
      const terrarium::Trained trained,
      terrarium::Train(TextsOf(request.options()), std::move(resumed), context));
  v1::TrainHerbivoreResponse reply;
  reply.set_outcome(OutcomeSoFar(context));
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_model(),
                          MakeArtifact(SaveModel(trained.model), request.name()));
  for (const terrarium::Stretch& stretch : trained.curve) {
    v1::TrainHerbivoreResponse::Stretch& copy = *reply.add_curve();
    copy.set_moves(stretch.steps);
    copy.set_meals(stretch.meals);
    copy.set_attacks(stretch.attacks);
  }
  return reply;
}

absl::StatusOr<v1::MapValuesResponse> MapValues(const v1::MapValuesRequest& request,
                                                Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const auto file, LoadIfGiven(request.model(), "model", context));
  LYCEUM_ASSIGN_OR_RETURN(const auto text, LoadIfGiven(request.scene(), "scene", context));
  if (context.stopped()) return Stopped<v1::MapValuesResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(const terrarium::Model model,
                          terrarium::ModelOf(request.species(), file));
  LYCEUM_ASSIGN_OR_RETURN(const terrarium::Ground scene,
                          text ? terrarium::ReadScene(*text) : terrarium::ExampleScene());
  v1::MapValuesResponse reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  for (int y = 0; y < scene.height(); ++y) reply.add_rows(std::string(scene.Row(y)));
  for (const float value : terrarium::MapValues(model, scene)) reply.add_values(value);
  return reply;
}

}  // namespace

void RegisterTerrarium(Registry& registry) {
  registry.Add(Run, CostOfRunning);
  registry.Add(Train, AlwaysHeavy<v1::TrainHerbivoreRequest>);
  registry.Add(MapValues, InteractiveIfSmall<v1::MapValuesRequest>);
  registry.Offer("world", Settings::Describe());
  registry.Offer("herbivore-trainer", terrarium::TrainerDescription());
  for (const terrarium::SpeciesEntry& entry : terrarium::AllSpecies())
    registry.Offer("species", entry.description);
}

}  // namespace lyceum::worlds
