#include "services/applications/weather/forecaster.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "services/applications/weather/columns.h"
#include "services/core/text.h"
#include "services/learning/models/training.h"

namespace lyceum::weather {
namespace {

using learning::Dataset;

constexpr Hour kBeforeAll = -1'000'000'000;
constexpr size_t kLeastHours = 10;

// The hours at which the station's condition is known, and is known again as far ahead as asked.
struct Cases {
  Cases(const Readings& readings, const Question& question, Hour first) {
    const Station& station = readings.stations[question.station];
    for (size_t row = station.CountUntil(first - 1); row < station.hours.size(); ++row) {
      const float present = learning::RowOf(station.values, row)[kCondition];
      const float coming = station.Value(kCondition, station.hours[row] + question.hours_ahead);
      if (std::isnan(present) || std::isnan(coming)) continue;
      hours.push_back(station.hours[row]);
      outcomes.push_back(static_cast<uint32_t>(coming));
      unchanged += present == coming ? 1 : 0;
    }
  }

  Dataset Rows(const Features& features, const Readings& readings, size_t conditions,
               Context& context) const {
    Dataset data = features.RowsAt(hours, readings, conditions, context);
    data.labels = outcomes;
    return data;
  }

  // Until each season has come twice, a learner would take one spell of weather for its climate.
  // Naive Bayes keeps the season, since it could not count it later.
  Dataset RowsToLearn(const Features& features, const Readings& readings, Context& context) const {
    constexpr size_t kNearlyTwoYears = 16'000;
    Dataset data = Rows(features, readings, readings.conditions.size(), context);
    if (features.question().has_history != 0 && hours.size() < kNearlyTwoYears &&
        !context.stopped())
      data.values.col(kSeasonFeature).setConstant(NAN);
    return data;
  }

  std::vector<Hour> hours;
  std::vector<uint32_t> outcomes;
  size_t unchanged = 0;
};

absl::StatusOr<Question> QuestionOf(const Readings& readings, const Settings& settings) {
  constexpr uint32_t kMostHours = 168;
  constexpr uint32_t kMostBuckets = 50;
  if (settings.hours_ahead > kMostHours || settings.change_hours > kMostHours)
    return BadInput("INVALID_OPTION", fmt::format("a number of hours is from 1 to {}", kMostHours));
  if (settings.buckets == 1 || settings.buckets > kMostBuckets)
    return BadInput("INVALID_OPTION", fmt::format("there are from 2 to {} buckets", kMostBuckets));
  Question question;
  if (settings.hours_ahead > 0) question.hours_ahead = static_cast<Hour>(settings.hours_ahead);
  if (settings.change_hours > 0) question.change_hours = static_cast<Hour>(settings.change_hours);
  std::vector<std::string_view> names(readings.stations.size());
  std::ranges::transform(readings.stations, names.begin(), &Station::name);
  if (settings.station.empty() && names.size() == 1) return question;
  if (settings.station.empty()) {
    return BadInput(
        "INVALID_OPTION",
        Abbreviate(fmt::format("say which station to forecast for: {}", fmt::join(names, ", ")),
                   300));
  }
  question.station =
      std::ranges::find(names, PlainName(settings.station), PlainName) - names.begin();
  if (question.station == names.size()) return UnknownName("station", settings.station, names);
  return question;
}

// Neighbouring hours are much alike, so a learner must be held back more than their number says.
OptionTexts WithDefaults(const std::string& learner, OptionTexts options) {
  const std::map<std::string, OptionTexts> defaults = {
      {"bayes", {{"m", "100"}}},
      {"linear", {{"l2", "300"}}},
      {"network", {{"epochs", "3"}, {"decay", "2"}}},
      {"tree", {{"leaf-size", "50"}}},
      {"forest", {{"leaf-size", "10"}}},
      {"knn", {{"k", "100"}}}};
  if (const auto found = defaults.find(learner); found != defaults.end())
    options.merge(OptionTexts(found->second));
  return options;
}

void Temper(std::span<float> chances, float sharpness) {
  constexpr float kLeast = 1e-30F;
  auto values = Eigen::ArrayXf::Map(chances.data(), std::ssize(chances));
  values = (values.max(kLeast).log() * sharpness).exp();
  values /= values.sum();
}

absl::Status PredictEach(const Forecaster& forecaster, const Dataset& data, Context& context,
                         const learning::PredictionSink& sink) {
  std::vector<float> tempered;
  return PredictAll(*forecaster.classifier.predictor, data, context,
                    [&](size_t row, std::span<const float> chances) {
                      tempered.assign(chances.begin(), chances.end());
                      if (forecaster.sharpness != 1) Temper(tempered, forecaster.sharpness);
                      sink(row, tempered);
                    });
}

// The one with the least log loss on the training hours, which naive Bayes has hardly memorised.
absl::StatusOr<float> BestSharpness(const learning::Model& classifier, const Dataset& data,
                                    Context& context) {
  constexpr std::array kChoices = {0.05F, 0.1F, 0.15F, 0.2F, 0.27F, 0.35F, 0.45F, 0.6F, 0.8F, 1.0F};
  constexpr size_t kEnoughRows = 2000;
  std::vector<uint32_t> rows(std::min(kEnoughRows, data.size()));
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = i * data.size() / rows.size();
  std::array<double, kChoices.size()> losses{};
  std::vector<float> tempered;
  LYCEUM_RETURN_IF_ERROR(PredictAll(*classifier.predictor, data.Subset(rows), context,
                                    [&](size_t row, std::span<const float> chances) {
                                      for (size_t i = 0; i < kChoices.size(); ++i) {
                                        tempered.assign(chances.begin(), chances.end());
                                        Temper(tempered, kChoices[i]);
                                        losses[i] -= std::log(tempered[data.labels[rows[row]]]);
                                      }
                                    }));
  return kChoices[std::ranges::min_element(losses) - losses.begin()];
}

// Whether new hours are added to its counts. Any other forecaster has to learn all hours again.
bool IsCounted(const Forecaster& forecaster) {
  return forecaster.features.question().has_history == 0;
}

absl::StatusOr<learning::Model> Refit(const learning::Model& old, const Dataset& data,
                                      Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const auto method,
                          learning::Method::Choose(old.learner->description.name, old.options));
  LYCEUM_ASSIGN_OR_RETURN(learning::Fitted fitted, method.Fit(data, context));
  return std::move(fitted.model);
}

// Notes what the forecaster has now learnt.
void Remember(const Cases& cases, const Readings& readings, Forecaster& forecaster) {
  const Hour ahead = forecaster.features.question().hours_ahead;
  if (!cases.hours.empty()) forecaster.learnt_until = cases.hours.back() + ahead;
  forecaster.recent =
      IsCounted(forecaster)
          ? readings.Between(forecaster.learnt_until - ahead - kMemoryHours, -kBeforeAll)
          : readings;
  forecaster.condition_hours.resize(readings.conditions.size());
  for (const uint32_t outcome : cases.outcomes) ++forecaster.condition_hours[outcome];
}

}  // namespace

