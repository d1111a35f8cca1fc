// Tournaments on a server.
#include <fmt/format.h>

#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "clients/cli/accounts.h"
#include "clients/cli/game_requests.h"
#include "lyceum/v1/arena.pb.h"
#include "services/core/csv.h"
#include "services/core/options.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;
using Cells = std::vector<std::string>;

template <typename Request>
Request About(const Arguments& arguments) {
  Request request;
  request.set_tournament(Printable(arguments.Get("TOURNAMENT")));
  return request;
}

// "round-robin" for FORMAT_ROUND_ROBIN.
std::string WordFor(const std::string& constant) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(constant.substr(constant.find('_') + 1)),
                             {{"_", "-"}});
}

void PrintRow(Cells cells, const Arguments& arguments, const Session& session) {
  const bool is_csv = arguments.Has("--csv");
  for (std::string& cell : cells) {
    const bool is_number = cell.find_first_not_of("-.0123456789") == std::string::npos;
    if (is_csv && !is_number) cell = CsvCell(cell);
  }
  session.PrintLine(fmt::format("{}", fmt::join(cells, is_csv ? "," : "\t")));
}

void PrintTournament(const v1::Tournament& tournament, const Session& session) {
  PrintRow({tournament.name(), tournament.game().game(),
            WordFor(v1::Tournament::Format_Name(tournament.format())),
            WordFor(v1::Tournament::State_Name(tournament.state())), tournament.owner()},
           {}, session);
}

absl::Status ReadFormat(const Arguments& arguments, v1::Tournament& tournament) {
  Cells known;
  for (int value = 1; value <= v1::Tournament::Format_MAX; ++value) {
    known.push_back(WordFor(v1::Tournament::Format_Name(value)));
    if (known.back() == absl::AsciiStrToLower(arguments.Get("--format")))
      tournament.set_format(static_cast<v1::Tournament::Format>(value));
  }
  if (!arguments.Has("--format") || tournament.format() != 0) return absl::OkStatus();
  return UnknownName("format", arguments.Get("--format"),
                     std::vector<std::string_view>(known.begin(), known.end()));
}

absl::Status ReadPlayers(const Arguments& arguments, Session& session, v1::Tournament& tournament) {
  for (const std::string& text : arguments.All("--player")) {
    Arguments one;
    const bool is_level = std::ranges::all_of(text, absl::ascii_isdigit);
    const std::string implied = is_level ? "level=" : "algorithm=";
    one.Set("--player", {text.empty() || absl::StrContains(text, '=') ? text : implied + text});
    LYCEUM_ASSIGN_OR_RETURN(const Arguments settings, ReadSettings(one, "--player"));
    v1::Entrant& entrant = *tournament.add_entrants();
    LYCEUM_ASSIGN_OR_RETURN(*entrant.mutable_built_in(), ReadPlayer(settings));
    LYCEUM_RETURN_IF_ERROR(ReadModel(settings, session, [&] { return entrant.mutable_model(); }));
  }
  return absl::OkStatus();
}

absl::Status ReadNumbers(const Arguments& arguments, v1::Tournament& tournament) {
  LYCEUM_ASSIGN_OR_RETURN(const auto rounds, ReadNumber<uint32_t>(arguments, "--rounds"));
  LYCEUM_ASSIGN_OR_RETURN(const auto levels, ReadNumber<uint32_t>(arguments, "--highest-level"));
  LYCEUM_ASSIGN_OR_RETURN(const auto move, ReadNumber<double>(arguments, "--move-seconds"));
  LYCEUM_ASSIGN_OR_RETURN(const auto bank, ReadNumber<double>(arguments, "--bank-seconds", true));
  LYCEUM_ASSIGN_OR_RETURN(const auto bots, ReadNumber<uint32_t>(arguments, "--starts-with", true));
  LYCEUM_ASSIGN_OR_RETURN(const auto seed, ReadNumber<uint64_t>(arguments, "--seed", true));
  tournament.set_rounds(rounds);
  tournament.set_highest_level(levels);
  tournament.set_move_seconds(move);
  if (arguments.Has("--bank-seconds")) tournament.set_bank_seconds(bank);
  if (arguments.Has("--starts-with")) tournament.set_starts_with(bots);
  if (arguments.Has("--seed")) tournament.set_seed(seed);
  return absl::OkStatus();
}

