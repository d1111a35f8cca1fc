#include "server/arena/lifecycle.h"

#include <fmt/format.h>

#include "absl/strings/ascii.h"
#include "server/arena/pairing.h"
#include "server/auth/users.h"
#include "services/core/text.h"

namespace lyceum::server {
namespace {

constexpr int kMostEntrants = 1000;
constexpr uint64_t kMostGames = 20'000;
constexpr uint64_t kMostGamesOfStudent = 1000;
constexpr uint64_t kMostUnfinishedOfStudent = 10;

absl::Status Refusal(std::string_view reason, const std::string& message) {
  return Error(absl::StatusCode::kFailedPrecondition, reason, message);
}

absl::StatusOr<bool> IsStudents(Sql& sql, const v1::Tournament& tournament) {
  LYCEUM_ASSIGN_OR_RETURN(const v1::User owner, ReadUser(sql, tournament.owner()));
  return owner.role() == v1::ROLE_STUDENT;
}

absl::Status CheckSize(Sql& sql, const v1::Tournament& tournament, ContestKinds kinds) {
  LYCEUM_ASSIGN_OR_RETURN(const ContestKind* kind, KindOf(kinds, tournament));
  LYCEUM_ASSIGN_OR_RETURN(const bool is_students, IsStudents(sql, tournament));
  const bool is_melee = tournament.format() == v1::Tournament::FORMAT_MELEE;
  const int most_entrants = is_melee ? static_cast<int>(kind->most_sides) : kMostEntrants;
  const uint64_t most_games = is_students ? kMostGamesOfStudent : kMostGames;
  if (tournament.entrants_size() > most_entrants) {
    return Refusal("TOURNAMENT_FULL",
                   fmt::format("{} has room for {} entrants, built-in players included",
                               is_melee ? fmt::format("a melee of {}", kind->name) : "a tournament",
                               most_entrants));
  }
  if (PlannedGames(tournament) <= most_games) return absl::OkStatus();
  return Refusal("TOURNAMENT_FULL",
                 fmt::format("that would make {} games, and this tournament may have {}",
                             PlannedGames(tournament), most_games));
}

// Otherwise it would wait for ever.
absl::Status CheckRoomToStart(Sql& sql, const v1::Tournament& tournament, ContestKinds kinds) {
  if (tournament.starts_with() == 0) return absl::OkStatus();
  v1::Tournament full = tournament;
  for (uint32_t i = 0; i < tournament.starts_with() && full.entrants_size() <= kMostEntrants; ++i)
    full.add_entrants();
  return Within(
      fmt::format("it could never start with {} bots or people", tournament.starts_with()),
      CheckSize(sql, full, kinds));
}

absl::Status CheckQuota(Sql& sql, const v1::Tournament& tournament) {
  LYCEUM_ASSIGN_OR_RETURN(const bool is_students, IsStudents(sql, tournament));
  if (!is_students) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows unfinished,
      sql.Query("SELECT name FROM tournaments WHERE owner = $1 AND state < $2 ORDER BY id LIMIT $3",
                {tournament.owner(), v1::Tournament::STATE_FINISHED, kMostUnfinishedOfStudent}));
  if (unfinished.size() < kMostUnfinishedOfStudent) return absl::OkStatus();
  std::vector<std::string> names;
  for (const Row& row : unfinished) names.push_back(row.text(0));
  return Error(absl::StatusCode::kResourceExhausted, "TOURNAMENT_QUOTA",
               fmt::format("you may have {} tournaments open or running; end one with "
                           "'lyceum arena stop NAME': {}",
                           kMostUnfinishedOfStudent, fmt::join(names, ", ")));
}

bool Manages(const Caller& caller, const v1::Tournament& tournament) {
  return caller.role >= v1::ROLE_STAFF || caller.name == tournament.owner();
}

absl::Status CheckIsOpen(const v1::Tournament& tournament) {
  if (tournament.state() == v1::Tournament::STATE_OPEN) return absl::OkStatus();
  return Refusal("TOURNAMENT_CLOSED", fmt::format("'{}' has {}", tournament.name(),
                                                  HasEnded(tournament) ? "ended" : "started"));
}

bool CanStart(const v1::Tournament& tournament) {
  return tournament.entrants_size() >= 2 && PlannedGames(tournament) > 0;
}

absl::Status StartIfDue(Transaction& transaction, StoredTournament& tournament) {
  const v1::Tournament& record = tournament.record;
  const auto remote = std::ranges::count(record.entrants(), false, &v1::Entrant::has_built_in);
  const bool is_due = record.has_starts_with() && remote >= record.starts_with();
  if (is_due && (CanStart(record) || record.starts_with() == 0))
    return Start(transaction, tournament);
  return UpdateTournament(transaction, tournament);
}

absl::Status PairNextGames(Transaction& transaction, StoredTournament& tournament) {
  LYCEUM_ASSIGN_OR_RETURN(const auto played, ReadSummaries(transaction, tournament.id));
  const std::vector<v1::ArenaGame> games = NextGames(tournament.record, played);
  for (const v1::ArenaGame& game : games)
    LYCEUM_RETURN_IF_ERROR(InsertGame(transaction, tournament.id, game));
  if (!games.empty()) tournament.record.set_round(games.back().round());
  tournament.record.set_state(games.empty() ? v1::Tournament::STATE_FINISHED
                                            : v1::Tournament::STATE_RUNNING);
  return UpdateTournament(transaction, tournament);
}

// The result has an entrant for each, with only its model.
std::string TakeModels(v1::Tournament& tournament) {
  v1::Tournament models;
  for (v1::Entrant& entrant : *tournament.mutable_entrants())
    models.add_entrants()->set_allocated_model(entrant.release_model());
  return models.SerializeAsString();
}

}  // namespace

