// The game commands that make and describe models.
#include <fmt/format.h>

#include "clients/cli/game_requests.h"
#include "clients/cli/model_names.h"
#include "clients/cli/output_file.h"
#include "clients/cli/replaced_model.h"
#include "lyceum/v1/artifacts.pb.h"
#include "lyceum/v1/game_training.pb.h"

namespace lyceum::cli {
namespace {

std::string Spell(const google::protobuf::Map<std::string, std::string>& options) {
  std::string text;
  for (const auto& [name, value] :
       std::map<std::string, std::string>(options.begin(), options.end()))
    text += fmt::format(" --set {}={}", name, value);
  return text;
}

void PrintModel(const v1::GameModel& model, const Session& session) {
  session.PrintLine(
      fmt::format("{} of {} after {} of {} games", Counted(model.networks(), "network"),
                  fmt::join(model.layers(), "-"), model.games(), model.planned_games()));
  session.PrintLine(fmt::format("lyceum game train {} --encoding {} --seed {}{}", model.game(),
                                model.encoding(), model.seed(), Spell(model.options())));
  if (!model.curve().empty()) session.PrintLine("games\tscore\t95% interval\tmean payoff");
  for (const v1::GameModel::CurvePoint& point : model.curve()) {
    session.PrintLine(fmt::format("{}\t{:.1f}%\t{:.1f}% to {:.1f}%\t{:.3f}", point.games(),
                                  100 * point.score(), 100 * point.score_low(),
                                  100 * point.score_high(), point.payoff()));
  }
}

absl::StatusOr<v1::TrainGameRequest> ReadRequest(const Arguments& arguments, Session& session) {
  v1::TrainGameRequest request;
  if (arguments.Has("--out") && session.has_server()) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_name(), NewName(arguments.Get("--out")));
  } else if (arguments.Has("--out")) {
    LYCEUM_RETURN_IF_ERROR(CheckOutputPath(arguments.Get("--out"), {arguments.Get("--file")}));
    LYCEUM_RETURN_IF_ERROR(CheckMayReplace(arguments.Get("--out"), ModelKind::kPlayer));
  } else if (arguments.Has("--checkpoint")) {
    return BadInput("USAGE", "--checkpoint needs --out");
  }
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_start(), ReadPosition(arguments, session));
  request.set_encoding(Printable(arguments.Get("--encoding")));
  LYCEUM_RETURN_IF_ERROR(
      ReadAssignments(arguments.All("--set"), "--set", *request.mutable_options()));
  if (arguments.Has("--games"))
    (*request.mutable_options())["games"] = Printable(arguments.Get("--games"));
  LYCEUM_ASSIGN_OR_RETURN(const uint64_t games, ReadNumber<uint64_t>(arguments, "--checkpoint"));
  request.set_pause_after(games);
  if (arguments.Has("--resume")) {
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_resume(),
                            ModelSource(arguments.Get("--resume"), session));
  }
  if (arguments.Has("--player")) {
    LYCEUM_ASSIGN_OR_RETURN(const Arguments player, ReadSettings(arguments, "--player"));
    if (player.Has("--model")) return BadInput("USAGE", "--player plays with the new model");
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_player(), ReadPlayer(player));
  }
  if (arguments.Has("--opponent")) {
    LYCEUM_ASSIGN_OR_RETURN(const Arguments opponent, ReadSettings(arguments, "--opponent"));
    LYCEUM_ASSIGN_OR_RETURN(*request.mutable_opponent(), ReadPlayer(opponent));
    LYCEUM_RETURN_IF_ERROR(
        ReadModel(opponent, session, [&] { return request.mutable_opponent_model(); }));
  }
  return request;
}

absl::StatusOr<ExitStatus> Train(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(v1::TrainGameRequest request, ReadRequest(arguments, session));
  for (;;) {
    v1::TrainGameResponse reply;
    LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
    if (!reply.has_model()) return session.Conclude(reply.outcome());
    const v1::Artifact& model = reply.model();
    if (arguments.Has("--out") && !session.has_server())
      LYCEUM_RETURN_IF_ERROR(WriteOutputFile(arguments.Get("--out"), model.data()));
    const v1::GameModel& description = reply.description();
    if (reply.outcome() == v1::OUTCOME_SOLVED &&
        description.games() < description.planned_games()) {
      session.Remark(fmt::format("checkpoint after {} games", description.games()));
      v1::Source& resume = *request.mutable_resume();
      model.has_stored() ? resume.mutable_stored()->CopyFrom(model.stored())
                         : resume.set_data(model.data());
      continue;
    }
    PrintModel(description, session);
    if (model.has_stored()) session.PrintLine("stored as " + NameAndVersion(model.stored()));
    if (reply.outcome() != v1::OUTCOME_SOLVED)
      session.Remark(fmt::format("stopped: {}; --resume goes on", InWords(reply.outcome())));
    if (!arguments.Has("--out")) session.Remark("the model is not kept; give --out MODEL for that");
    return ExitStatus::kAnswered;
  }
}

