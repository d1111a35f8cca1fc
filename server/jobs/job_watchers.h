#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <thread>

#include "server/jobs/job_table.h"
#include "server/metrics/metrics.h"
#include "server/route.h"
#include "server/store/database.h"

namespace lyceum::server {

// The calls that wait for jobs. One thread serves them all.
class JobWatchers {
 public:
  JobWatchers(Database& database, Metrics& metrics);
  ~JobWatchers() { Close(); }

  // Ends the call when the job has ended.
  void Add(const std::string& owner, uint64_t id, OpenCall call);
  // Ends all calls, and later ones, with an error that tells their clients to call again.
  void Close();

 private:
  struct Watcher {
    std::string owner;
    OpenCall call;
    std::string last_sent;
  };

  void OnNews(const std::string& news);
  void Serve();
  // Whether the call goes on.
  bool Update(uint64_t id, Watcher& watcher);

  Database& database_;
  Metrics& metrics_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::multimap<uint64_t, Watcher> watchers_;  // Only the thread erases.
  std::map<std::string, size_t> counts_;       // By owner.
  std::set<uint64_t> changed_jobs_;
  bool is_closing_ = false;
  std::shared_ptr<void> subscription_;
  std::jthread thread_;
};

}  // namespace lyceum::server
