// What anyone may read of a tournament. It all comes from the store, so any server can answer.
#pragma once

#include "server/arena/new_tournament.h"

namespace lyceum::server {

absl::StatusOr<v1::ListTournamentsResponse> ListTournaments(
    Sql& sql, const v1::ListTournamentsRequest& request);
absl::StatusOr<v1::Standings> GetStandings(Sql& sql, const v1::GetStandingsRequest& request);
absl::StatusOr<v1::ListArenaGamesResponse> ListGames(Sql& sql,
                                                     const v1::ListArenaGamesRequest& request,
                                                     ContestKinds kinds);
absl::StatusOr<v1::GetReplayResponse> GetReplay(Sql& sql, const Caller& caller,
                                                const v1::GetReplayRequest& request,
                                                ContestKinds kinds);

}  // namespace lyceum::server
