// Feeds waiting jobs to the heavy lane, where they take turns with calls and with other users. Only
// the next few jobs of each user are in the lane, so its memory does not grow with the queue.
#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <thread>

#include "server/jobs/job_run.h"

namespace lyceum::server {

class JobRunner {
 public:
  explicit JobRunner(const JobTools& tools);
  // Starts no more jobs, and waits until those in hand have been stored or put back.
  ~JobRunner();

  // The first half of that.
  void StartNoMore();

 private:
  // The jobs of one owner that this server has taken from the store.
  struct Hand {
    std::set<uint64_t> waiting;  // In the lane.
    std::set<uint64_t> started;  // Until their end is stored.
  };

  void OnNews(const std::string& news);
  void Serve();
  absl::Status Recover(std::set<std::string>& owners);
  absl::Status Refill(const std::string& owner);
  void Start(const std::string& owner, uint64_t id);
  void OnEnd(const std::string& owner, uint64_t id, const absl::Status& status);

  JobTools tools_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::string, Hand> hands_;
  std::set<std::string> owners_to_refill_;
  Clock::time_point next_recovery_;
  Clock::time_point paused_until_;  // After the store has failed.
  bool is_closing_ = false;
  std::shared_ptr<void> subscription_;
  std::jthread thread_;
};

}  // namespace lyceum::server