absl::StatusOr<Forecaster> Train(const Readings& readings, const Settings& settings,
                                 Context& context) {
  constexpr size_t kUsualBuckets = 5;
  const std::string learner = settings.learner.empty() ? "linear" : PlainName(settings.learner);
  LYCEUM_ASSIGN_OR_RETURN(Question question, QuestionOf(readings, settings));
  question.has_history = learner == "bayes" ? 0 : 1;
  LYCEUM_ASSIGN_OR_RETURN(const auto method, learning::Method::Choose(
                                                 learner, WithDefaults(learner, settings.options)));
  if (method.is_regression())
    return BadInput("INVALID_OPTION", "a condition is no number; choose a classifier");
  const Cases cases(readings, question, kBeforeAll);
  if (cases.hours.size() < kLeastHours) {
    return BadInput("TOO_FEW_READINGS",
                    fmt::format("it takes {} hours at which the condition at {} is known, and is "
                                "known {} later; there are {}",
                                kLeastHours, readings.stations[question.station].name,
                                Counted(question.hours_ahead, "hour"), cases.hours.size()));
  }
  // Other stations may have readings from after the last hour that it learns.
  Forecaster forecaster{
      .features = Features(question, settings.buckets > 0 ? settings.buckets : kUsualBuckets,
                           readings.Between(kBeforeAll, cases.hours.back()))};
  const Dataset data = cases.RowsToLearn(forecaster.features, readings, context);
  if (context.stopped()) return Forecaster();
  LYCEUM_ASSIGN_OR_RETURN(learning::Fitted fitted, method.Fit(data, context));
  forecaster.classifier = std::move(fitted.model);
  if (learner == "bayes" && !settings.is_untempered && !context.stopped()) {
    LYCEUM_ASSIGN_OR_RETURN(forecaster.sharpness,
                            BestSharpness(forecaster.classifier, data, context));
  }
  Remember(cases, readings, forecaster);
  return forecaster;
}

