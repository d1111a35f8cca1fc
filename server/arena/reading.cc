#include "server/arena/reading.h"

#include <fmt/format.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "server/arena/course.h"
#include "server/arena/standings.h"
#include "services/core/input_limits.h"
#include "services/runtime/paging.h"

namespace lyceum::server {
namespace {

void AddFrame(const Contest& contest, const std::string& move, v1::GetReplayResponse& reply) {
  v1::GetReplayResponse::Frame& frame = *reply.add_frames();
  frame.set_move(move);
  *frame.mutable_view() = contest.Show(std::nullopt);
  if (frame.view().has_board()) frame.mutable_view()->mutable_board()->clear_legal_moves();
}

// Plays all steps, even after the page is full, since any of them may bring a secret.
absl::Status AddFrames(Contest& contest, const v1::GameSteps& steps, uint32_t first,
                       v1::GetReplayResponse& reply) {
  size_t bytes = 0;
  uint32_t frame = 0;
  for (int step = 0; step <= steps.moves_size(); ++step) {
    if (step > 0)
      LYCEUM_RETURN_IF_ERROR(contest.Play(steps.sides(step - 1), steps.moves(step - 1)).status());
    if (!contest.is_frame() || frame++ < first) continue;
    reply.set_more(bytes > kMebibyte);
    if (reply.more()) continue;
    AddFrame(contest, step > 0 ? steps.moves(step - 1) : "", reply);
    bytes += reply.frames().rbegin()->ByteSizeLong();
  }
  return absl::OkStatus();
}

// "# cup, round 1, game 2: ada 1, bob 0 (forfeit time)"
std::string Heading(const v1::Tournament& tournament, const v1::ArenaGame& game) {
  std::vector<std::string> sides;
  for (const v1::ArenaGame::Side& side : game.sides()) {
    sides.push_back(fmt::format("{} {:.3g}", side.entrant(), side.points()));
    if (side.forfeit() == v1::ArenaGame::FORFEIT_UNSPECIFIED) continue;
    const std::string why = absl::AsciiStrToLower(v1::ArenaGame::Forfeit_Name(side.forfeit()));
    sides.back() += fmt::format(" ({})", absl::StrReplaceAll(why, {{"_", " "}}));
  }
  return fmt::format("# {}, round {}, game {}: {}", tournament.name(), game.round(), game.number(),
                     fmt::join(sides, ", "));
}

// Names are added only now, so that no stored record has that of a deleted user.
absl::Status AddRecord(Sql& sql, const StoredTournament& tournament, ContestKinds kinds,
                       v1::ArenaGame& game) {
  if (!game.finished() || game.sides_size() < 2) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(const ContestKind* kind, KindOf(kinds, tournament.record));
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows found,
      sql.Query("SELECT notation FROM arena_games WHERE tournament = $1 AND number = $2",
                {tournament.id, game.number()}));
  if (found.empty()) return absl::OkStatus();
  game.set_record(found.front().text(0));
  game.set_record(kind->tagged_record
                      ? kind->tagged_record(tournament.record, game)
                      : fmt::format("{}\n{}", Heading(tournament.record, game), game.record()));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::ListTournamentsResponse> ListTournaments(
    Sql& sql, const v1::ListTournamentsRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(const Page page, PageOf(request));
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT id, record FROM tournaments WHERE id <= $1 ORDER BY id DESC LIMIT $2",
                {page.start == 0 ? INT64_MAX : page.start, page.size + 1}));
  v1::ListTournamentsResponse reply;
  size_t bytes = 0;
  for (const Row& row : rows) {
    if (std::cmp_equal(reply.tournaments_size(), page.size) || bytes > kMebibyte) {
      reply.set_next_page_token(std::to_string(row.number(0)));
      break;
    }
    v1::Tournament tournament;
    tournament.ParseFromString(row.text(1));
    tournament.clear_entrants();
    bytes += tournament.ByteSizeLong();
    *reply.add_tournaments() = Public(tournament);
  }
  return reply;
}

