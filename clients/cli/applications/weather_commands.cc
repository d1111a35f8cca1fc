#include "clients/cli/applications/commands.h"
#include "clients/cli/learning_requests.h"
#include "clients/cli/learning_text.h"
#include "clients/cli/model_names.h"
#include "clients/cli/output_file.h"
#include "clients/cli/row_printer.h"
#include "lyceum/v1/weather.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

template <typename Request>
absl::Status ReadModelAndReadings(const Arguments& arguments, Session& session, Request& request) {
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_model(), ModelSource(arguments.Get("MODEL"), session));
  if (arguments.Has("DATA")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_readings(), session.ReadSource(arguments.Get("DATA")));
  }
  return absl::OkStatus();
}

void PrintScores(const v1::WeatherScores& scores, const Session& session) {
  const std::string commonest = "always " + scores.commonest();
  const size_t width = std::max<size_t>(commonest.size(), 11);
  session.PrintLine(fmt::format("Scored on {} later hours, from {} to {}:", scores.hours(),
                                scores.first(), scores.last()));
  session.PrintLine(fmt::format("{:{}}  accuracy  log loss", "", width));
  session.PrintLine(fmt::format("{:{}}  {:8.4f}  {:8.4f}", "forecast", width, scores.accuracy(),
                                scores.log_loss()));
  session.PrintLine(
      fmt::format("{:{}}  {:8.4f}", "same as now", width, scores.same_as_now_accuracy()));
  session.PrintLine(fmt::format("{:{}}  {:8.4f}  {:8.4f}", commonest, width,
                                scores.commonest_accuracy(), scores.commonest_log_loss()));
}

template <typename Request>
absl::StatusOr<ExitStatus> MakeModel(Request& request, const Arguments& arguments,
                                     Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_name(),
                          PrepareToKeepModel(ModelKind::kWeather, arguments, session));
  v1::WeatherModelResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (!reply.has_model()) return session.Conclude(reply.outcome());
  if (arguments.Has("--out") && !session.has_server())
    LYCEUM_RETURN_IF_ERROR(WriteOutputFile(arguments.Get("--out"), reply.model().data()));
  session.PrintLine("model     " + reply.summary());
  if (reply.model().has_stored())
    session.PrintLine("stored as " + NameAndVersion(reply.model().stored()));
  PrintNotes(reply.notes(), session);
  if (reply.has_scores()) {
    session.PrintLine("");
    PrintScores(reply.scores(), session);
  }
  return ConcludeWithModel(reply.outcome(), arguments, session);
}

absl::StatusOr<ExitStatus> Train(const Arguments& arguments, Session& session) {
  v1::TrainWeatherRequest request;
  request.set_station(Printable(arguments.Get("--station")));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t ahead, ReadNumber<uint32_t>(arguments, "--hours"));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t change, ReadNumber<uint32_t>(arguments, "--change-hours"));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t buckets, ReadNumber<uint32_t>(arguments, "--buckets"));
  request.set_hours_ahead(ahead);
  request.set_change_hours(change);
  request.set_buckets(buckets);
  request.set_learner(Printable(arguments.Get("--learner")));
  LYCEUM_RETURN_IF_ERROR(
      ReadAssignments(arguments.All("--option"), "--option", *request.mutable_options()));
  request.set_untempered(arguments.Has("--untempered"));
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_readings(), session.ReadSource(arguments.Get("DATA")));
  if (arguments.Has("--test")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_test_readings(),
                            session.ReadSource(arguments.Get("--test")));
  }
  return MakeModel(request, arguments, session);
}

absl::StatusOr<ExitStatus> Update(const Arguments& given, Session& session) {
  Arguments arguments = given;
  const std::string model = given.Get("MODEL");
  if (!given.Has("--out")) {
    if (model == "-") return BadInput("USAGE", "a model from standard input needs --out");
    arguments.Set("--out", {session.has_server() ? ParseStoredName(model).name() : model});
  }
  const FileDescriptor lock = LockForUpdate(arguments.Get("--out"), session);
  v1::UpdateWeatherRequest request;
  LYCEUM_RETURN_IF_ERROR(ReadModelAndReadings(arguments, session, request));
  return MakeModel(request, arguments, session);
}

