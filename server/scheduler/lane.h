#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "server/metrics/metrics.h"
#include "services/core/context.h"
#include "services/core/errors.h"

namespace lyceum::server {

// A bounded queue in front of a fixed number of threads. The next task is the oldest of the user
// who has the fewest running and, among those, was served longest ago. It waits until its memory
// is free, and none overtakes it meanwhile, so large tasks do not starve.
class Lane {
 public:
  struct Options {
    uint32_t threads = 1;
    size_t max_waiting = 1;
    uint64_t max_waiting_bytes = UINT64_MAX;
    uint64_t memory_bytes = UINT64_MAX;
    std::function<void()> after_task;  // On the task's thread, if it is set.
  };

  struct Task {
    uint64_t id = 0;  // For `Withdraw`.
    std::string user;
    uint64_t waiting_bytes = 0;  // What it holds while it waits.
    uint64_t memory_bytes = 0;   // What it may use while it runs; at most the lane's.
    std::function<void()> run;
    Clock::time_point due = Clock::time_point::max();  // When it needs to have started.
    double share = 1;  // How much of the queue its user may fill. One task always fits.
  };

  Lane(Options options, LaneMetrics metrics);
  // Waits for running tasks, and drops the others.
  ~Lane();

  absl::Status Submit(Task task);
  // For a task whose caller bounds their number. It takes no other's place in the queue.
  void Append(Task task);
  // True if the task was waiting; it will then never run.
  bool Withdraw(const std::string& user, uint64_t id);

  const Options& options() const { return options_; }
  // Whether such a task would start at once.
  bool HasRoomFor(uint64_t memory_bytes);
  // The earliest time at which a waiting task is due. Running tasks should end by then.
  const std::atomic<Clock::time_point>& first_due() const { return first_due_; }

 private:
  struct Waiting {
    Task task;
    Clock::time_point since;
    bool was_submitted;
  };
  struct User {
    std::deque<Waiting> queue;
    size_t submitted = 0;  // Of those that wait.
    uint64_t waiting_bytes = 0;
    size_t running = 0;
    uint64_t last_turn = 0;
  };

  void Add(Task task, bool was_submitted);
  void Serve();
  User* NextUser();
  Waiting Remove(User& user, const std::deque<Waiting>::iterator& position);

  Options options_;
  LaneMetrics metrics_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::string, User> users_;
  std::multiset<Clock::time_point> dues_ = {Clock::time_point::max()};
  std::atomic<Clock::time_point> first_due_ = Clock::time_point::max();
  size_t running_ = 0;
  size_t waiting_ = 0;
  size_t submitted_ = 0;  // Of those that wait.
  uint64_t waiting_bytes_ = 0;
  uint64_t memory_in_use_ = 0;
  uint64_t turns_ = 0;
  bool is_closing_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace lyceum::server