absl::StatusOr<v1::Standings> GetStandings(Sql& sql, const v1::GetStandingsRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(const StoredTournament tournament,
                          ReadTournament(sql, request.tournament()));
  // While it is open there are no games, and any that are read now may have entrants unknown here.
  std::vector<v1::ArenaGame> games;
  if (tournament.record.state() != v1::Tournament::STATE_OPEN) {
    LYCEUM_ASSIGN_OR_RETURN(games, ReadSummaries(sql, tournament.id));
  }
  v1::Standings standings = StandingsOf(tournament.record, games);
  *standings.mutable_tournament() = Public(tournament.record);
  return standings;
}

absl::StatusOr<v1::ListArenaGamesResponse> ListGames(Sql& sql,
                                                     const v1::ListArenaGamesRequest& request,
                                                     ContestKinds kinds) {
  LYCEUM_ASSIGN_OR_RETURN(const Page page, PageOf(request));
  LYCEUM_ASSIGN_OR_RETURN(const StoredTournament tournament,
                          ReadTournament(sql, request.tournament()));
  std::optional<uint32_t> entrant;
  if (!request.entrant().empty()) {
    LYCEUM_ASSIGN_OR_RETURN(entrant, FindEntrant(tournament.record, request.entrant()));
  }
  v1::ListArenaGamesResponse reply;
  if (tournament.record.state() == v1::Tournament::STATE_OPEN) return reply;
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT summary FROM arena_games WHERE tournament = $1 AND number >= $2 "
                "AND state BETWEEN $3 AND $4 ORDER BY number LIMIT $5",
                {tournament.id, page.start, request.live() ? GameState::kLive : GameState::kWaiting,
                 request.live() ? GameState::kLive : GameState::kFinished,
                 entrant ? INT32_MAX : page.size + 1}));
  size_t bytes = 0;
  for (const Row& row : rows) {
    v1::ArenaGame game;
    game.ParseFromString(row.text(0));
    game = Public(game, tournament.record);
    if (entrant && std::ranges::count(game.sides(), *entrant, &v1::ArenaGame::Side::index) == 0)
      continue;
    if (std::cmp_equal(reply.games_size(), page.size) || bytes > kMebibyte) {
      reply.set_next_page_token(std::to_string(game.number()));
      break;
    }
    if (request.include_records()) LYCEUM_RETURN_IF_ERROR(AddRecord(sql, tournament, kinds, game));
    bytes += game.ByteSizeLong();
    *reply.add_games() = std::move(game);
  }
  return reply;
}

absl::StatusOr<v1::GetReplayResponse> GetReplay(Sql& sql, const Caller& caller,
                                                const v1::GetReplayRequest& request,
                                                ContestKinds kinds) {
  LYCEUM_ASSIGN_OR_RETURN(const StoredTournament tournament,
                          ReadTournament(sql, request.tournament()));
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT summary, steps FROM arena_games WHERE tournament = $1 AND number = $2",
                {tournament.id, request.game()}));
  if (rows.empty() || tournament.record.state() == v1::Tournament::STATE_OPEN) {
    return Error(absl::StatusCode::kNotFound, "GAME_NOT_FOUND",
                 fmt::format("'{}' has no game {}", tournament.record.name(), request.game()));
  }
  StoredGame game;
  game.summary.ParseFromString(rows.front().text(0));
  game.steps.ParseFromString(rows.front().text(1));
  v1::GetReplayResponse reply;
  *reply.mutable_game() = Public(game.summary, tournament.record);
  if (game.summary.sides_size() < 2) return reply;
  LYCEUM_ASSIGN_OR_RETURN(const ContestKind* kind, KindOf(kinds, tournament.record));
  LYCEUM_ASSIGN_OR_RETURN(const auto contest, OpenContest(*kind, tournament.record, game.summary));
  LYCEUM_RETURN_IF_ERROR(AddFrames(*contest, game.steps, request.first_frame(), reply));
  const auto is_remote = [&](const v1::ArenaGame::Side& side) {
    return !tournament.record.entrants(static_cast<int>(side.index())).has_built_in();
  };
  if (game.summary.finished() || !contest->has_secrets() || caller.role >= v1::ROLE_STAFF ||
      std::ranges::none_of(game.summary.sides(), is_remote))
    return reply;
  return Error(absl::StatusCode::kPermissionDenied, "GAME_HAS_SECRETS",
               "the players of this game may not see all of it, so it is shown once it is over");
}

}  // namespace lyceum::server
