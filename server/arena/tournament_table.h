// Tournaments and their games in the store. A stored game names its entrants only by index.
#pragma once

#include <string>
#include <vector>

#include "lyceum/v1/arena.pb.h"
#include "server/store/sql.h"

namespace lyceum::server {

// What a change to a tournament announces, followed by its name.
inline constexpr std::string_view kArenaNews = "arena ";

enum class GameState : uint8_t { kWaiting, kLive, kFinished };

struct StoredTournament {
  uint64_t id = 0;
  v1::Tournament record;  // With its seed, and without the models.
};

struct StoredGame {
  v1::ArenaGame summary;
  v1::GameSteps steps;
};

inline bool HasEnded(const v1::Tournament& tournament) {
  return tournament.state() >= v1::Tournament::STATE_FINISHED;
}

absl::StatusOr<StoredTournament> ReadTournament(Sql& sql, const std::string& name);
// Its index. A built-in player's brackets may be left out.
absl::StatusOr<int> FindEntrant(const v1::Tournament& tournament, const std::string& name);
// They are kept until the tournament ends.
absl::Status ReadModels(Sql& sql, StoredTournament& tournament);
absl::StatusOr<std::vector<v1::ArenaGame>> ReadSummaries(Sql& sql, uint64_t tournament);
// Those that have begun come first.
absl::StatusOr<std::vector<StoredGame>> ReadUnfinishedGames(Sql& sql, uint64_t tournament);

// Announces it too.
absl::Status UpdateTournament(Transaction& transaction, const StoredTournament& tournament);
absl::Status InsertGame(Transaction& transaction, uint64_t tournament, const v1::ArenaGame& game);
// Changes nothing if the game is finished or gone, so no result is ever replaced.
absl::Status UpdateGame(Transaction& transaction, uint64_t tournament, const StoredGame& game);
// Counts them against the owner's storage.
absl::Status AddStoredBytes(Transaction& transaction, uint64_t tournament, int64_t bytes);
absl::Status RemoveTournament(Transaction& transaction, const StoredTournament& tournament);

// As users may see them.
v1::Tournament Public(v1::Tournament tournament);
v1::ArenaGame Public(v1::ArenaGame game, const v1::Tournament& tournament);

}  // namespace lyceum::server
