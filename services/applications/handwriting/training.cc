#include "services/applications/handwriting/training.h"

#include <atomic>
#include <numeric>

#include "absl/strings/ascii.h"
#include "services/applications/handwriting/distortion.h"
#include "services/applications/handwriting/shapes.h"
#include "services/learning/models/method.h"
#include "services/learning/neural/ensemble.h"
#include "services/learning/neural/training.h"

namespace lyceum::handwriting {
namespace shipped {
std::string_view model();
}  // namespace shipped

namespace {

using learning::Activation;
using learning::Model;
using learning::Network;

// The examples of one epoch.
struct Course {
  struct Item {
    const Character* character;
    float distortion;
  };

  // Shows each as often as it takes to have `least` examples.
  void Add(const Characters& characters, float distortion, size_t least) {
    for (size_t added = 0; added < least; added += characters.size()) {
      for (const Character& character : characters) {
        items.push_back({&character, distortion});
        labels.push_back(character.label.value_or(0));
      }
    }
  }

  std::vector<Item> items;
  std::vector<uint32_t> labels;
};

learning::TrainingSettings SettingsFor(const Network& network, double rate_factor) {
  if (network.shape().output == Activation::kSigmoid) {
    return {.step = {.batch = 1, .optimiser = learning::Optimiser::kSgd, .momentum = 0},
            .rate = static_cast<float>(0.4 * rate_factor)};
  }
  return {.step = {.batch = 128, .decay = 0.05F, .smoothing = 0.05F},
          .rate = static_cast<float>(0.004 * rate_factor)};
}

// The same weights, and so the same best guesses.
Network WithOutput(const Network& network, Activation output) {
  Network copy({network.shape().sizes, network.shape().hidden, output});
  std::ranges::copy(network.parameters(), copy.parameters().begin());
  return copy;
}

// The model's network gets `output`.
absl::StatusOr<Model> Run(Network network, Activation output, View view, const Course& course,
                          learning::TrainingSettings settings, Context& context) {
  const uint64_t seed = settings.step.seed = learning::SeedOf(context);
  std::atomic<uint64_t> batches = 0;
  const auto write_inputs = [&](std::span<const uint32_t> chosen, learning::Rows inputs) {
    Random random(Scramble(seed) + batches++);
    for (size_t i = 0; i < chosen.size(); ++i) {
      const auto [character, distortion] = course.items[chosen[i]];
      WriteInputs(view,
                  distortion > 0 ? Distorted(*character, distortion, random) : character->picture,
                  inputs[i]);
    }
  };
  std::vector<uint32_t> all(course.items.size());
  std::iota(all.begin(), all.end(), 0);
  const learning::TrainingResult result =
      learning::Train(network, {write_inputs, course.labels}, all, {}, settings, context);
  if (result.diverged) return BadInput("DIVERGED", "training diverged; try a lower rate");
  if (std::isinf(result.loss)) return Model();
  Context unlimited;
  const learning::Dataset blank = RowsOf({Character()}, view, unlimited).data;
  LYCEUM_ASSIGN_OR_RETURN(const auto method, learning::Method::Choose("network"));
  return method.ModelOf(
      blank, learning::MakeEnsemble(learning::Scaling::Fit(blank, learning::Scaling::Method::kNone),
                                    {WithOutput(network, output)}, learning::Vote::kMean));
}

absl::Status CheckRate(double rate) {
  constexpr double kHighestRate = 100;
  if (rate >= 0 && rate <= kHighestRate) return absl::OkStatus();
  return BadInput("INVALID_OPTION", "the rate must be above 0, and at most 100");
}

// Distorted shapes, each labelled with what the model takes it for.
absl::StatusOr<Characters> Rehearsal(const Model& base, View view, Context& context) {
  constexpr size_t kCopies = 3;
  const Characters shapes = BuiltInShapes();
  Random random(learning::SeedOf(context));
  Characters rehearsal(kCopies * shapes.size());
  for (size_t i = 0; i < rehearsal.size(); ++i)
    rehearsal[i].picture = Distorted(shapes[i / kCopies], 1, random);
  LYCEUM_RETURN_IF_ERROR(learning::PredictAll(*base.predictor,
                                              RowsOf(rehearsal, view, context).data, context,
                                              [&](size_t row, std::span<const float> chances) {
                                                rehearsal[row].label = learning::LargestAt(chances);
                                              }));
  return rehearsal;
}

}  // namespace

std::string_view BuiltInModel() { return shipped::model(); }

absl::StatusOr<Model> Train(const Characters& characters, const Recipe& recipe, Context& context) {
  constexpr size_t kLeastEpoch = 20'000;
  constexpr size_t kUsualExamples = 2'000'000;
  constexpr std::array<std::string_view, 2> kPresets = {"outline", "classic"};
  LYCEUM_RETURN_IF_ERROR(CheckRate(recipe.rate));
  const std::string preset = absl::AsciiStrToLower(recipe.preset);
  if (!preset.empty() && !Contains(kPresets, preset))
    return UnknownName("preset", preset, kPresets);
  const bool is_classic = preset == "classic";
  const double distortion = recipe.distortion.value_or(is_classic ? 0.3 : 1);
  if (std::isnan(distortion) || distortion < 0 || distortion > 2)
    return BadInput("INVALID_OPTION", "the distortion must be from 0 to 2");
  const View view = is_classic ? View::kPixels : View::kOutline;
  const size_t inputs = SchemaFor(view)->features.size();
  Network network(is_classic ? learning::NetworkShape{{inputs, 25, kAlphabet.size()},
                                                      Activation::kSigmoid,
                                                      Activation::kSigmoid}
                             : learning::NetworkShape{{inputs, 256, 128, kAlphabet.size()}},
                  learning::SeedOf(context));
  Course course;
  course.Add(characters, static_cast<float>(distortion), kLeastEpoch);
  learning::TrainingSettings settings = SettingsFor(network, recipe.rate > 0 ? recipe.rate : 1);
  settings.epochs = recipe.epochs > 0 ? recipe.epochs : 1 + kUsualExamples / course.items.size();
  LYCEUM_ASSIGN_OR_RETURN(Model model,
                          Run(network, network.shape().output, view, course, settings, context));
  model.rows = characters.size();
  return model;
}

absl::StatusOr<Model> Teach(const Model& base, const Characters& corrections, double rate,
                            Context& context) {
  constexpr size_t kShowings = 60;
  constexpr float kOwnVariation = 0.5F;  // One writer varies less than two differ.
  LYCEUM_RETURN_IF_ERROR(CheckRate(rate));
  const std::optional<View> view = ViewOf(*base.schema);
  const Network* const network = learning::FirstNetworkOf(*base.predictor);
  if (!view || network == nullptr || network->input_count() != base.schema->features.size())
    return BadInput("INVALID_MODEL", "this is not a handwriting model");
  LYCEUM_ASSIGN_OR_RETURN(const Characters rehearsal, Rehearsal(base, *view, context));
  Course course;
  course.Add(rehearsal, 0, 1);
  course.Add(corrections, kOwnVariation,
             std::min(kShowings * corrections.size(), rehearsal.size()));
  // A sigmoid output that is sure of its mistake has no slope to learn by, unlike a softmax.
  Network pupil = WithOutput(*network, Activation::kSoftmax);
  const double usual = network->shape().hidden == Activation::kSigmoid ? 5 : 0.15;
  learning::TrainingSettings settings = SettingsFor(pupil, usual * (rate > 0 ? rate : 1));
  settings.epochs = 3;
  settings.phase = "teaching";
  LYCEUM_ASSIGN_OR_RETURN(Model model, Run(std::move(pupil), network->shape().output, *view, course,
                                           settings, context));
  model.rows = base.rows + corrections.size();
  return model;
}

}  // namespace lyceum::handwriting
