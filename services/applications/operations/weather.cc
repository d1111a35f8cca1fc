#include <fmt/core.h>

#include "lyceum/v1/weather.pb.h"
#include "services/applications/operations/operations.h"
#include "services/applications/weather/forecaster.h"
#include "services/learning/input/cells.h"
#include "services/learning/operations/replies.h"
#include "services/runtime/artifact.h"
#include "services/runtime/source.h"

namespace lyceum::applications {
namespace {

using weather::Forecaster;
using weather::Readings;
using weather::Spell;
using weather::Use;
using Notes = std::vector<std::string>;

absl::StatusOr<Readings> ReadingsFrom(const v1::Source& source, const Readings& known, Notes& notes,
                                      Context& context, Use use = Use::kOnce) {
  LYCEUM_ASSIGN_OR_RETURN(const SourceText file, LoadSource(source, "readings", context));
  if (context.stopped()) return Readings();
  return weather::ReadReadings(file, known, notes, context, use);
}

// A request's model, and its readings after those that the model remembers.
struct Inputs {
  Forecaster forecaster;
  Readings readings;
  Notes notes;
};

template <typename Request>
absl::StatusOr<Inputs> InputsOf(const Request& request, bool needs_readings, Context& context,
                                Use use = Use::kOnce) {
  Inputs inputs;
  LYCEUM_ASSIGN_OR_RETURN(const SourceText file, LoadSource(request.model(), "model", context));
  if (context.stopped()) return inputs;
  LYCEUM_ASSIGN_OR_RETURN(inputs.forecaster, weather::Load(file));
  inputs.readings = inputs.forecaster.recent;
  if (needs_readings || request.has_readings()) {
    LYCEUM_ASSIGN_OR_RETURN(inputs.readings, ReadingsFrom(request.readings(), inputs.readings,
                                                          inputs.notes, context, use));
  }
  return inputs;
}

v1::WeatherScores ToProto(const weather::Scores& scores) {
  v1::WeatherScores message;
  message.set_first(Spell(scores.first));
  message.set_last(Spell(scores.last));
  message.set_hours(scores.hours);
  message.set_accuracy(scores.accuracy);
  message.set_log_loss(scores.log_loss);
  message.set_same_as_now_accuracy(scores.same_as_now);
  message.set_commonest(scores.commonest);
  message.set_commonest_accuracy(scores.commonest_accuracy);
  message.set_commonest_log_loss(scores.commonest_log_loss);
  return message;
}

absl::Status NothingLater(const Forecaster& forecaster) {
  return BadInput(
      "SEEN_THE_FUTURE",
      fmt::format(
          "the model has learnt until {}; scores need conditions at {} from at least {} after that",
          Spell(forecaster.learnt_until), forecaster.station().name,
          Counted(forecaster.features.question().hours_ahead, "hour")));
}

absl::StatusOr<v1::WeatherModelResponse> ReplyWith(const Forecaster& forecaster,
                                                   const std::optional<weather::Scores>& scores,
                                                   const Notes& notes, const std::string& name,
                                                   const Context& context) {
  v1::WeatherModelResponse reply;
  reply.set_outcome(OutcomeSoFar(context));
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_model(), MakeArtifact(Save(forecaster), name));
  reply.set_summary(Summary(forecaster));
  if (scores) *reply.mutable_scores() = ToProto(*scores);
  learning::AddNotes(notes, reply);
  return reply;
}

absl::StatusOr<v1::WeatherModelResponse> Train(const v1::TrainWeatherRequest& request,
                                               Context& context) {
  if (!request.name().empty()) LYCEUM_RETURN_IF_ERROR(CheckStoredName(request.name()));
  const weather::Settings settings{.station = request.station(),
                                   .hours_ahead = request.hours_ahead(),
                                   .change_hours = request.change_hours(),
                                   .buckets = request.buckets(),
                                   .learner = request.learner(),
                                   .options = {request.options().begin(), request.options().end()},
                                   .is_untempered = request.untempered()};
  Notes notes;
  LYCEUM_ASSIGN_OR_RETURN(const Readings readings,
                          ReadingsFrom(request.readings(), {}, notes, context));
  if (context.stopped()) return Stopped<v1::WeatherModelResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(const Forecaster forecaster, weather::Train(readings, settings, context));
  if (forecaster.classifier.predictor == nullptr) return Stopped<v1::WeatherModelResponse>(context);
  std::optional<weather::Scores> scores;
  if (request.has_test_readings()) {
    Notes test_notes;
    LYCEUM_ASSIGN_OR_RETURN(
        const Readings test,
        ReadingsFrom(request.test_readings(), forecaster.recent, test_notes, context));
    for (const std::string& note : test_notes) {
      if (!Contains(notes, note)) notes.push_back("in the test readings, " + note);
    }
    LYCEUM_ASSIGN_OR_RETURN(scores, Score(forecaster, test, context));
    if (!scores && !context.stopped()) return NothingLater(forecaster);
  } else {
    LYCEUM_ASSIGN_OR_RETURN(scores, ScoreOnLastFifth(readings, settings, context));
    if (scores)
      notes.emplace_back("the scores are for a second model, which learnt only from earlier hours");
    if (!scores && !context.stopped()) notes.emplace_back("there are too few hours for scores");
  }
  return ReplyWith(forecaster, scores, notes, request.name(), context);
}

absl::StatusOr<v1::WeatherModelResponse> Update(const v1::UpdateWeatherRequest& request,
                                                Context& context) {
  if (!request.name().empty()) LYCEUM_RETURN_IF_ERROR(CheckStoredName(request.name()));
  LYCEUM_ASSIGN_OR_RETURN(Inputs inputs, InputsOf(request, true, context, Use::kKept));
  if (context.stopped()) return Stopped<v1::WeatherModelResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(const Forecaster updated,
                          weather::Update(inputs.forecaster, inputs.readings, context));
  LYCEUM_ASSIGN_OR_RETURN(const auto scores, Score(inputs.forecaster, inputs.readings, context));
  if (context.stopped()) return Stopped<v1::WeatherModelResponse>(context);
  inputs.notes.push_back(fmt::format(
      "it has learnt {}",
      Counted(updated.classifier.rows - inputs.forecaster.classifier.rows, "new hour")));
  if (scores) inputs.notes.emplace_back("the scores are from before the update");
  return ReplyWith(updated, scores, inputs.notes, request.name(), context);
}

absl::StatusOr<std::optional<weather::Hour>> HourFrom(const std::string& text) {
  if (text.empty()) return std::nullopt;
  const std::optional<double> days = learning::ParseDate(text, learning::DateOrder::kDayFirst);
  if (!days || days != learning::ParseDate(text, learning::DateOrder::kMonthFirst) ||
      text.find(':') < 3)
    return BadInput("INVALID_OPTION",
                    fmt::format("'{}' is not a time like 2020-04-13 14:00", Abbreviate(text, 40)));
  return -weather::HourOf(-*days);  // The last full hour, whose readings have all come.
}

absl::StatusOr<v1::ForecastWeatherResponse> Forecast(const v1::ForecastWeatherRequest& request,
                                                     Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const auto at, HourFrom(request.at()));
  LYCEUM_ASSIGN_OR_RETURN(const Inputs inputs, InputsOf(request, false, context));
  if (context.stopped()) return Stopped<v1::ForecastWeatherResponse>(context);
  const Forecaster& forecaster = inputs.forecaster;
  LYCEUM_ASSIGN_OR_RETURN(const weather::Forecast forecast,
                          Predict(forecaster, inputs.readings, at, context));
  if (context.stopped()) return Stopped<v1::ForecastWeatherResponse>(context);
  v1::ForecastWeatherResponse reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  reply.set_station(forecaster.station().name);
  reply.set_made_at(Spell(forecast.made_at));
  reply.set_condition_now(forecast.condition_now);
  reply.set_valid_at(Spell(forecast.made_at + forecaster.features.question().hours_ahead));
  std::vector<std::pair<float, std::string>> ranked;
  ranked.reserve(forecast.probabilities.size());
  for (const float probability : forecast.probabilities)
    ranked.emplace_back(-probability, inputs.readings.conditions[ranked.size()]);
  std::ranges::sort(ranked);
  for (const auto& [negated, name] : ranked) {
    v1::ForecastWeatherResponse::Condition& condition = *reply.add_conditions();
    condition.set_name(name);
    condition.set_probability(-negated);
  }
  learning::AddNotes(inputs.notes, reply);
  return reply;
}

absl::StatusOr<v1::ScoreWeatherResponse> ScoreModel(const v1::ScoreWeatherRequest& request,
                                                    Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const Inputs inputs, InputsOf(request, true, context));
  LYCEUM_ASSIGN_OR_RETURN(const auto scores, Score(inputs.forecaster, inputs.readings, context));
  if (context.stopped()) return Stopped<v1::ScoreWeatherResponse>(context);
  if (!scores) return NothingLater(inputs.forecaster);
  v1::ScoreWeatherResponse reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  *reply.mutable_scores() = ToProto(*scores);
  learning::AddNotes(inputs.notes, reply);
  return reply;
}

}  // namespace

void RegisterWeather(Registry& registry) {
  registry.Add(Train, AlwaysHeavy<v1::TrainWeatherRequest>);
  registry.Add(Update, AlwaysHeavy<v1::UpdateWeatherRequest>);
  registry.Add(Forecast, InteractiveIfSmall<v1::ForecastWeatherRequest>);
  registry.Add(ScoreModel, InteractiveIfSmall<v1::ScoreWeatherRequest>);
}

}  // namespace lyceum::applications