absl::StatusOr<ExitStatus> Forecast(const Arguments& arguments, Session& session) {
  v1::ForecastWeatherRequest request;
  request.set_at(Printable(arguments.Get("--at")));
  LYCEUM_RETURN_IF_ERROR(ReadModelAndReadings(arguments, session, request));
  v1::ForecastWeatherResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (reply.outcome() != v1::OUTCOME_SOLVED) return session.Conclude(reply.outcome());
  PrintNotes(reply, session);
  session.Remark(fmt::format("{} at {}, as forecast at {}", reply.station(), reply.valid_at(),
                             reply.made_at()));
  RowPrinter rows(session, {"condition", "probability"});
  for (const auto& condition : reply.conditions())
    rows.Text(condition.name()).Text(fmt::format("{:.4f}", condition.probability())).EndRow();
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Score(const Arguments& arguments, Session& session) {
  v1::ScoreWeatherRequest request;
  LYCEUM_RETURN_IF_ERROR(ReadModelAndReadings(arguments, session, request));
  v1::ScoreWeatherResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  PrintNotes(reply, session);
  if (reply.has_scores()) PrintScores(reply.scores(), session);
  return session.Conclude(reply.outcome());
}

}  // namespace

std::vector<Command> WeatherCommands() {
  const std::string training = "lyceum weather train examples/weather/spring.csv --station Valley";
  const auto example = [&](const char* rest) {
    return fmt::format("{} --out valley.model\n  lyceum weather {}", training, rest);
  };
  const Parameter model = {"MODEL", "FILE", "A weather model; with a server, its name", kRequired};
  const Parameter later = {"DATA", "FILE", "Readings from after those that it has learnt",
                           kRequired};
  return {
      {.name = "weather",
       .summary = "Forecast a station's weather from hourly readings",
       .example = training,
       .needs = Command::Needs::kNothing},
      {.name = "weather train",
       .summary = "Learn to forecast, and score that on later hours",
       .example = training + " --hours 12",
       .parameters =
           {{"DATA", "FILE", "A table with a time, a station, a condition and any measures",
             kRequired},
            {"--station", "NAME", "Whose condition to forecast"},
            {"--hours", "N", "How far ahead; 6 by default"},
            {"--change-hours", "N", "The interval of the readings' changes; 6 by default"},
            {"--buckets", "N", "For each measure and change; 5 by default"},
            {"--learner", "NAME", "linear by default; bayes is the classic one", kOptional,
             "learner"},
            {"--option", "NAME=VALUE", "Set an option of the learner, such as l2=100", kRepeated},
            {"--untempered", "", "Leave the probabilities of naive Bayes as they come"},
            {"--test", "FILE", "Score on these later readings, and not on the last fifth"},
            OutParameter()},
       .run = Train},
      {.name = "weather forecast",
       .summary = "Give the probability of each condition",
       .example = example("forecast valley.model examples/weather/june.csv"),
       .parameters = {model,
                      {later.name, later.value, later.help},
                      {"--at", "TIME",
                       "When the forecast is made; by default at the last reading"}},
       .run = Forecast},
      {.name = "weather update",
       .summary = "Add new readings to a model, in place",
       .example = example("update valley.model examples/weather/june.csv"),
       .parameters = {model, later, {"--out", "FILE", "Keep the result here, and MODEL as it is"}},
       .run = Update},
      {.name = "weather score",
       .summary = "Score a model on later readings, beside two simple rules",
       .example = example("score valley.model examples/weather/june.csv"),
       .parameters = {model, later},
       .run = Score}};
}

}  // namespace lyceum::cli