absl::StatusOr<ExitStatus> DescribeModel(const Arguments& arguments, Session& session) {
  v1::DescribeGameModelRequest request;
  request.set_game(Printable(arguments.Get("GAME")));
  LYCEUM_RETURN_IF_ERROR(ReadModel(arguments, session, [&] { return request.mutable_model(); }));
  v1::DescribeGameModelResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (reply.has_description()) PrintModel(reply.description(), session);
  if (!arguments.Has("--model")) {
    session.PrintLine("");
    for (const v1::Algorithm& encoding : reply.encodings())
      session.PrintLine(fmt::format("--encoding {}: {}", encoding.name(), encoding.help()));
    if (!reply.defaults().empty()) session.PrintLine("defaults:" + Spell(reply.defaults()));
  }
  return session.Conclude(reply.outcome());
}

absl::StatusOr<ExitStatus> Upload(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  v1::CreateReferenceRequest naming;
  LYCEUM_ASSIGN_OR_RETURN(*naming.mutable_name(), NewName(arguments.Get("NAME")));
  v1::DescribeGameModelRequest check;
  check.set_game(Printable(arguments.Get("GAME")));
  LYCEUM_ASSIGN_OR_RETURN(*check.mutable_model(), session.ReadSource(arguments.Get("MODEL")));
  LYCEUM_ASSIGN_OR_RETURN(*naming.mutable_sha256(), server->Upload(check.model().data()));
  check.mutable_model()->set_sha256(naming.sha256());
  v1::DescribeGameModelResponse checked;
  LYCEUM_RETURN_IF_ERROR(server->Call(check, checked, nullptr));
  if (!checked.has_description()) return session.Conclude(checked.outcome());
  v1::Reference reference;
  LYCEUM_RETURN_IF_ERROR(session.Call(naming, reference));
  session.PrintLine(NameAndVersion(reference));
  return ExitStatus::kAnswered;
}

}  // namespace

Command TrainGameCommand() {
  return {
      .name = "game train",
      .summary = "Train an evaluator by self-play, with TD(lambda)",
      .example = "lyceum game train backgammon --games 200 --set curve-points=2",
      .parameters =
          PositionParameters() +
          Parameters{
              {"--games", "N", "Games of self-play in all; 10,000 by default"},
              {"--encoding", "NAME", "From 'lyceum game model GAME'"},
              {"--set", "NAME=VALUE", "Set an option from 'lyceum list game-trainer'",
               Parameter::Count::kRepeated},
              {"--out", "FILE", "Where to keep the model; with a server, its name"},
              {"--checkpoint", "N", "Keep it after every N games; limits then apply to each part"},
              {"--resume", "FILE", "Go on with this model; with a server, NAME or NAME@VERSION"},
              {"--opponent", "SETTINGS", "The learning curve's opponent, as in 'game match'"},
              {"--player", "SETTINGS", "How the model plays against it"}},
      .run = Train};
}

Command GameModelCommand() {
  return {.name = "game model",
          .summary = "Print how a game's model was trained, and its learning curve",
          .example = "lyceum game model backgammon",
          .needs = Command::Needs::kConnection,
          .parameters = {GameParameters().front(), GameModelParameter()},
          .run = DescribeModel};
}

Command UploadGameModelCommand() {
  return {.name = "game upload",
          .summary = "Store a game's model on a server, as the next version of a name",
          .example = "lyceum game upload checkers mine.model mine",
          .needs = Command::Needs::kConnection,
          .parameters = {GameParameters().front(),
                         {"MODEL", "FILE", "From 'lyceum game train'", Parameter::Count::kRequired},
                         {"NAME", "NAME", "What to call it", Parameter::Count::kRequired}},
          .run = Upload};
}

}  // namespace lyceum::cli