absl::StatusOr<ExitStatus> Create(const Arguments& arguments, Session& session) {
  v1::CreateTournamentRequest request;
  v1::Tournament& tournament = *request.mutable_tournament();
  tournament.set_name(Printable(arguments.Get("--name")));
  tournament.set_plain_start(arguments.Has("--plain-start"));
  tournament.set_same_luck(arguments.Has("--same-luck"));
  LYCEUM_ASSIGN_OR_RETURN(*tournament.mutable_game(), ReadPosition(arguments, session));
  LYCEUM_RETURN_IF_ERROR(ReadFormat(arguments, tournament));
  LYCEUM_RETURN_IF_ERROR(ReadNumbers(arguments, tournament));
  LYCEUM_RETURN_IF_ERROR(ReadPlayers(arguments, session, tournament));
  LYCEUM_ASSIGN_OR_RETURN(const auto made, Ask<v1::Tournament>(request, session));
  session.PrintLine(made.name());
  return ExitStatus::kAnswered;
}

template <typename Request>
absl::StatusOr<ExitStatus> Manage(const Arguments& arguments, Session& session) {
  auto request = About<Request>(arguments);
  LYCEUM_ASSIGN_OR_RETURN(const auto tournament, Ask<v1::Tournament>(request, session));
  PrintTournament(tournament, session);
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Withdraw(const Arguments& arguments, Session& session) {
  auto request = About<v1::WithdrawRequest>(arguments);
  request.set_entrant(Printable(arguments.Get("--entrant")));
  LYCEUM_ASSIGN_OR_RETURN(const auto entrant, Ask<v1::Entrant>(request, session));
  session.PrintLine(entrant.name());
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> List(const Arguments& /*arguments*/, Session& session) {
  const auto print = [&](const v1::ListTournamentsResponse& page) {
    for (const v1::Tournament& tournament : page.tournaments())
      PrintTournament(tournament, session);
  };
  LYCEUM_RETURN_IF_ERROR(
      (ForEachPage<v1::ListTournamentsRequest, v1::ListTournamentsResponse>(session, print)));
  return ExitStatus::kAnswered;
}

absl::Status WaitForTheEnd(v1::GetStandingsRequest& request, Session& session) {
  constexpr auto kLongestPause = std::chrono::milliseconds(1000);
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  bool was_reached = false;
  for (auto pause = kLongestPause / 32;; pause = std::min(2 * pause, kLongestPause)) {
    v1::Standings standings;
    const absl::Status status = server->Call(request, standings, nullptr);
    if (!status.ok() && !(was_reached && absl::IsUnavailable(status))) return status;
    was_reached = true;
    if (standings.tournament().state() >= v1::Tournament::STATE_FINISHED) break;
    if (status.ok())
      Session::ShowProgress(
          ToProto(Progress{"waiting", {{"finished games", standings.finished_games()}}}));
    std::this_thread::sleep_for(pause);
  }
  Session::ShowProgress({});
  return absl::OkStatus();
}

absl::StatusOr<ExitStatus> ShowStandings(const Arguments& arguments, Session& session) {
  auto request = About<v1::GetStandingsRequest>(arguments);
  if (arguments.Has("--wait")) LYCEUM_RETURN_IF_ERROR(WaitForTheEnd(request, session));
  LYCEUM_ASSIGN_OR_RETURN(const auto standings, Ask<v1::Standings>(request, session));
  PrintRow({"rank", "entrant", "points", "games", "wins", "draws", "losses", "forfeits", "buchholz",
            "rating", "margin"},
           arguments, session);
  const auto spelt = [](double number) { return fmt::format("{:.7g}", number + 0.0); };
  for (const v1::Standings::Row& row : standings.rows()) {
    PrintRow({row.rank() == 0 ? "" : spelt(row.rank()), row.entrant(), spelt(row.points()),
              spelt(row.games()), spelt(row.wins()), spelt(row.draws()), spelt(row.losses()),
              spelt(row.forfeits()), spelt(row.buchholz()), spelt(std::round(row.rating())),
              spelt(std::round(row.rating_margin()))},
             arguments, session);
  }
  const v1::Tournament& tournament = standings.tournament();
  session.Remark(
      fmt::format("{}: {} of {} played{}", WordFor(v1::Tournament::State_Name(tournament.state())),
                  standings.finished_games(), Counted(standings.games(), "game"),
                  tournament.has_seed() ? fmt::format("; seed {}", tournament.seed()) : ""));
  return ExitStatus::kAnswered;
}

// A row for each side.
void PrintGame(const v1::ArenaGame& game, const Arguments& arguments, const Session& session) {
  const auto if_finished = [&](double number) {
    return game.finished() ? fmt::format("{:.7g}", number) : "";
  };
  for (int i = 0; i < game.sides_size(); ++i) {
    const v1::ArenaGame::Side& side = game.sides(i);
    PrintRow({std::to_string(game.number()), std::to_string(game.round()),
              game.sides_size() == 1 ? "bye" : std::to_string(i + 1), side.entrant(),
              if_finished(side.points()), if_finished(side.score()),
              side.forfeit() == 0 ? "" : WordFor(v1::ArenaGame::Forfeit_Name(side.forfeit()))},
             arguments, session);
  }
}

absl::StatusOr<ExitStatus> ShowGames(const Arguments& arguments, Session& session) {
  auto request = About<v1::ListArenaGamesRequest>(arguments);
  request.set_entrant(Printable(arguments.Get("--entrant")));
  request.set_include_records(arguments.Has("--records"));
  LYCEUM_ASSIGN_OR_RETURN(const auto only, ReadNumber<uint32_t>(arguments, "--game"));
  bool needs_header = !request.include_records();
  bool is_missing = only != 0;
  const auto print = [&](const v1::ListArenaGamesResponse& page) {
    if (std::ranges::count(page.games(), only, &v1::ArenaGame::number) > 0) is_missing = false;
    if (is_missing) return;
    if (std::exchange(needs_header, false))
      PrintRow({"game", "round", "side", "entrant", "points", "score", "forfeit"}, arguments,
               session);
    for (const v1::ArenaGame& game : page.games()) {
      if (only != 0 && game.number() != only) continue;
      if (!request.include_records()) PrintGame(game, arguments, session);
      if (!game.record().empty()) session.PrintLine(game.record());
    }
  };
  LYCEUM_RETURN_IF_ERROR((
      ForEachPage<v1::ListArenaGamesRequest, v1::ListArenaGamesResponse>(session, print, request)));
  if (!is_missing) return ExitStatus::kAnswered;
  return BadInput("GAME_NOT_FOUND",
                  fmt::format("'{}' has no game {}{}", request.tournament(), only,
                              request.entrant().empty() ? "" : " of that entrant"));
}

Parameters CreateParameters() {
  Parameters position = PositionParameters();
  position.front().help = "From 'lyceum game list', or a world such as tanks";
  return position +
         Parameters{
             {"--name", "NAME", "By which bots find it; one is made up by default"},
             {"--format", "FORMAT",
              "round-robin (the default), swiss, gauntlet, or in a world melee"},
             {"--rounds", "N", "Of a Swiss tournament; otherwise how often all meetings are held"},
             {"--player", "SETTINGS",
              "Add a built-in player, such as level=3, algorithm=mcts,nodes=1000 or evader",
              kRepeated},
             {"--highest-level", "N", "Of a gauntlet; the game's highest by default"},
             {"--starts-with", "N",
              "Start once so many bots or people have entered; 0 for at once"},
             {"--move-seconds", "SECONDS", "What each move may take; 1 by default"},
             {"--bank-seconds", "SECONDS",
              "What a side may take beyond that in a game; 30 by default"},
             {"--plain-start", "", "No random opening moves"},
             {"--same-luck", "",
              "The same dice or deals in both games of a meeting, also for bots"},
             {"--seed", "N", "For pairings, openings and luck; a secret one by default"}};
}

}  // namespace

std::vector<Command> ArenaCommands() {
  const Parameter name{"TOURNAMENT", "NAME", "Its name", kRequired};
  const Parameter csv{"--csv", "", "Print CSV for a spreadsheet"};
  return {
      ServerCommand("arena", "Hold tournaments of bots, people and built-in players", "list", {},
                    nullptr),
      ServerCommand("arena create", "Open a tournament, and print its name",
                    "connect4 --name cup --format swiss", CreateParameters(), Create),
      ServerCommand("arena withdraw", "Take an entry back before the start, and print its name",
                    "cup --entrant ada/minimax",
                    {name, {"--entrant", "NAME", "A bot or a person; by default your only entry"}},
                    Withdraw),
      ServerCommand("arena start", "Close the entries and start the games", "cup", {name},
                    Manage<v1::StartTournamentRequest>),
      ServerCommand("arena standings", "Print the table, with ratings", "cup --wait",
                    {name, csv, {"--wait", "", "Wait until the tournament has ended"}},
                    ShowStandings),
      ServerCommand("arena games", "List the games, or print them in their usual notation",
                    "cup --records",
                    {name,
                     csv,
                     {"--entrant", "NAME", "Only the games of this entrant"},
                     {"--game", "N", "Only this game"},
                     {"--records", "", "Print the finished games as PDN, SGF or a line of moves"}},
                    ShowGames),
      ServerCommand("arena list", "List all tournaments", "", {}, List),
      ServerCommand("arena stop", "End a tournament now; its finished games count", "cup", {name},
                    Manage<v1::StopTournamentRequest>),
      ServerCommand("arena delete", "Remove a tournament and its games", "cup", {name},
                    Manage<v1::DeleteTournamentRequest>)};
}

}  // namespace lyceum::cli
