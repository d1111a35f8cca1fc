#include <fmt/format.h>

#include <thread>

#include "clients/cli/learning_requests.h"
#include "clients/cli/model_names.h"
#include "clients/cli/output_file.h"
#include "clients/cli/plots.h"
#include "clients/cli/row_printer.h"
#include "clients/cli/worlds/commands.h"
#include "lyceum/v1/terrarium.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;
using Report = v1::RunTerrariumResponse;

absl::Status ReadModel(const std::string& flag, const Arguments& arguments, Session& session,
                       auto field) {
  if (!arguments.Has(flag)) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(*field(), ModelSource(arguments.Get(flag), session));
  return absl::OkStatus();
}

std::string Spell(const Report::Mean& mean) {
  return mean.has_margin() ? fmt::format("{:.2f} ± {:.2f}", mean.value(), mean.margin())
                           : fmt::format("{:.2f}", mean.value());
}

void PrintFrames(const Report& report, const Session& session) {
  for (const v1::TerrariumFrame& frame : report.frames()) {
    constexpr std::string_view kClearScreen = "\x1b[H\x1b[J";
    session.PrintLine(fmt::format("{}tick {}: {}\n{}", PrintsToTerminal() ? kClearScreen : "",
                                  frame.tick(), fmt::join(frame.populations(), " and "),
                                  fmt::join(frame.rows(), "\n")));
    if (PrintsToTerminal()) std::this_thread::sleep_for(std::chrono::milliseconds(40));
  }
}

void PrintTable(const Report& report, const Session& session) {
  RowPrinter rows(session,
                  {"species  ", "mean population", "survivors    ", "births        ",
                   "meals in 100", "attacks in 100"},
                  RowPrinter::Headings::kAlways);
  for (const Report::Species& species : report.species()) {
    rows.Text(species.name());
    for (const Report::Mean& mean : {species.population(), species.survivors(), species.births(),
                                     species.meals(), species.attacks()})
      rows.Text(Spell(mean));
    rows.EndRow();
  }
  if (report.has_lead()) session.PrintLine("the first leads by " + Spell(report.lead()));
}

void PrintPopulations(const Report& report, const Session& session) {
  constexpr int kLines = 12;
  double most = 1;
  for (const Report::Species& species : report.species()) {
    for (const Report::Mean& mean : species.curve()) most = std::max(most, mean.value());
  }
  for (int i = 0; i < report.ticks_size(); i += std::max(report.ticks_size() / kLines, 1)) {
    std::string line = fmt::format("tick {:<6}", report.ticks(i));
    for (const Report::Species& species : report.species()) {
      const double population = species.curve(i).value();
      line += fmt::format("{:7.1f} {}", population, Bar(population / most));
    }
    session.PrintLine(line);
  }
}

std::string Drawing(const Report& report) {
  std::array<Curve, 2> curves;
  for (int rival = 0; rival < report.species_size(); ++rival) {
    curves[rival].name = report.species(rival).name();
    for (int i = 0; i < report.ticks_size(); ++i) {
      const Report::Mean& mean = report.species(rival).curve(i);
      curves[rival].points.push_back({1.0 * report.ticks(i), mean.value(), mean.margin()});
    }
  }
  return SvgPlot("population by tick", curves[0], curves[1]);
}

absl::StatusOr<ExitStatus> Run(const Arguments& arguments, Session& session) {
  v1::RunTerrariumRequest request;
  request.set_first(Printable(arguments.Get("FIRST")));
  request.set_second(Printable(arguments.Get("SECOND")));
  request.set_include_frames(arguments.Has("--watch"));
  LYCEUM_ASSIGN_OR_RETURN(const auto worlds, ReadNumber<uint32_t>(arguments, "--worlds"));
  request.set_worlds(worlds);
  LYCEUM_RETURN_IF_ERROR(
      ReadAssignments(arguments.All("--option"), "--option", *request.mutable_options()));
  LYCEUM_RETURN_IF_ERROR(
      ReadModel("--model", arguments, session, [&] { return request.mutable_first_model(); }));
  LYCEUM_RETURN_IF_ERROR(ReadModel("--second-model", arguments, session,
                                   [&] { return request.mutable_second_model(); }));
  LYCEUM_RETURN_IF_ERROR(
      CheckPlotPath(arguments, {arguments.Get("--model"), arguments.Get("--second-model")}));
  Report report;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, report));
  if (report.worlds() == 0) return session.Conclude(report.outcome());
  PrintFrames(report, session);
  PrintTable(report, session);
  session.PrintLine("");
  PrintPopulations(report, session);
  session.Remark(fmt::format("{} from seed {}{}", Counted(report.worlds(), "world"), report.seed(),
                             report.worlds() > 1 ? "; 95% intervals" : ""));
  if (arguments.Has("--out"))
    LYCEUM_RETURN_IF_ERROR(WriteOutputFile(arguments.Get("--out"), Drawing(report)));
  return session.Conclude(report.outcome());
}

