// Counts what each user spends. It counts in memory, and `Flush` adds that to the store, so a crash
// forgives the last few seconds. Safe for several threads.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

#include "server/store/database.h"

namespace lyceum::server {

struct Use {
  int64_t calls = 0;
  int64_t jobs = 0;
  double cpu_seconds = 0;
};

class Meter {
 public:
  explicit Meter(Database& database) : database_(database) {}

  void Record(const std::string& user, const Use& use);
  // Since 00:00 UTC; on other servers, as of the last `Flush`.
  double CpuSecondsToday(const std::string& user) const;
  static std::chrono::milliseconds TimeLeftToday();

  // Also reads what the other servers have counted.
  absl::Status Flush();

 private:
  using DayAndUser = std::pair<int64_t, std::string>;
  using Uses = std::map<DayAndUser, Use>;

  absl::Status Store(const Uses& uses);

  Database& database_;
  std::mutex flushing_;
  mutable std::mutex mutex_;
  Uses unstored_;
  std::map<DayAndUser, double> cpu_seconds_;  // Stored or not.
};

}  // namespace lyceum::server
