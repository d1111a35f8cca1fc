#include "services/learning/neural/plan.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>

namespace lyceum::learning {
namespace {

using Form = OptionSpec::Form;

constexpr OptionSpec Number(std::string_view name, std::string_view help, Form form, uint64_t min,
                            uint64_t max, std::string_view default_text = OptionSpec::kAutomatic) {
  return {.name = name,
          .help = help,
          .max = max,
          .form = form,
          .default_text = default_text,
          .min = min};
}

constexpr OptionSpec Choice(std::string_view name, std::string_view help,
                            std::span<const std::string_view> choices) {
  return {.name = name, .help = help, .max = choices.size() - 1, .choices = choices};
}

// In the order of the enumerations that they stand for. The first is the default.
constexpr std::array<std::string_view, 3> kActivations = {"relu", "sigmoid", "tanh"};
constexpr std::array<std::string_view, 2> kLosses = {"cross-entropy", "squared"};
constexpr std::array<std::string_view, 3> kOptimisers = {"adamw", "sgd", "gd"};
constexpr std::array<std::string_view, 3> kSchedules = {"one-cycle", "cosine", "constant"};
constexpr std::array<std::string_view, 2> kVotes = {"mean", "majority"};
constexpr std::array<std::string_view, 3> kScalings = {"standard", "range", "none"};

constexpr OptionSpec kLayers = Number(
    "layers", "units in each hidden layer, such as 64,32; 0 for none", Form::kWholeList, 0, 16'384);
constexpr OptionSpec kActivation = Choice("activation", "of the hidden units", kActivations);
constexpr OptionSpec kLoss =
    Choice("loss", "cross-entropy of softmax outputs, or squared error of sigmoid ones", kLosses);
constexpr OptionSpec kOptimiser =
    Choice("optimiser", "sgd steps after each row, and gd after all rows", kOptimisers);
constexpr OptionSpec kEpochs =
    Number("epochs", "passes over the rows", Form::kWhole, 1, 10'000'000);
constexpr OptionSpec kBatch = Number("batch", "rows in a step", Form::kWhole, 1, 1'000'000'000);
constexpr OptionSpec kRate = Number("rate", "the highest learning rate", Form::kReal, 0, 1'000'000);
constexpr OptionSpec kSchedule = Choice("schedule", "how the rate changes", kSchedules);
constexpr OptionSpec kMomentum =
    Number("momentum", "below 1; for adamw, its first beta", Form::kReal, 0, 1);
constexpr OptionSpec kDecay = Number("decay", "weight decay", Form::kReal, 0, 1000);
constexpr OptionSpec kSmoothing =
    Number("smoothing", "share of each target that is spread over all classes", Form::kReal, 0, 1);
constexpr OptionSpec kNoise =
    Number("noise", "standard deviation of noise on the scaled inputs", Form::kReal, 0, 10);
constexpr OptionSpec kValidation = Number(
    "validation", "share of the rows that is held out to stop early", Form::kReal, 0, 1, "0");
constexpr OptionSpec kPatience{.name = "patience",
                               .help = "epochs without a better validation loss before it stops",
                               .default_value = 10,
                               .max = kEpochs.max,
                               .min = 1};
constexpr OptionSpec kRepeatMistakes{
    .name = "repeat-mistakes", .help = "end each epoch with a pass over its misclassified rows"};
constexpr OptionSpec kMembers = Number("members", "networks that vote", Form::kWhole, 1, 100);
constexpr OptionSpec kVote = Choice("vote", "how the members decide", kVotes);
constexpr OptionSpec kScaling = Choice("scaling", "of number columns", kScalings);

uint64_t WholeOr(const OptionValues& options, const OptionSpec& option, uint64_t automatic) {
  return options.Has(option) ? options.Get(option) : automatic;
}

float RealOr(const OptionValues& options, const OptionSpec& option, double automatic) {
  return static_cast<float>(options.Has(option) ? options.GetReal(option) : automatic);
}

std::vector<uint64_t> AutomaticLayers(const DataShape& data) {
  const bool is_large = data.rows >= 100'000 || data.classes > 100;
  if (is_large) return {256, 256};
  // On few rows of so many inputs, more units only cost time.
  if (data.inputs >= 2000 && data.rows < 2000) return {64, 64};
  if (data.inputs >= 200) return {256, 128};
  if (data.rows < 2000) return {64, 64};
  return {128, 128};
}

NetworkShape ShapeOf(const DataShape& data, const OptionValues& options) {
  NetworkShape shape{
      .sizes = {data.inputs},
      .hidden = static_cast<Activation>(options.Get(kActivation)),
      .output = options.Get(kLoss) == 0 ? Activation::kSoftmax : Activation::kSigmoid};
  for (const uint64_t units :
       options.Has(kLayers) ? options.GetList(kLayers) : AutomaticLayers(data)) {
    if (units > 0) shape.sizes.push_back(units);
  }
  shape.sizes.push_back(OutputsFor(data.classes, shape.output));
  return shape;
}

// The textbook methods, with nothing added that was not asked for.
TrainingSettings DescentSettings(const DataShape& data, const NetworkShape& shape,
                                 const OptionValues& options) {
  const bool takes_all_rows = kOptimisers[options.Get(kOptimiser)] == "gd";
  const size_t batch =
      std::min(WholeOr(options, kBatch, takes_all_rows ? data.rows : 1), data.rows);
  const float momentum = RealOr(options, kMomentum, 0);
  // Flat activations and losses give small gradients, and a batch's mean is steadier than a row's.
  const double flatness = (shape.hidden == Activation::kSigmoid ? 4 : 1) *
                          (shape.output == Activation::kSigmoid ? 4 : 1);
  const double rate = flatness * (1 - momentum) *
                      std::min(0.5, 0.02 * std::sqrt(batch / std::max(1.0, data.inputs / 16.0)));
  const size_t epochs = std::clamp<size_t>(500'000 * batch / data.rows, 5, 500);
  return {.step = {.batch = batch,
                   .optimiser = Optimiser::kSgd,
                   .momentum = momentum,
                   .decay = RealOr(options, kDecay, 0),
                   .noise = RealOr(options, kNoise, 0)},
          .epochs = WholeOr(options, kEpochs, epochs),
          .rate = RealOr(options, kRate, rate)};
}

// It stays below the distance between neighbouring rows, so that it blurs no fine boundary, and is
// shared among the inputs of a category.
double AutomaticNoise(const DataShape& data) {
  if (data.inputs == 0) return 0;
  const auto rows = static_cast<double>(data.rows);
  const auto columns = static_cast<double>(data.columns);
  return std::min({0.3, 12 / std::sqrt(rows), 0.5 * std::pow(rows, -1 / columns)}) *
         std::sqrt(columns / static_cast<double>(data.inputs));
}

// The fewer the rows, the more passes they need, and the more there is to hold the network back.
TrainingSettings AdamSettings(const DataShape& data, const NetworkShape& shape,
                              const OptionValues& options) {
  const double root = std::sqrt(data.rows);
  const size_t batch = std::clamp<size_t>(std::bit_floor(static_cast<size_t>(1.2 * root)), 16, 256);
  const size_t widest = *std::max_element(shape.sizes.begin(), shape.sizes.end() - 1);
  const bool is_standard = ScalingMethodOf(options) == Scaling::Method::kStandard;
  return {.step = {.batch = std::min(WholeOr(options, kBatch, batch), data.rows),
                   .momentum = RealOr(options, kMomentum, 0.9),
                   .decay = RealOr(options, kDecay, std::min(0.5, 7 / root)),
                   .smoothing = shape.output == Activation::kSoftmax ? 0.1F : 0,
                   .noise = RealOr(options, kNoise, is_standard ? AutomaticNoise(data) : 0)},
          .epochs = WholeOr(options, kEpochs, std::clamp<size_t>(3100 / root, 3, 100)),
          .rate = RealOr(options, kRate, 3.0 / std::max<size_t>(widest, 128))};
}

}  // namespace

std::vector<OptionSpec> NetworkOptions() {
  return {kLayers,     kActivation, kLoss,           kOptimiser, kEpochs,    kBatch,
          kRate,       kSchedule,   kMomentum,       kDecay,     kSmoothing, kNoise,
          kValidation, kPatience,   kRepeatMistakes, kMembers,   kVote,      kScaling};
}

Scaling::Method ScalingMethodOf(const OptionValues& options) {
  return static_cast<Scaling::Method>(options.Get(kScaling));
}

absl::StatusOr<NetworkPlan> PlanNetwork(const DataShape& data, const OptionValues& options) {
  constexpr size_t kMostHiddenLayers = 64;
  for (const OptionSpec& share : {kMomentum, kSmoothing, kValidation}) {
    if (RealOr(options, share, 0) == 1)
      return BadInput("INVALID_OPTION", fmt::format("option '{}' must be below 1", share.name));
  }
  NetworkPlan plan{.shape = ShapeOf(data, options),
                   .validation_share = options.GetReal(kValidation),
                   .vote = static_cast<Vote>(options.Get(kVote))};
  if (plan.shape.sizes.size() > kMostHiddenLayers + 2) {
    return BadInput("INVALID_OPTION",
                    fmt::format("option 'layers' takes at most {} layers", kMostHiddenLayers));
  }
  const bool is_adam = options.Get(kOptimiser) == 0;
  plan.training = (is_adam ? AdamSettings : DescentSettings)(data, plan.shape, options);
  plan.training.schedule = static_cast<Schedule>(options.Get(kSchedule));
  plan.training.patience = options.Get(kPatience);
  plan.training.repeats_mistakes = options.Get(kRepeatMistakes) != 0;
  plan.wants_trials = is_adam && !options.Has(kEpochs) && plan.validation_share == 0 &&
                      plan.shape.output == Activation::kSoftmax && plan.training.epochs > 15;
  plan.training.step.smoothing = RealOr(options, kSmoothing, plan.training.step.smoothing);
  // One small network's result depends much on its first weights.
  const bool wants_votes =
      is_adam && !options.Has(kLayers) && data.rows * plan.shape.WeightCount() < 20'000'000;
  plan.members = WholeOr(options, kMembers, wants_votes ? 3 : 1);
  return plan;
}

}  // namespace lyceum::learning