absl::StatusOr<ExitStatus> Train(const Arguments& arguments, Session& session) {
  v1::TrainHerbivoreRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_name(),
                          PrepareToKeepModel(ModelKind::kGrazer, arguments, session));
  LYCEUM_RETURN_IF_ERROR(
      ReadAssignments(arguments.All("--option"), "--option", *request.mutable_options()));
  LYCEUM_RETURN_IF_ERROR(
      ReadModel("--resume", arguments, session, [&] { return request.mutable_resume(); }));
  v1::TrainHerbivoreResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (!reply.has_model()) return session.Conclude(reply.outcome());
  if (arguments.Has("--out") && !session.has_server())
    LYCEUM_RETURN_IF_ERROR(WriteOutputFile(arguments.Get("--out"), reply.model().data()));
  RowPrinter rows(session, {"moves     ", "meals in 100", "attacks in 100"},
                  RowPrinter::Headings::kAlways);
  for (const v1::TrainHerbivoreResponse::Stretch& stretch : reply.curve())
    rows.Whole(stretch.moves())
        .Text(fmt::format("{:.2f}", stretch.meals()))
        .Text(fmt::format("{:.2f}", stretch.attacks()))
        .EndRow();
  if (reply.model().has_stored())
    session.PrintLine("stored as " + NameAndVersion(reply.model().stored()));
  return ConcludeWithModel(reply.outcome(), arguments, session);
}

absl::StatusOr<ExitStatus> PrintValues(const Arguments& arguments, Session& session) {
  v1::MapValuesRequest request;
  request.set_species(Printable(arguments.Get("--species")));
  LYCEUM_RETURN_IF_ERROR(
      ReadModel("--model", arguments, session, [&] { return request.mutable_model(); }));
  if (arguments.Has("SCENE")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_scene(), session.ReadSource(arguments.Get("SCENE")));
  }
  v1::MapValuesResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  auto value = reply.values().begin();
  for (const std::string& row : reply.rows()) {
    std::string line;
    for (const char thing : row) {
      const float percent = 100 * *value++;
      line += thing == '.' ? fmt::format("{:4.0f}", percent) : fmt::format("{:>4}", thing);
    }
    session.PrintLine(line);
  }
  return session.Conclude(reply.outcome());
}

}  // namespace

std::vector<Command> TerrariumCommands() {
  const Parameter option{"--option", "NAME=VALUE", "Set an option from 'lyceum list world'",
                         kRepeated};
  const Parameter model{"--model", "FILE",
                        "From 'lyceum terrarium train'; with a server, NAME or NAME@VERSION"};
  const std::string compare = "lyceum terrarium run learner greedy --worlds 5 --seed 1";
  return {
      {.name = "terrarium",
       .summary = "Herbivores that compete for plants, among carnivores",
       .example = compare,
       .needs = Command::Needs::kNothing},
      {.name = "terrarium run",
       .summary = "Let one or two species live in the same worlds, and compare them",
       .example = compare,
       .parameters = {{"FIRST", "SPECIES", "From 'lyceum list species'", kRequired, "species"},
                      {"SECOND", "SPECIES", "Its rival", kOptional, "species"},
                      {"--worlds", "N", "Each with the next seed; one by default"},
                      option,
                      model,
                      {"--second-model", "FILE", "The same for the rival"},
                      {"--watch", "", "Show the first world, tick by tick"},
                      PlotParameter()},
       .run = Run},
      {.name = "terrarium train",
       .summary = "Train a herbivore by TD(lambda) or Q-learning",
       .example = "lyceum terrarium train --option moves=20000",
       .parameters = {{"--option", "NAME=VALUE",
                       "From 'lyceum list herbivore-trainer' or 'lyceum list world'", kRepeated},
                      {"--resume", "FILE", "Go on with this model"},
                      OutParameter()},
       .run = Train},
      {.name = "terrarium values",
       .summary = "Print the reward, in percent, that a learner expects on each cell of a scene",
       .example = "lyceum terrarium values examples/terrarium/ambush.txt",
       .needs = Command::Needs::kConnection,
       .parameters = {{"SCENE", "FILE", "A map; by default one plant and one carnivore"},
                      {"--species", "NAME", "learner or q-learner", kOptional, "species"},
                      model},
       .run = PrintValues}};
}

}  // namespace lyceum::cli
