#include "services/learning/bayes/learners.h"

#include <fmt/core.h>

#include "services/learning/bayes/naive_bayes.h"

namespace lyceum::learning {
namespace {

constexpr std::array<std::string_view, 4> kModels = {"gaussian", "bernoulli", "multinomial",
                                                     "complement"};
constexpr auto kMost = static_cast<uint64_t>(BayesSettings::kMost);

constexpr OptionSpec kNumbers{.name = "numbers",
                              .help = "the model of number columns",
                              .max = kModels.size() - 1,
                              .choices = kModels};
constexpr OptionSpec kWords{
    .name = "words",
    .help =
        "the model of text; by default complement for text alone in three or more classes, "
        "and otherwise multinomial",
    .max = kModels.size() - 2,
    .choices = std::span(kModels).subspan(1),
    .default_text = OptionSpec::kAutomatic};
constexpr OptionSpec kDamp{
    .name = "damp",
    .help = "count a word that occurs n times as log2(1 + n); by default unless 'words' is given",
    .default_text = OptionSpec::kAutomatic};
constexpr OptionSpec kPriorRows{
    .name = "m",
    .help = "the imagined rows of a category's m-estimate; by default one for each category",
    .max = kMost,
    .form = OptionSpec::Form::kReal,
    .default_text = OptionSpec::kAutomatic};
constexpr OptionSpec kAlpha{
    .name = "alpha",
    .help = "added to each count of a Bernoulli, multinomial or complement model",
    .max = kMost,
    .form = OptionSpec::Form::kReal,
    .default_text = "0.3"};
constexpr OptionSpec kThreshold{.name = "threshold",
                                .help = "above which a number is on, in the Bernoulli model",
                                .max = kMost,
                                .form = OptionSpec::Form::kReal,
                                .default_text = "0"};

absl::Status CheckAreCounts(const Dataset& data) {
  const std::vector<Column>& features = data.schema->features;
  for (size_t row = 0; row < data.size(); ++row) {
    const std::span<const float> values = RowOf(data.values, row);
    for (size_t i = 0; i < values.size(); ++i) {
      if (values[i] + features[i].origin < 0) {
        return BadInput("NEGATIVE_COUNT",
                        fmt::format("column '{}' holds {}, which is no count; try numbers=gaussian",
                                    features[i].name, features[i].Spell(values[i])));
      }
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Trained> Train(const Dataset& data, const OptionValues& options, Context& context) {
  BayesSettings settings{
      .numbers = static_cast<EventModel>(options.Get(kNumbers)),
      .is_damped = options.Has(kDamp) ? options.Get(kDamp) != 0 : !options.Has(kWords),
      .alpha = options.GetReal(kAlpha),
      .threshold = options.GetReal(kThreshold)};
  if (options.Has(kWords)) settings.words = static_cast<EventModel>(options.Get(kWords) + 1);
  if (options.Has(kPriorRows)) settings.m = options.GetReal(kPriorRows);
  if (settings.numbers >= EventModel::kMultinomial) LYCEUM_RETURN_IF_ERROR(CheckAreCounts(data));
  return Trained{.predictor = NaiveBayes::Train(settings, data, context)};
}

}  // namespace

LearnerEntry BayesLearner() {
  return {.description = {"bayes",
                          "naive Bayes, which can be updated with more rows",
                          {kNumbers, kWords, kDamp, kPriorRows, kAlpha, kThreshold}},
          .train = Train,
          .load = NaiveBayes::Load,
          .reads_words = true};
}

}  // namespace lyceum::learning
