#include "clients/cli/game_requests.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "clients/cli/model_names.h"
#include "services/core/options.h"
#include "services/runtime/source.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

}  // namespace

absl::StatusOr<std::vector<std::string>> ReadLines(const std::string& path, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const v1::Source source, session.ReadSource(path));
  Context unlimited;
  LYCEUM_ASSIGN_OR_RETURN(const SourceText text, LoadSource(source, "file", unlimited));
  const std::string plain = absl::StrReplaceAll(text.bytes, {{"\r\n", "\n"}, {"\r", "\n"}});
  return absl::StrSplit(plain, '\n');
}

Parameters operator+(Parameters first, const Parameters& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Parameters GameParameters() {
  return {{"GAME", "NAME", "From 'lyceum game list'", kRequired, "game"},
          {"--option", "NAME=VALUE", "Set an option of the game", kRepeated}};
}

Parameters PositionParameters() {
  return GameParameters() +
         Parameters{
             {"--position", "TEXT", "In the game's notation; the start by default"},
             {"--file", "FILE", "A file that holds one position, such as a layout or a tree"},
             {"--move", "MOVE", "Play this move first", kRepeated}};
}

Parameters PlayerParameters() {
  return {{"--algorithm", "NAME", "From 'lyceum list game-algorithm'", kOptional, "game-algorithm"},
          {"--evaluator", "NAME", "From 'lyceum game list'"},
          GameModelParameter(),
          {"--level", "N", "From 1, nearly random, up"},
          {"--move-time", "MS", "Elapsed time for a move; 200 if there is no other budget"},
          {"--depth", "N", "Search this deep"},
          {"--nodes", "N", "Search this many positions"}};
}

Parameter GameModelParameter() {
  return {"--model", "FILE", "From 'lyceum game train'; with a server, NAME or NAME@VERSION"};
}

Parameter PositionsFile() {
  return {"--positions", "FILE", "A position a line; '#' lines and what follows a tab are ignored"};
}

absl::StatusOr<v1::GamePosition> ReadPosition(const Arguments& arguments, Session& session) {
  if (int{arguments.Has("--position")} + int{arguments.Has("--file")} +
          int{arguments.Has("--positions")} >
      1) {
    return BadInput("USAGE", "give only one of --position, --file and --positions");
  }
  std::vector<std::string> lines = absl::StrSplit(arguments.Get("--position"), '\n');
  if (arguments.Has("--file")) {
    LYCEUM_ASSIGN_OR_RETURN(lines, ReadLines(arguments.Get("--file"), session));
  }
  for (std::string& line : lines) line = Printable(line);
  v1::GamePosition position;
  position.set_game(Printable(arguments.Get("GAME")));
  position.set_position(absl::StrJoin(lines, "\n"));
  if (arguments.Has("--file") && absl::StripAsciiWhitespace(position.position()).empty()) {
    return BadInput("UNREADABLE_FILE", Printable(arguments.Get("--file")) + " is empty");
  }
  for (const std::string& move : arguments.All("--move")) position.add_moves(Printable(move));
  LYCEUM_RETURN_IF_ERROR(
      ReadAssignments(arguments.All("--option"), "--option", *position.mutable_options()));
  return position;
}

absl::StatusOr<std::vector<v1::GamePosition>> ReadPositions(const Arguments& arguments,
                                                            Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const v1::GamePosition common, ReadPosition(arguments, session));
  if (!arguments.Has("--positions")) return std::vector{common};
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<std::string> lines,
                          ReadLines(arguments.Get("--positions"), session));
  std::vector<v1::GamePosition> positions;
  for (const std::string& line : lines) {
    // A spreadsheet writes an empty row as separators alone.
    const size_t first = line.find_first_not_of(" \t,;");
    if (first == std::string::npos || line[first] == '#') continue;
    positions.emplace_back(common).set_position(Printable(line.substr(0, line.find('\t'))));
  }
  if (positions.empty())
    return BadInput("UNREADABLE_FILE",
                    Printable(arguments.Get("--positions")) + " holds no position");
  return positions;
}

absl::StatusOr<v1::PlayerConfig> ReadPlayer(const Arguments& arguments) {
  v1::PlayerConfig player;
  player.set_algorithm(Printable(arguments.Get("--algorithm")));
  player.set_evaluator(Printable(arguments.Get("--evaluator")));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t level, ReadNumber<uint32_t>(arguments, "--level"));
  LYCEUM_ASSIGN_OR_RETURN(const double milliseconds, ReadNumber<double>(arguments, "--move-time"));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t depth, ReadNumber<uint32_t>(arguments, "--depth"));
  LYCEUM_ASSIGN_OR_RETURN(const uint64_t nodes, ReadNumber<uint64_t>(arguments, "--nodes"));
  player.set_level(level);
  player.set_time_ms(milliseconds);
  player.set_depth(depth);
  player.set_nodes(nodes);
  return player;
}

absl::Status ReadModel(const Arguments& arguments, Session& session,
                       const std::function<v1::Source*()>& field) {
  if (!arguments.Has("--model")) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(*field(), ModelSource(arguments.Get("--model"), session));
  return absl::OkStatus();
}

absl::StatusOr<Arguments> ReadSettings(const Arguments& arguments, const std::string& flag) {
  OptionTexts given;
  LYCEUM_RETURN_IF_ERROR(ReadAssignments(
      absl::StrSplit(arguments.Get(flag), absl::ByAnyChar(", "), absl::SkipEmpty()), flag, given));
  const Parameters known = PlayerParameters();
  std::vector<std::string_view> names;
  for (const Parameter& parameter : known)
    names.push_back(std::string_view(parameter.name).substr(2));
  Arguments settings;
  for (const auto& [name, value] : given) {
    if (std::ranges::find(names, name) == names.end()) return UnknownName("setting", name, names);
    settings.Set("--" + name, {value});
  }
  return settings;
}

std::string SpellResult(const v1::GameState& finished) {
  if (finished.payoff() == 0) return "a draw";
  const int winner = finished.payoff() > 0 ? 0 : 1;
  if (std::abs(finished.payoff()) == 1 && finished.players_size() == 2)
    return finished.players(winner) + " wins";
  if (finished.players(0) == "south")  // Partners sit opposite each other.
    return fmt::format("{} and {} win", finished.players(winner), finished.players(winner + 2));
  return fmt::format("{} gets {:.15g}", finished.players(0), finished.payoff());
}

}  // namespace lyceum::cli
