#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "server/arena/hall.h"
#include "server/arena/new_tournament.h"
#include "server/auth/meter.h"
#include "server/scheduler/lane.h"

namespace lyceum::server {

// Plays all running tournaments on one thread, which waits for neither a disk nor a search. Its
// functions only hand work to that thread, and are safe for several others.
class Referee {
 public:
  // Built-in players think on `threads` threads, at their tournament's owner's expense.
  Referee(ContestKinds kinds, Database& database, Meter& meter, uint32_t threads, Metrics& metrics);
  ~Referee();

  void Attend(const Caller& caller, const v1::AttendRequest& request, OpenCall call);
  void Move(const Caller& caller, const v1::MoveRequest& request, OpenCall call);
  // Among several servers, the one that users call is the one that should referee.
  void Wake() { clerk_->Wake(); }
  // Ends all calls, and later ones, with an error that tells their clients to call again.
  void Close();

 private:
  struct Arrival {
    std::string user;
    std::string entrant;
    OpenCall call;
    bool has_waited = false;
  };

  void Post(std::function<void()> task);
  void Serve();
  Hall* HallOfTurn(const std::string& turn);
  void OnLoaded(const std::string& name, absl::StatusOr<Clerk::Loaded> loaded);
  absl::Status Admit(const std::string& name, absl::StatusOr<Clerk::Loaded> loaded);
  void CloseHalls(const absl::Status& status);
  void Think(const std::string& owner, const std::string& turn, Contest::Thought thought);

  ContestKinds kinds_;
  Meter& meter_;
  std::atomic<bool> is_closed_ = false;
  std::map<std::string, Hall> halls_;             // For the thread alone, like the next.
  std::multimap<std::string, Arrival> arrivals_;  // Until their tournament has been read.

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::function<void()>> tasks_;
  bool is_ending_ = false;
  Lane thinkers_;
  std::unique_ptr<Clerk> clerk_;
  std::jthread thread_;
};

}  // namespace lyceum::server
