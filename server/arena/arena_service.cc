#include "server/arena/arena_service.h"

#include "server/arena/lifecycle.h"
#include "server/arena/reading.h"

namespace lyceum::server {
namespace {

absl::StatusOr<v1::Tournament> Create(const ArenaTools& tools, const Caller& caller,
                                      const v1::CreateTournamentRequest& request) {
  // Built-in players are GameService's work, under its switch and the day's CPU quota.
  LYCEUM_RETURN_IF_ERROR(
      tools.gate.AdmitWork(caller.name, UnaryMethodTaking(*v1::ChooseMoveRequest::descriptor())));
  const Context stopwatch;
  absl::StatusOr<v1::Tournament> tournament =
      NewTournament(request.tournament(), caller, tools.kinds, tools.database);
  tools.gate.meter().Record(caller.name, {.cpu_seconds = stopwatch.CpuSeconds()});
  LYCEUM_RETURN_IF_ERROR(tournament.status());
  return tools.database.WriteAndGet([&](Transaction& transaction) {
    return CreateTournament(transaction, *tournament, tools.kinds, tools.capacity);
  });
}

template <typename Request, typename Function>
void AddWaking(Dispatcher& dispatcher, const ArenaTools& tools, Function function) {
  dispatcher.AddHandler<Request>([tools, function](const Caller& caller, const Request& request) {
    tools.referee.Wake();
    return function(tools, caller, request);
  });
}

template <typename Request, typename Change>
void AddManaging(Dispatcher& dispatcher, const ArenaTools& given, Change change) {
  AddWaking<Request>(
      dispatcher, given,
      [change](const ArenaTools& tools, const Caller& caller, const Request& request) {
        return tools.database.WriteAndGet(
            [&](Transaction& transaction) -> absl::StatusOr<v1::Tournament> {
              LYCEUM_ASSIGN_OR_RETURN(
                  StoredTournament tournament,
                  ReadManagedTournament(transaction, caller, request.tournament()));
              LYCEUM_RETURN_IF_ERROR(change(transaction, tournament));
              return Public(tournament.record);
            });
      });
}

}  // namespace

void AddArenaService(Dispatcher& dispatcher, const ArenaTools& tools) {
  AddWaking<v1::CreateTournamentRequest>(dispatcher, tools, Create);
  AddWaking<v1::EnterRequest>(dispatcher, tools,
                              [](const ArenaTools& own, const Caller& caller, const auto& request) {
                                return own.database.WriteAndGet([&](Transaction& transaction) {
                                  return Enter(transaction, caller, request, own.kinds);
                                });
                              });
  AddWaking<v1::WithdrawRequest>(
      dispatcher, tools, [](const ArenaTools& own, const Caller& caller, const auto& request) {
        return own.database.WriteAndGet(
            [&](Transaction& transaction) { return Withdraw(transaction, caller, request); });
      });
  AddManaging<v1::StartTournamentRequest>(dispatcher, tools, Start);
  AddManaging<v1::StopTournamentRequest>(dispatcher, tools, Stop);
  AddManaging<v1::DeleteTournamentRequest>(dispatcher, tools, RemoveTournament);
  AddWaking<v1::ListTournamentsRequest>(
      dispatcher, tools, [](const ArenaTools& own, const Caller&, const auto& request) {
        return ListTournaments(own.database, request);
      });
  AddWaking<v1::GetStandingsRequest>(dispatcher, tools,
                                     [](const ArenaTools& own, const Caller&, const auto& request) {
                                       return GetStandings(own.database, request);
                                     });
  AddWaking<v1::ListArenaGamesRequest>(
      dispatcher, tools, [](const ArenaTools& own, const Caller&, const auto& request) {
        return ListGames(own.database, request, own.kinds);
      });
  AddWaking<v1::GetReplayRequest>(
      dispatcher, tools, [](const ArenaTools& own, const Caller& caller, const auto& request) {
        return GetReplay(own.database, caller, request, own.kinds);
      });
  dispatcher.AddWaitingHandler<v1::AttendRequest>(
      std::bind_front(&Referee::Attend, &tools.referee));
  dispatcher.AddWaitingHandler<v1::MoveRequest>(std::bind_front(&Referee::Move, &tools.referee));
}

}  // namespace lyceum::server
