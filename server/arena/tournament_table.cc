#include "server/arena/tournament_table.h"

#include <fmt/core.h>

#include "absl/strings/ascii.h"
#include "server/store/tallies.h"
#include "services/core/text.h"

namespace lyceum::server {

absl::StatusOr<StoredTournament> ReadTournament(Sql& sql, const std::string& name) {
  const std::string key = absl::AsciiStrToLower(Abbreviate(name, 100));
  LYCEUM_ASSIGN_OR_RETURN(const Rows rows,
                          sql.Query("SELECT id, record FROM tournaments WHERE name = $1", {key}));
  if (rows.empty()) {
    return Error(absl::StatusCode::kNotFound, "TOURNAMENT_NOT_FOUND",
                 fmt::format("there is no tournament '{}'", key));
  }
  StoredTournament found{rows.front().number(0)};
  found.record.ParseFromString(rows.front().text(1));
  return found;
}

absl::StatusOr<int> FindEntrant(const v1::Tournament& tournament, const std::string& name) {
  const auto& all = tournament.entrants();
  const std::string shown = Abbreviate(name, 200);
  for (const std::string& spelling : {name, fmt::format("[{}]", name)}) {
    const auto found = std::ranges::find(all, spelling, &v1::Entrant::name);
    if (found != all.end()) return static_cast<int>(found - all.begin());
  }
  Suggester suggester(shown);
  for (const v1::Entrant& entrant : all) suggester.Consider(entrant.name());
  return Error(absl::StatusCode::kNotFound, "ENTRANT_NOT_FOUND",
               fmt::format("'{}' has no entrant '{}'; {}", tournament.name(), shown,
                           suggester.Hint("its standings list them all")));
}

absl::Status ReadModels(Sql& sql, StoredTournament& tournament) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows, sql.Query("SELECT models FROM tournaments WHERE id = $1", {tournament.id}));
  v1::Tournament models;
  if (!rows.empty()) models.ParseFromString(rows.front().text(0));
  for (int i = 0; i < models.entrants_size(); ++i)
    tournament.record.mutable_entrants(i)->MergeFrom(models.entrants(i));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<v1::ArenaGame>> ReadSummaries(Sql& sql, uint64_t tournament) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT summary FROM arena_games WHERE tournament = $1 ORDER BY number",
                {tournament}));
  std::vector<v1::ArenaGame> games(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) games[i].ParseFromString(rows[i].text(0));
  return games;
}

absl::StatusOr<std::vector<StoredGame>> ReadUnfinishedGames(Sql& sql, uint64_t tournament) {
  LYCEUM_ASSIGN_OR_RETURN(const Rows rows,
                          sql.Query("SELECT summary, steps FROM arena_games WHERE tournament = $1 "
                                    "AND state < $2 ORDER BY state DESC, number",
                                    {tournament, GameState::kFinished}));
  std::vector<StoredGame> games(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    games[i].summary.ParseFromString(rows[i].text(0));
    games[i].steps.ParseFromString(rows[i].text(1));
  }
  return games;
}

absl::Status UpdateTournament(Transaction& transaction, const StoredTournament& tournament) {
  const auto& [id, record] = tournament;
  transaction.Announce(std::string(kArenaNews).append(record.name()));
  if (HasEnded(record)) {
    LYCEUM_ASSIGN_OR_RETURN(
        const uint64_t bytes,
        transaction.Number("SELECT CAST(length(models) AS BIGINT) FROM tournaments WHERE id = $1",
                           {id}));
    LYCEUM_RETURN_IF_ERROR(AddStoredBytes(transaction, id, -static_cast<int64_t>(bytes)));
    LYCEUM_RETURN_IF_ERROR(
        transaction.Execute("UPDATE tournaments SET models = NULL WHERE id = $1", {id}));
  }
  return transaction.Execute("UPDATE tournaments SET state = $2, record = $3 WHERE id = $1",
                             {id, record.state(), Bytes{record.SerializeAsString()}});
}

absl::Status InsertGame(Transaction& transaction, uint64_t tournament, const v1::ArenaGame& game) {
  return transaction.Execute(
      "INSERT INTO arena_games (tournament, number, state, summary) VALUES ($1, $2, $3, $4)",
      {tournament, game.number(), game.finished() ? GameState::kFinished : GameState::kWaiting,
       Bytes{game.SerializeAsString()}});
}

absl::Status UpdateGame(Transaction& transaction, uint64_t tournament, const StoredGame& game) {
  v1::ArenaGame summary = game.summary;
  summary.clear_record();
  const std::string steps = game.steps.SerializeAsString();
  const std::string& notation = game.summary.record();
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows changed,
      transaction.Query(
          "UPDATE arena_games SET state = $3, summary = $4, steps = $5, notation = $6 "
          "WHERE tournament = $1 AND number = $2 AND state < $7 RETURNING number",
          {tournament, summary.number(),
           summary.finished() ? GameState::kFinished : GameState::kLive,
           Bytes{summary.SerializeAsString()}, Bytes{steps}, Bytes{notation},
           GameState::kFinished}));
  if (changed.empty() || !summary.finished()) return absl::OkStatus();
  return AddStoredBytes(
      transaction, tournament,
      static_cast<int64_t>(summary.ByteSizeLong() + steps.size() + notation.size()));
}

absl::Status AddStoredBytes(Transaction& transaction, uint64_t tournament, int64_t bytes) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows owners,
      transaction.Query(
          "UPDATE tournaments SET stored_bytes = stored_bytes + $2 WHERE id = $1 RETURNING owner",
          {tournament, bytes}));
  if (owners.empty()) return absl::OkStatus();
  LYCEUM_RETURN_IF_ERROR(AddToTally(transaction, owners.front().text(0), {.stored_bytes = bytes}));
  return AddToTally(transaction, kWholeStore, {.stored_bytes = bytes});
}

absl::Status RemoveTournament(Transaction& transaction, const StoredTournament& tournament) {
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t bytes,
      transaction.Number("SELECT stored_bytes FROM tournaments WHERE id = $1", {tournament.id}));
  LYCEUM_RETURN_IF_ERROR(AddStoredBytes(transaction, tournament.id, -static_cast<int64_t>(bytes)));
  transaction.Announce(std::string(kArenaNews).append(tournament.record.name()));
  return transaction.Execute("DELETE FROM tournaments WHERE id = $1", {tournament.id});
}

v1::Tournament Public(v1::Tournament tournament) {
  if (!HasEnded(tournament)) tournament.clear_seed();
  return tournament;
}

v1::ArenaGame Public(v1::ArenaGame game, const v1::Tournament& tournament) {
  if (!HasEnded(tournament)) game.clear_seed();
  for (v1::ArenaGame::Side& side : *game.mutable_sides())
    side.set_entrant(tournament.entrants(static_cast<int>(side.index())).name());
  return game;
}

}  // namespace lyceum::server