std::string EntrantName(const std::string& user, const std::string& bot) {
  return bot.empty() ? user : fmt::format("{}/{}", user, absl::AsciiStrToLower(bot));
}

std::string EntriesInWords(const v1::Tournament& tournament, const std::string& user) {
  std::vector<std::string> names;
  for (const v1::Entrant& entrant : tournament.entrants()) {
    if (entrant.user() == user) names.push_back(entrant.name());
  }
  if (names.empty()) return "you have no entry";
  return Abbreviate(fmt::format("you have entered as '{}'", fmt::join(names, "', '")), 500);
}

absl::StatusOr<v1::Tournament> CreateTournament(Transaction& transaction, v1::Tournament tournament,
                                                ContestKinds kinds, const Capacity& capacity) {
  LYCEUM_RETURN_IF_ERROR(CheckSize(transaction, tournament, kinds));
  LYCEUM_RETURN_IF_ERROR(CheckRoomToStart(transaction, tournament, kinds));
  LYCEUM_RETURN_IF_ERROR(CheckQuota(transaction, tournament));
  const auto bytes = static_cast<int64_t>(tournament.ByteSizeLong() + 1000);
  LYCEUM_RETURN_IF_ERROR(capacity.Admit(transaction, tournament.owner(), {.stored_bytes = bytes}));
  const std::string models = TakeModels(tournament);
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t id,
      transaction.Number("INSERT INTO tournaments (name, owner, state, stored_bytes, models) "
                         "VALUES ($1, $2, 0, 0, $3) ON CONFLICT (name) DO NOTHING RETURNING id",
                         {tournament.name(), tournament.owner(), Bytes{models}}));
  if (id == 0) {
    return Error(absl::StatusCode::kAlreadyExists, "NAME_TAKEN",
                 fmt::format("there is a tournament '{}' already", tournament.name()));
  }
  LYCEUM_RETURN_IF_ERROR(AddStoredBytes(transaction, id, bytes));
  StoredTournament stored{id, std::move(tournament)};
  LYCEUM_RETURN_IF_ERROR(StartIfDue(transaction, stored));
  return Public(stored.record);
}

absl::StatusOr<v1::Entrant> Enter(Transaction& transaction, const Caller& caller,
                                  const v1::EnterRequest& request, ContestKinds kinds) {
  LYCEUM_ASSIGN_OR_RETURN(const std::string bot, ArenaName(request.bot(), "bot"));
  LYCEUM_ASSIGN_OR_RETURN(StoredTournament tournament,
                          ReadTournament(transaction, request.tournament()));
  v1::Tournament& record = tournament.record;
  v1::Entrant entrant;
  entrant.set_name(EntrantName(caller.name, bot));
  entrant.set_user(caller.name);
  if (std::ranges::count(record.entrants(), entrant.name(), &v1::Entrant::name) > 0) return entrant;
  const auto earlier = std::ranges::find(record.entrants(), caller.name, &v1::Entrant::user);
  if (earlier != record.entrants().end() && caller.role == v1::ROLE_STUDENT &&
      caller.name != record.owner())
    return Refusal("ALREADY_ENTERED",
                   fmt::format("you have entered as '{}'; use that name", earlier->name()));
  LYCEUM_RETURN_IF_ERROR(CheckIsOpen(record));
  *record.add_entrants() = entrant;
  LYCEUM_RETURN_IF_ERROR(CheckSize(transaction, record, kinds));
  LYCEUM_RETURN_IF_ERROR(StartIfDue(transaction, tournament));
  return entrant;
}

