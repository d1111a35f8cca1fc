#include "services/worlds/terrarium/training.h"

#include <memory>

#include "services/learning/neural/td_lambda.h"

namespace lyceum::terrarium {
namespace {

constexpr float kFed = 1;
constexpr float kAttacked = 0;
constexpr float kUnfed = 0.5F;
constexpr int kPatience = 20;
constexpr uint64_t kCurvePoints = 20;

constexpr OptionSpec Share(std::string_view name, std::string_view help, std::string_view usual) {
  return {.name = name, .help = help, .form = OptionSpec::Form::kReal, .default_text = usual};
}

constexpr std::array<std::string_view, 2> kMethods = {"td", "q"};
constexpr OptionSpec kMethod{
    .name = "method", .help = "TD(lambda) or Q-learning", .choices = kMethods};
constexpr OptionSpec kMoves{.name = "moves",
                            .help = "To learn from",
                            .default_value = 500'000,
                            .max = 10'000'000'000,
                            .min = 1};
constexpr OptionSpec kHidden{
    .name = "hidden", .help = "Units", .default_value = 20, .max = kMostHiddenUnits, .min = 1};
constexpr OptionSpec kAlpha = Share("alpha", "The learning rate", "0.3");
constexpr OptionSpec kLambda = Share("lambda", "How far back TD gives credit", "0.3");
constexpr OptionSpec kExploration = Share("exploration", "The share of random moves", "0.1");

// One herbivore's episode.
struct Pupil {
  std::unique_ptr<learning::TdLambda> traces;  // Null in Q-learning.
  std::array<float, kInputCount> inputs{};     // Of its last move.
  Move move = kStay;
  int moves_made = 0;
};

class School {
 public:
  School(Model& model, const OptionValues& options, uint64_t seed)
      : model_(model),
        alpha_(static_cast<float>(options.GetReal(kAlpha))),
        lambda_(static_cast<float>(options.GetReal(kLambda))),
        exploration_(options.GetReal(kExploration)),
        random_(seed),
        judge_(model.network),
        evaluator_(model.network) {}

  World NewWorld(const Settings& settings) {
    pupils_.clear();
    return {settings, random_.Next()};
  }

  void Tick(World& world) {
    while (pupils_.size() < world.herbivores().size()) pupils_.push_back(NewPupil());
    moves_.clear();
    for (const Animal& animal : world.herbivores()) {
      moves_.push_back(
          Act(pupils_[moves_.size()], world.ground().SightFrom(animal.cell), animal.heading));
    }
    world.Tick(moves_);
    size_t survivors = 0;
    for (size_t i = 0; i < pupils_.size(); ++i) {
      Reward(pupils_[i], world.fates()[i]);
      if (!world.fates()[i].died) std::swap(pupils_[survivors++], pupils_[i]);
    }
    pupils_.resize(survivors);
    model_.steps += moves_.size();
  }

 private:
  Pupil NewPupil() {
    if (model_.values_moves()) return {};
    return {std::make_unique<learning::TdLambda>(model_.network,
                                                 learning::TdLambda::Settings{lambda_})};
  }

  Move Act(Pupil& pupil, const Sight& sight, Move heading) {
    const Judge::Choice best = judge_.Choose(sight, heading, random_);
    if (pupil.moves_made++ > 0) Learn(pupil, 0, {&best.value, 1});
    pupil.move = best.move;
    if (random_.Fraction() < exploration_) {
      const auto move = static_cast<Move>(random_.Below(kMoveCount));
      pupil.move = IsOpenToHerbivores(sight[kSteps[move]]) ? move : kStay;
      if (pupil.traces) pupil.traces->ClearTraces();
    }
    pupil.inputs.fill(0);
    for (const uint32_t input : judge_.InputsFor(sight, pupil.move)) pupil.inputs[input] = 1;
    return pupil.move;
  }

  void Reward(Pupil& pupil, const Fate& fate) {
    if (!fate.was_attacked && !fate.ate && pupil.moves_made < kPatience) return;
    Learn(pupil, fate.was_attacked ? kAttacked : fate.ate ? kFed : kUnfed, {});
    pupil.moves_made = 0;
    if (pupil.traces) pupil.traces->ClearTraces();
  }

  void Learn(Pupil& pupil, float reward, std::span<const float> next) {
    if (pupil.traces) return pupil.traces->Step({pupil.inputs, {&reward, 1}, next}, alpha_);
    const float target = reward + (next.empty() ? 0 : next[0]);
    const float error = target - evaluator_.Evaluate(pupil.inputs)[pupil.move];
    evaluator_.AddGradient(pupil.move, alpha_ * error, model_.network.parameters());
  }

  Model& model_;
  float alpha_;
  float lambda_;
  double exploration_;
  Random random_;
  Judge judge_;
  learning::Evaluator evaluator_;
  std::vector<Pupil> pupils_;  // In the order of the world's herbivores.
  std::vector<Move> moves_;
};

absl::StatusOr<Model> FirstModel(const OptionValues& options, std::optional<Model> resumed,
                                 uint64_t seed) {
  if (resumed && (options.Has(kMethod) || options.Has(kHidden)))
    return BadInput("INVALID_OPTION", "a resumed model keeps its method and its hidden units");
  if (resumed) return *std::move(resumed);
  const size_t outputs = kMethods[options.Get(kMethod)] == "q" ? kMoveCount : 1;
  using enum learning::Activation;
  return Model{{{{kInputCount, options.Get(kHidden), outputs}, kSigmoid, kSigmoid}, seed}};
}

}  // namespace

const Description& TrainerDescription() {
  static const Description description{"herbivore",
                                       "Learns from meals and attacks in the terrarium",
                                       {kMethod, kMoves, kHidden, kAlpha, kLambda, kExploration}};
  return description;
}

absl::StatusOr<Trained> Train(const OptionTexts& options, std::optional<Model> resumed,
                              Context& context) {
  Description both = TrainerDescription();
  OptionTexts of_world = options;
  for (const OptionSpec& option : both.options) of_world.erase(std::string(option.name));
  std::ranges::copy(Settings::Describe().options, std::back_inserter(both.options));
  LYCEUM_ASSIGN_OR_RETURN(const OptionValues values, OptionValues::Parse(both, options));
  LYCEUM_ASSIGN_OR_RETURN(const Settings settings, Settings::Parse(of_world, 1));
  const uint64_t seed = context.seed().value_or(1);
  LYCEUM_ASSIGN_OR_RETURN(Model first, FirstModel(values, std::move(resumed), seed));
  Trained trained{std::move(first)};
  Model& model = trained.model;
  School school(model, values, seed + model.steps);
  World world = school.NewWorld(settings);
  const uint64_t start = model.steps;
  for (uint64_t point = 1; point <= kCurvePoints && !context.stopped(); ++point) {
    Tally stretch;
    while (model.steps - start < values.Get(kMoves) * point / kCurvePoints && !context.stopped()) {
      if (world.is_over()) world = school.NewWorld(settings);
      school.Tick(world);
      for (const Fate& fate : world.fates()) {
        ++stretch.ticks_lived;
        stretch.meals += fate.ate ? 1 : 0;
        stretch.attacks += fate.was_attacked ? 1 : 0;
        context.SpendWork();
      }
      context.ShouldStop(world.fates().size() * model.network.parameters().size());
      context.ReportProgress([&] { return Progress{"learning", {{"moves", model.steps}}}; });
    }
    if (stretch.ticks_lived > 0)
      trained.curve.push_back({model.steps, stretch.meal_rate(), stretch.attack_rate()});
  }
  return trained;
}

}  // namespace lyceum::terrarium
