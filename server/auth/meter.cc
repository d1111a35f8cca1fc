#include "server/auth/meter.h"

#include <cmath>

namespace lyceum::server {
namespace {

constexpr int64_t kDayMilliseconds = 86'400'000;

int64_t Today() { return UnixMilliseconds() / kDayMilliseconds; }

void Add(Use& sum, const Use& more) {
  sum.calls += more.calls;
  sum.jobs += more.jobs;
  sum.cpu_seconds += more.cpu_seconds;
}

}  // namespace

void Meter::Record(const std::string& user, const Use& use) {
  const DayAndUser key(Today(), user);
  const std::lock_guard lock(mutex_);
  Add(unstored_[key], use);
  cpu_seconds_[key] += use.cpu_seconds;
}

double Meter::CpuSecondsToday(const std::string& user) const {
  const DayAndUser key(Today(), user);
  const std::lock_guard lock(mutex_);
  const auto found = cpu_seconds_.find(key);
  return found == cpu_seconds_.end() ? 0 : found->second;
}

std::chrono::milliseconds Meter::TimeLeftToday() {
  return std::chrono::milliseconds(kDayMilliseconds - UnixMilliseconds() % kDayMilliseconds);
}

absl::Status Meter::Store(const Uses& uses) {
  if (uses.empty()) return absl::OkStatus();
  return database_.Write([&](Transaction& transaction) {
    for (const auto& [key, use] : uses) {
      // A user who has been deleted meanwhile leaves no record.
      LYCEUM_RETURN_IF_ERROR(transaction.Execute(
          "INSERT INTO daily_use SELECT $1, name, $3, $4, $5 FROM users WHERE name = $2 "
          "ON CONFLICT (day, owner) DO UPDATE SET calls = daily_use.calls + $3, "
          "jobs = daily_use.jobs + $4, cpu_microseconds = daily_use.cpu_microseconds + $5",
          {key.first, key.second, use.calls, use.jobs, std::llround(use.cpu_seconds * 1e6)}));
    }
    return absl::OkStatus();
  });
}

absl::Status Meter::Flush() {
  const std::lock_guard one_at_a_time(flushing_);
  std::unique_lock lock(mutex_);
  const Uses uses = std::exchange(unstored_, {});
  lock.unlock();
  if (absl::Status stored = Store(uses); !stored.ok()) {
    lock.lock();
    for (const auto& [key, use] : uses) Add(unstored_[key], use);
    return stored;
  }
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      database_.Query("SELECT day, owner, cpu_microseconds FROM daily_use WHERE day >= $1",
                      {Today()}));
  std::map<DayAndUser, double> totals;
  for (const Row& row : rows)
    totals[{row.number(0), row.text(1)}] = static_cast<double>(row.number(2)) / 1e6;
  lock.lock();
  for (const auto& [key, use] : unstored_) totals[key] += use.cpu_seconds;
  cpu_seconds_.swap(totals);
  return absl::OkStatus();
}

}  // namespace lyceum::server
