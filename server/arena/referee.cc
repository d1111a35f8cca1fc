#include "server/arena/referee.h"

#include <fmt/core.h>

#include "absl/strings/ascii.h"
#include "server/arena/lifecycle.h"
#include "server/shutting_down.h"
#include "services/core/text.h"
#include "services/runtime/interactive_limits.h"

namespace lyceum::server {
namespace {

constexpr auto kTick = std::chrono::milliseconds(10);
constexpr auto kLongestPause = std::chrono::milliseconds(50);  // Beyond it, clocks are put back.

}  // namespace

Referee::Referee(ContestKinds kinds, Database& database, Meter& meter, uint32_t threads,
                 Metrics& metrics)
    : kinds_(kinds), meter_(meter), thinkers_({.threads = threads}, metrics.ForLane("arena")) {
  Clerk::Listener listener;
  listener.on_loaded = [this](const std::string& name, absl::StatusOr<Clerk::Loaded> loaded) {
    Post([this, name, loaded = std::move(loaded)]() mutable { OnLoaded(name, std::move(loaded)); });
  };
  listener.on_finished = [this](const std::string& name, uint64_t id, uint32_t game) {
    Post([=, this] {
      const auto hall = halls_.find(name);
      if (hall != halls_.end() && hall->second.id() == id) hall->second.OnFinishSaved(game);
    });
  };
  listener.on_lost = [this](const absl::Status& status) {
    Post([this, status] { CloseHalls(status); });
  };
  clerk_ = std::make_unique<Clerk>(database, std::move(listener));
  thread_ = std::jthread([this] { Serve(); });
}

Referee::~Referee() {
  Close();
  const std::lock_guard lock(mutex_);
  is_ending_ = true;
  changed_.notify_one();
}

void Referee::Close() {
  is_closed_ = true;
  Post([this] { CloseHalls(ShuttingDown()); });
}

void Referee::Post(std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  tasks_.push_back(std::move(task));
  changed_.notify_one();
}

void Referee::Serve() {
  Clock::time_point last = Clock::now();
  Clock::time_point next_tick = last;
  const auto excuse_stall = [&] {
    const Clock::duration pause = Clock::now() - last;
    last += pause;
    for (auto& [name, hall] : halls_) {
      if (pause > kLongestPause) hall.Excuse(pause);
    }
  };
  for (bool goes_on = true; goes_on;) {
    std::unique_lock lock(mutex_);
    const auto has_tasks = [&] { return is_ending_ || !tasks_.empty(); };
    if (halls_.empty()) changed_.wait(lock, has_tasks);
    changed_.wait_until(lock, next_tick, has_tasks);
    const Clock::time_point now = Clock::now();  // Every move that came before it is in hand.
    const std::vector<std::function<void()>> tasks = std::exchange(tasks_, {});
    goes_on = !is_ending_;
    lock.unlock();
    excuse_stall();
    for (const auto& task : tasks) task();
    if (now < next_tick) continue;
    for (auto& [name, hall] : halls_) hall.Tick(now);
    next_tick = now + kTick;
  }
}

Hall* Referee::HallOfTurn(const std::string& turn) {
  const auto hall = halls_.find(turn.substr(0, turn.find('/')));
  return hall == halls_.end() ? nullptr : &hall->second;
}

void Referee::Attend(const Caller& caller, const v1::AttendRequest& request, OpenCall call) {
  Post([this, name = absl::AsciiStrToLower(Abbreviate(request.tournament(), 100)),
        arrival = Arrival{caller.name, EntrantName(caller.name, Abbreviate(request.bot(), 100)),
                          std::move(call)}] {
    if (is_closed_) return arrival.call.end(ShuttingDown(), nullptr);
    const auto hall = halls_.find(name);
    if (const auto entrant =
            hall == halls_.end() ? std::nullopt : hall->second.Find(arrival.entrant))
      return hall->second.Attend(*entrant, arrival.call);
    arrivals_.emplace(name, arrival);
    clerk_->Load(name);
  });
}

void Referee::Move(const Caller& caller, const v1::MoveRequest& request, OpenCall call) {
  Post([this, user = caller.name, request, call = std::move(call), arrival = Clock::now()] {
    Hall* const hall = HallOfTurn(request.turn());
    const absl::StatusOr<v1::MoveResponse> reply =
        hall != nullptr ? hall->Move(user, request, arrival)
                        : (is_closed_ ? ShuttingDown() : StaleTurn());
    call.end(reply.status(), reply.ok() ? &*reply : nullptr);
  });
}

// Leaves a hall for it, unless it fails.
absl::Status Referee::Admit(const std::string& name, absl::StatusOr<Clerk::Loaded> loaded) {
  auto hall = halls_.find(name);
  if (hall != halls_.end() && (!loaded.ok() || loaded->tournament.id != hall->second.id())) {
    hall->second.Close(
        Error(absl::StatusCode::kNotFound, "TOURNAMENT_NOT_FOUND", "the tournament was deleted"));
    halls_.erase(hall);
  }
  LYCEUM_RETURN_IF_ERROR(is_closed_ ? ShuttingDown() : loaded.status());
  LYCEUM_ASSIGN_OR_RETURN(const ContestKind* kind, KindOf(kinds_, loaded->tournament.record));
  Hall::Staff staff{*kind, std::bind_front(&Clerk::Save, clerk_.get()),
                    std::bind_front(&Referee::Think, this)};
  hall = halls_.try_emplace(name, std::move(staff), *loaded).first;
  hall->second.Update(*std::move(loaded));
  return absl::OkStatus();
}

void Referee::OnLoaded(const std::string& name, absl::StatusOr<Clerk::Loaded> loaded) {
  const absl::Status status = Admit(name, std::move(loaded));
  const auto [first, last] = arrivals_.equal_range(name);
  for (auto each = first; each != last;) {
    Arrival& arrival = each->second;
    const std::optional<size_t> entrant =
        status.ok() ? halls_.at(name).Find(arrival.entrant) : std::nullopt;
    // This reading may have begun before the entry was made.
    if (!entrant && !std::exchange(arrival.has_waited, true)) {
      clerk_->Load(name);
      ++each;
      continue;
    }
    if (entrant) {
      halls_.at(name).Attend(*entrant, arrival.call);
    } else if (status.ok()) {
      const std::string message =
          fmt::format("'{}' has not entered '{}'; {}", arrival.entrant, name,
                      EntriesInWords(halls_.at(name).tournament(), arrival.user));
      arrival.call.end(Error(absl::StatusCode::kFailedPrecondition, "NOT_ENTERED", message),
                       nullptr);
    } else {
      arrival.call.end(status, nullptr);
    }
    each = arrivals_.erase(each);
  }
  if (!status.ok() || !HasEnded(halls_.at(name).tournament())) return;
  halls_.at(name).Close(absl::OkStatus());
  halls_.erase(name);
}

void Referee::CloseHalls(const absl::Status& status) {
  for (auto& [name, hall] : std::exchange(halls_, {})) hall.Close(status);
  for (auto& [name, arrival] : std::exchange(arrivals_, {})) arrival.call.end(status, nullptr);
}

void Referee::Think(const std::string& owner, const std::string& turn, Contest::Thought thought) {
  thinkers_.Append({.user = owner, .run = [this, owner, turn, thought = std::move(thought)] {
                      Context context(InteractiveLimits(&is_closed_));
                      const absl::StatusOr<std::string> move = thought(context);
                      meter_.Record(owner, {.cpu_seconds = context.CpuSeconds()});
                      Post([this, turn, move] {
                        if (Hall* const hall = is_closed_ ? nullptr : HallOfTurn(turn))
                          hall->TakeThought(turn, move);
                      });
                    }});
}

}  // namespace lyceum::server