absl::StatusOr<v1::Entrant> Withdraw(Transaction& transaction, const Caller& caller,
                                     const v1::WithdrawRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(StoredTournament tournament,
                          ReadTournament(transaction, request.tournament()));
  LYCEUM_RETURN_IF_ERROR(CheckIsOpen(tournament.record));
  auto& entrants = *tournament.record.mutable_entrants();
  auto found = std::ranges::find(entrants, caller.name, &v1::Entrant::user);
  if (!request.entrant().empty()) {
    LYCEUM_ASSIGN_OR_RETURN(const int index, FindEntrant(tournament.record, request.entrant()));
    found = entrants.begin() + index;
  } else if (std::ranges::count(entrants, caller.name, &v1::Entrant::user) != 1) {
    return BadInput("INVALID_OPTION", fmt::format("name the entrant to withdraw; {}",
                                                  EntriesInWords(tournament.record, caller.name)));
  }
  v1::Entrant entrant = *found;
  if (entrant.user() != caller.name && !Manages(caller, tournament.record)) {
    return Error(absl::StatusCode::kPermissionDenied, "ROLE_TOO_LOW",
                 "only its user, the tournament's owner and the staff withdraw an entry");
  }
  // Their models are stored by their places, which therefore never change.
  if (entrant.has_built_in())
    return BadInput("INVALID_OPTION", "a built-in player cannot be withdrawn");
  entrants.erase(found);
  LYCEUM_RETURN_IF_ERROR(UpdateTournament(transaction, tournament));
  return entrant;
}

absl::StatusOr<StoredTournament> ReadManagedTournament(Sql& sql, const Caller& caller,
                                                       const std::string& name) {
  LYCEUM_ASSIGN_OR_RETURN(StoredTournament tournament, ReadTournament(sql, name));
  if (Manages(caller, tournament.record)) return tournament;
  return Error(absl::StatusCode::kPermissionDenied, "ROLE_TOO_LOW",
               "only its owner and the staff manage a tournament");
}

absl::Status Start(Transaction& transaction, StoredTournament& tournament) {
  if (tournament.record.state() == v1::Tournament::STATE_RUNNING) return absl::OkStatus();
  LYCEUM_RETURN_IF_ERROR(CheckIsOpen(tournament.record));
  if (!CanStart(tournament.record))
    return Refusal("TOO_FEW_ENTRANTS", "there are too few entrants for a game");
  tournament.record.set_rounds(RoundsOf(tournament.record));
  return PairNextGames(transaction, tournament);
}

absl::Status Stop(Transaction& transaction, StoredTournament& tournament) {
  if (HasEnded(tournament.record)) return absl::OkStatus();
  tournament.record.set_state(v1::Tournament::STATE_STOPPED);
  LYCEUM_RETURN_IF_ERROR(
      transaction.Execute("DELETE FROM arena_games WHERE tournament = $1 AND state < $2",
                          {tournament.id, GameState::kFinished}));
  return UpdateTournament(transaction, tournament);
}

absl::Status Advance(Transaction& transaction, const std::string& name) {
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t is_due,
      transaction.Number("SELECT id FROM tournaments WHERE name = $1 AND state = $2 AND NOT EXISTS "
                         "(SELECT 1 FROM arena_games g WHERE tournament = id AND g.state < $3)",
                         {name, v1::Tournament::STATE_RUNNING, GameState::kFinished}));
  if (is_due == 0) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(StoredTournament tournament, ReadTournament(transaction, name));
  return PairNextGames(transaction, tournament);
}

absl::Status EraseFromArena(Transaction& transaction, const std::string& user) {
  LYCEUM_ASSIGN_OR_RETURN(const Rows names, transaction.Query("SELECT name FROM tournaments"));
  for (const Row& row : names) {
    LYCEUM_ASSIGN_OR_RETURN(StoredTournament tournament, ReadTournament(transaction, row.text(0)));
    auto& entrants = *tournament.record.mutable_entrants();
    if (tournament.record.owner() == user) {
      LYCEUM_RETURN_IF_ERROR(RemoveTournament(transaction, tournament));
    } else if (std::ranges::count(entrants, user, &v1::Entrant::user) > 0) {
      for (int i = entrants.size() - 1; i >= 0; --i) {
        if (entrants[i].user() != user) continue;
        entrants[i].clear_user();
        entrants[i].set_name(fmt::format("(removed {})", i + 1));
        if (tournament.record.state() == v1::Tournament::STATE_OPEN) entrants.DeleteSubrange(i, 1);
      }
      LYCEUM_RETURN_IF_ERROR(UpdateTournament(transaction, tournament));
    }
  }
  return absl::OkStatus();
}

}  // namespace lyceum::server
