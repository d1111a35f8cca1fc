#include "server/arena/hall.h"

#include <fmt/core.h>

#include "server/log.h"
#include "services/runtime/running.h"

namespace lyceum::server {
namespace {

constexpr auto kGrace = std::chrono::seconds(30);
constexpr auto kSweepInterval = std::chrono::milliseconds(250);
constexpr auto kSaveDelay =
    std::chrono::milliseconds(100);  // And as much again for each 500 moves.
constexpr size_t kMostGamesWithoutBots = 8;
constexpr int kMostIllegalMoves = 3;

double InSeconds(Clock::duration duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace

absl::Status StaleTurn() {
  return Error(absl::StatusCode::kFailedPrecondition, "STALE_TURN",
               "that turn is over, or is not yours; wait for the next");
}

Hall::Hall(Staff staff, const Clerk::Loaded& loaded)
    : staff_(std::move(staff)),
      term_(loaded.term),
      id_(loaded.tournament.id),
      end_of_grace_(Clock::now() + kGrace),
      last_turn_(SeedOrFresh(Context())) {}

std::optional<size_t> Hall::Find(const std::string& entrant) const {
  const auto found = std::ranges::find(tournament_.entrants(), entrant, &v1::Entrant::name);
  if (found == tournament_.entrants().end()) return std::nullopt;
  return found - tournament_.entrants().begin();
}

v1::Notice Hall::NewNotice() const {
  v1::Notice notice;
  notice.set_state(tournament_.state());
  return notice;
}

// A withdrawal moves the later entrants up. There are no games yet that would refer to them.
void Hall::DismissWithdrawn(const v1::Tournament& newer) {
  std::map<std::string_view, size_t> places;
  for (const v1::Entrant& entrant : newer.entrants()) places.emplace(entrant.name(), places.size());
  std::vector<Player> players(newer.entrants_size());
  for (int i = 0; i < tournament_.entrants_size(); ++i) {
    const std::string& name = tournament_.entrants(i).name();
    if (const auto place = places.find(name); place != places.end()) {
      players[place->second] = std::move(players_[i]);
    } else {
      players_[i].attendance.End(
          Error(absl::StatusCode::kFailedPrecondition, "NOT_ENTERED",
                fmt::format("'{}' was withdrawn from '{}'", name, newer.name())));
    }
  }
  players_ = std::move(players);
}

void Hall::Update(Clerk::Loaded loaded) {
  if (tournament_.state() == v1::Tournament::STATE_OPEN) DismissWithdrawn(loaded.tournament.record);
  const bool has_started = tournament_.state() == v1::Tournament::STATE_OPEN &&
                           loaded.tournament.record.state() == v1::Tournament::STATE_RUNNING;
  tournament_ = std::move(loaded.tournament.record);
  players_.resize(tournament_.entrants_size());
  for (size_t i = 0; i < players_.size() && has_started; ++i)
    players_[i].attendance.Tell(NewNotice());
  for (StoredGame& game : loaded.unfinished) {
    if (known_games_.insert(game.summary.number()).second) waiting_.push_back(std::move(game));
  }
  if (!HasEnded(tournament_)) StartGames();
}

void Hall::StartGames() {
  const auto is_without_bots = [&](const StoredGame& game) {
    return std::ranges::all_of(game.summary.sides(),
                               [&](const auto& side) { return IsBuiltIn(side.index()); });
  };
  size_t without_bots = std::ranges::count_if(
      games_, [&](const auto& entry) { return is_without_bots(entry.second.course.stored()); });
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    const auto game = next++;
    const auto is_busy = [&](const auto& side) { return players_[side.index()].game != nullptr; };
    if (std::ranges::any_of(game->summary.sides(), is_busy)) continue;
    if (is_without_bots(*game) && without_bots++ >= kMostGamesWithoutBots) continue;
    Begin(std::move(*game));
    waiting_.erase(game);
  }
}

void Hall::Begin(StoredGame stored) {
  const uint32_t number = stored.summary.number();
  const size_t sides = stored.summary.sides_size();
  stored.summary.set_begun(true);
  absl::StatusOr<Course> course = Course::Resume(staff_.kind, tournament_, std::move(stored));
  if (!course.ok()) {
    Log(Level::kError, "game cannot go on",
        {{"tournament", tournament_.name()}, {"error", MessageOf(course.status())}});
    return;
  }
  Game& game =
      games_.emplace(number, Game{*std::move(course), std::vector<Seat>(sides)}).first->second;
  for (int side = 0; side < std::ssize(game.seats); ++side) {
    if (!IsBuiltIn(EntrantAt(game, side))) players_[EntrantAt(game, side)].game = &game;
  }
  Proceed(game);
}

void Hall::Proceed(Game& game) {
  const Clock::time_point now = Clock::now();
  if (game.course.is_over()) {
    for (int side = 0; side < std::ssize(game.seats); ++side) EndTurn(game, side);
    return Save(game);
  }
  if (!game.save_at)
    game.save_at = now + kSaveDelay * (1 + game.course.stored().summary.plies() / 500);
  for (const int side : game.course.awaited()) {
    Seat& seat = game.seats[side];
    if (!seat.turn.empty()) continue;
    const size_t entrant = EntrantAt(game, side);
    seat.turn = fmt::format("{}/{:x}", tournament_.name(), ++last_turn_);
    seat.since = players_[entrant].has_attended ? now : std::max(now, end_of_grace_);
    seat.was_told = false;
    turns_[seat.turn] = {&game, side};
    if (IsBuiltIn(entrant)) {
      staff_.think(tournament_.owner(), seat.turn, game.course.contest().Think(side));
    } else {
      Offer(game, side);
    }
  }
}

Clock::time_point Hall::DeadlineOf(const Game& game, int side) const {
  const double bank =
      tournament_.bank_seconds() - game.course.stored().summary.sides(side).overtime_seconds();
  return game.seats[side].since + Seconds(tournament_.move_seconds() + bank);
}

void Hall::Offer(Game& game, int side) {
  Seat& seat = game.seats[side];
  const Clock::time_point now = Clock::now();
  v1::Notice notice = NewNotice();
  v1::Turn& turn = *notice.mutable_turn();
  turn.set_id(seat.turn);
  *turn.mutable_game() = Public(game.course.stored().summary, tournament_);
  turn.set_side(side);
  *turn.mutable_view() = game.course.contest().Show(side);
  turn.set_seconds_left(InSeconds(DeadlineOf(game, side) - now));
  turn.set_free_seconds(std::max(0.0, tournament_.move_seconds() - InSeconds(now - seat.since)));
  seat.was_told |= players_[EntrantAt(game, side)].attendance.Tell(notice);
}

void Hall::Attend(size_t entrant, OpenCall call) {
  Player& player = players_[entrant];
  player.attendance.Begin(std::move(call));
  player.has_attended = true;
  for (int side = 0; player.game != nullptr && side < std::ssize(player.game->seats); ++side) {
    Seat& seat = player.game->seats[side];
    if (EntrantAt(*player.game, side) != entrant || seat.turn.empty()) continue;
    seat.since = std::min(seat.since, Clock::now());
    return Offer(*player.game, side);
  }
  player.attendance.Tell(NewNotice());
}

void Hall::EndTurn(Game& game, int side) { turns_.erase(std::exchange(game.seats[side].turn, "")); }

void Hall::Forfeit(Game& game, int side, v1::ArenaGame::Forfeit why) {
  EndTurn(game, side);
  game.course.Forfeit(side, why);
  Proceed(game);
}

void Hall::CallFlag(Game& game, int side, v1::ArenaGame::Forfeit why) {
  late_entrants_[game.seats[side].turn] = EntrantAt(game, side);
  Forfeit(game, side, why);
}

absl::Status Hall::RefusalOfStale(const std::string& turn, const std::string& user) const {
  const auto late = late_entrants_.find(turn);
  if (late == late_entrants_.end() ||
      tournament_.entrants(static_cast<int>(late->second)).user() != user)
    return StaleTurn();
  return Error(absl::StatusCode::kFailedPrecondition, "STALE_TURN",
               "your time ran out before this move came, so the game is lost");
}

absl::StatusOr<v1::MoveResponse> Hall::Move(const std::string& user, const v1::MoveRequest& request,
                                            Clock::time_point arrival) {
  const auto found = turns_.find(request.turn());
  if (found == turns_.end()) return RefusalOfStale(request.turn(), user);
  const int side = found->second.second;
  Game& game = *found->second.first;
  if (tournament_.entrants(static_cast<int>(EntrantAt(game, side))).user() != user)
    return StaleTurn();
  if (arrival > DeadlineOf(game, side)) {
    CallFlag(game, side, v1::ArenaGame::FORFEIT_TIME);
    return RefusalOfStale(request.turn(), user);
  }
  Seat& seat = game.seats[side];
  if (request.resign()) {
    Forfeit(game, side, v1::ArenaGame::FORFEIT_RESIGNED);
  } else if (absl::Status played = game.course.Play(side, request.move()); !played.ok()) {
    if (++seat.illegal_moves < kMostIllegalMoves) return played;
    Forfeit(game, side, v1::ArenaGame::FORFEIT_ILLEGAL_MOVES);
    return Within("the game is lost by a third illegal move", played);
  } else {
    game.course.AddOvertime(
        side, std::max(0.0, InSeconds(arrival - seat.since) - tournament_.move_seconds()));
    EndTurn(game, side);
    Proceed(game);
  }
  v1::MoveResponse reply;
  if (request.include_view()) *reply.mutable_view() = game.course.contest().Show(side);
  return reply;
}

void Hall::TakeThought(const std::string& turn, const absl::StatusOr<std::string>& move) {
  const auto found = turns_.find(turn);
  if (found == turns_.end()) return;
  const auto [game, side] = found->second;
  const absl::Status played = move.ok() ? game->course.Play(side, *move) : move.status();
  if (!played.ok()) {
    Log(Level::kError, "built-in player failed",
        {{"tournament", tournament_.name()}, {"error", MessageOf(played)}});
    return Forfeit(*game, side, v1::ArenaGame::FORFEIT_FAULT);
  }
  EndTurn(*game, side);
  Proceed(*game);
}

void Hall::Save(Game& game) {
  game.save_at.reset();
  staff_.save({term_, tournament_.name(), id_, game.course.stored()});
}

void Hall::OnFinishSaved(uint32_t number) {
  const auto ended = games_.extract(number);
  if (ended.empty()) return;
  const Game& game = ended.mapped();
  for (int side = 0; side < std::ssize(game.seats); ++side) {
    if (IsBuiltIn(EntrantAt(game, side))) continue;
    v1::Notice notice = NewNotice();
    *notice.mutable_result() = Public(game.course.stored().summary, tournament_);
    notice.mutable_result()->clear_record();
    *notice.mutable_last_view() = game.course.contest().Show(side);
    Player& player = players_[EntrantAt(game, side)];
    player.game = nullptr;
    player.attendance.Tell(notice);
  }
  StartGames();
}

void Hall::Tick(Clock::time_point now) {
  for (auto& [number, game] : games_) {
    for (int side = 0; side < std::ssize(game.seats); ++side) {
      const Seat& seat = game.seats[side];
      if (seat.turn.empty() || IsBuiltIn(EntrantAt(game, side)) || now <= DeadlineOf(game, side))
        continue;
      CallFlag(game, side,
               seat.was_told ? v1::ArenaGame::FORFEIT_TIME : v1::ArenaGame::FORFEIT_ABSENT);
    }
    if (game.save_at && now >= *game.save_at) Save(game);
  }
  if (now < next_sweep_) return;
  next_sweep_ = now + kSweepInterval;
  for (Player& player : players_) player.attendance.EndIfGone();
}

void Hall::Excuse(Clock::duration stall) {
  for (const auto& [turn, place] : turns_) place.first->seats[place.second].since += stall;
}

void Hall::Close(const absl::Status& status) {
  for (auto& [number, game] : games_) {
    if (game.save_at) Save(game);
  }
  const v1::Notice last = NewNotice();
  for (Player& player : players_) player.attendance.End(status, status.ok() ? &last : nullptr);
}

}  // namespace lyceum::server