absl::StatusOr<Forecaster> Update(const Forecaster& old, const Readings& readings,
                                  Context& context) {
  const Question& question = old.features.question();
  const bool is_counted = IsCounted(old);
  if (!is_counted && Cases(old.recent, question, kBeforeAll).hours.size() < old.classifier.rows)
    return BadInput("CANNOT_UPDATE", "this model lacks its old readings; train it again on all");
  const Cases cases(readings, question,
                    is_counted ? old.learnt_until - question.hours_ahead + 1 : kBeforeAll);
  Forecaster updated{
      .features = old.features, .learnt_until = old.learnt_until, .sharpness = old.sharpness};
  if (is_counted) updated.condition_hours = old.condition_hours;
  const Dataset data = cases.RowsToLearn(old.features, readings, context);
  if (context.stopped()) return Forecaster();
  LYCEUM_ASSIGN_OR_RETURN(updated.classifier, is_counted ? learning::Update(old.classifier, data)
                                                         : Refit(old.classifier, data, context));
  Remember(cases, readings, updated);
  return updated;
}

std::string Summary(const Forecaster& forecaster) {
  return fmt::format("{}, {} ahead: {}, from {} until {}", forecaster.station().name,
                     Counted(forecaster.features.question().hours_ahead, "hour"),
                     forecaster.classifier.predictor->Summary(),
                     Counted(forecaster.classifier.rows, "hour"), Spell(forecaster.learnt_until));
}

absl::StatusOr<Forecast> Predict(const Forecaster& forecaster, const Readings& readings,
                                 std::optional<Hour> at, Context& context) {
  const Station& station = readings.stations[forecaster.features.question().station];
  Forecast forecast{.made_at = at.value_or(station.hours.empty() ? forecaster.learnt_until
                                                                 : station.hours.back())};
  if (forecast.made_at < forecaster.learnt_until) {
    return BadInput(
        "SEEN_THE_FUTURE",
        fmt::format("the model has learnt until {}, so it cannot forecast from before that",
                    Spell(forecaster.learnt_until)));
  }
  const size_t known = station.CountUntil(forecast.made_at);
  if (known == 0 || station.hours[known - 1] < forecast.made_at - kPatience)
    return BadInput("TOO_FEW_READINGS", fmt::format("{} has no reading from {} or just before",
                                                    station.name, Spell(forecast.made_at)));
  const float now = station.Value(kCondition, forecast.made_at, kPatience);
  if (!std::isnan(now)) forecast.condition_now = readings.conditions[static_cast<size_t>(now)];
  const Dataset row = forecaster.features.RowsAt({&forecast.made_at, 1}, readings,
                                                 forecaster.condition_hours.size(), context);
  LYCEUM_RETURN_IF_ERROR(
      PredictEach(forecaster, row, context, [&](size_t, std::span<const float> chances) {
        forecast.probabilities.assign(chances.begin(), chances.end());
      }));
  return forecast;
}

absl::StatusOr<std::optional<Scores>> Score(const Forecaster& forecaster, const Readings& readings,
                                            Context& context) {
  if (context.stopped()) return std::nullopt;
  const Cases cases(readings, forecaster.features.question(), forecaster.learnt_until);
  if (cases.hours.empty()) return std::nullopt;
  std::vector<float> shares(forecaster.condition_hours.begin(), forecaster.condition_hours.end());
  const float total = std::reduce(shares.begin(), shares.end());
  for (float& share : shares) share /= total;
  const Dataset data = cases.Rows(forecaster.features, readings, shares.size(), context);
  learning::Report report(readings.conditions, "later hours");
  learning::Report climate = report;
  LYCEUM_RETURN_IF_ERROR(
      PredictEach(forecaster, data, context, [&](size_t row, std::span<const float> chances) {
        report.Add(data, row, chances);
        climate.Add(data, row, shares);
      }));
  if (context.stopped()) return std::nullopt;
  return Scores{.first = cases.hours.front(),
                .last = cases.hours.back(),
                .hours = cases.hours.size(),
                .accuracy = report.Accuracy(),
                .log_loss = report.LogLoss(),
                .same_as_now = static_cast<double>(cases.unchanged) / cases.hours.size(),
                .commonest = readings.conditions[learning::LargestAt(shares)],
                .commonest_accuracy = climate.Accuracy(),
                .commonest_log_loss = climate.LogLoss()};
}

absl::StatusOr<std::optional<Scores>> ScoreOnLastFifth(const Readings& readings,
                                                       const Settings& settings, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Question question, QuestionOf(readings, settings));
  const std::vector<Hour> hours = Cases(readings, question, kBeforeAll).hours;
  if (hours.size() < 2 * kLeastHours) return std::nullopt;
  const Hour cut = hours[hours.size() * 4 / 5] + question.hours_ahead;
  LYCEUM_ASSIGN_OR_RETURN(const Forecaster earlier,
                          Train(readings.Between(kBeforeAll, cut), settings, context));
  if (context.stopped()) return std::nullopt;
  return Score(earlier, readings, context);
}

}  // namespace lyceum::weather
