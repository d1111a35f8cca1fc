// Every change to a tournament but its moves. Each is one transaction, so a crash splits none.
#pragma once

#include "server/arena/new_tournament.h"
#include "server/arena/tournament_table.h"
#include "server/store/tallies.h"

namespace lyceum::server {

// `tournament` comes from `NewTournament`.
absl::StatusOr<v1::Tournament> CreateTournament(Transaction& transaction, v1::Tournament tournament,
                                                ContestKinds kinds, const Capacity& capacity);
absl::StatusOr<v1::Entrant> Enter(Transaction& transaction, const Caller& caller,
                                  const v1::EnterRequest& request, ContestKinds kinds);
absl::StatusOr<v1::Entrant> Withdraw(Transaction& transaction, const Caller& caller,
                                     const v1::WithdrawRequest& request);

// These take one that the caller may manage.
absl::StatusOr<StoredTournament> ReadManagedTournament(Sql& sql, const Caller& caller,
                                                       const std::string& name);
absl::Status Start(Transaction& transaction, StoredTournament& tournament);
absl::Status Stop(Transaction& transaction, StoredTournament& tournament);

// If all its games are finished, pairs the next or ends it.
absl::Status Advance(Transaction& transaction, const std::string& name);

// Removes the user's own tournaments, their entries in open ones, and their name from the rest.
absl::Status EraseFromArena(Transaction& transaction, const std::string& user);

// "ada", or "ada/minimax"
std::string EntrantName(const std::string& user, const std::string& bot);
// "you have entered as 'ada/one', 'ada/two'", or "you have no entry"
std::string EntriesInWords(const v1::Tournament& tournament, const std::string& user);

}  // namespace lyceum::server
