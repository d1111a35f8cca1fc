#pragma once

#include <list>
#include <map>
#include <set>

#include "server/arena/attendance.h"
#include "server/arena/clerk.h"
#include "server/arena/course.h"

namespace lyceum::server {

absl::Status StaleTurn();

// One tournament as it is being played: its games, turns and clocks. For the referee's thread.
//
// Moves are saved a moment after they are played, so a crash may take back the last few. A result
// is told to nobody until it is on disk.
class Hall {
 public:
  struct Staff {
    const ContestKind& kind;
    std::function<void(Clerk::Saving)> save;
    // Answered later through `TakeThought`.
    std::function<void(const std::string& owner, const std::string& turn, Contest::Thought)> think;
  };

  Hall(Staff staff, const Clerk::Loaded& loaded);

  uint64_t id() const { return id_; }
  const v1::Tournament& tournament() const { return tournament_; }
  std::optional<size_t> Find(const std::string& entrant) const;

  void Update(Clerk::Loaded loaded);
  void Attend(size_t entrant, OpenCall call);
  absl::StatusOr<v1::MoveResponse> Move(const std::string& user, const v1::MoveRequest& request,
                                        Clock::time_point arrival);
  void TakeThought(const std::string& turn, const absl::StatusOr<std::string>& move);
  void OnFinishSaved(uint32_t number);

  // Calls flags and saves games. Time in which the server stood still is charged to nobody.
  void Tick(Clock::time_point now);
  void Excuse(Clock::duration stall);
  // With the last state, or else with an error.
  void Close(const absl::Status& status);

 private:
  struct Seat {
    std::string turn;  // Empty unless it is awaited.
    Clock::time_point since;
    bool was_told = false;
    int illegal_moves = 0;
  };
  struct Game {
    Course course;
    std::vector<Seat> seats;
    std::optional<Clock::time_point> save_at;
  };
  struct Player {
    Attendance attendance;
    Game* game = nullptr;  // Never set for a built-in one, which plays any number.
    bool has_attended = false;
  };

  size_t EntrantAt(const Game& game, int side) const {
    return game.course.stored().summary.sides(side).index();
  }
  bool IsBuiltIn(size_t entrant) const {
    return tournament_.entrants(static_cast<int>(entrant)).has_built_in();
  }
  v1::Notice NewNotice() const;
  Clock::time_point DeadlineOf(const Game& game, int side) const;

  void DismissWithdrawn(const v1::Tournament& newer);
  void StartGames();
  void Begin(StoredGame stored);
  void Proceed(Game& game);
  void Offer(Game& game, int side);
  void EndTurn(Game& game, int side);
  void Forfeit(Game& game, int side, v1::ArenaGame::Forfeit why);
  void CallFlag(Game& game, int side, v1::ArenaGame::Forfeit why);
  absl::Status RefusalOfStale(const std::string& turn, const std::string& user) const;
  void Save(Game& game);

  Staff staff_;
  Clerk::Term term_;
  uint64_t id_;
  v1::Tournament tournament_;
  // Bots need a while to find a server that has restarted. Until then their clocks wait for them.
  Clock::time_point end_of_grace_;
  Clock::time_point next_sweep_;
  uint64_t last_turn_;
  std::vector<Player> players_;
  std::set<uint32_t> known_games_;
  std::list<StoredGame> waiting_;
  std::map<uint32_t, Game> games_;
  std::map<std::string, std::pair<Game*, int>> turns_;
  std::map<std::string, size_t> late_entrants_;  // By the turn on which their time ran out.
};

}  // namespace lyceum::server
