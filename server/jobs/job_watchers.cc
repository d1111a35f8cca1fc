#include "server/jobs/job_watchers.h"

#include "absl/strings/numbers.h"
#include "server/shutting_down.h"
#include "services/runtime/retry.h"

namespace lyceum::server {
namespace {

// A job's place changes without news of that job.
constexpr auto kRoundInterval = std::chrono::seconds(1);
constexpr size_t kMostOfOneOwner = 1000;

}  // namespace

JobWatchers::JobWatchers(Database& database, Metrics& metrics)
    : database_(database),
      metrics_(metrics),
      subscription_(database.Subscribe([this](const std::string& news) { OnNews(news); })),
      thread_([this] { Serve(); }) {}

void JobWatchers::Add(const std::string& owner, uint64_t id, OpenCall call) {
  std::unique_lock lock(mutex_);
  if (is_closing_ || counts_[owner] == kMostOfOneOwner) {
    const absl::Status refusal =
        is_closing_
            ? ShuttingDown()
            : RetryLater("QUEUE_FULL", "you are waiting for too many jobs at once", kRoundInterval);
    lock.unlock();
    return call.end(refusal, nullptr);
  }
  ++counts_[owner];
  watchers_.emplace(id, Watcher{owner, std::move(call)});
  changed_jobs_.insert(id);
  changed_.notify_one();
}

void JobWatchers::Close() {
  const std::lock_guard lock(mutex_);
  is_closing_ = true;
  changed_.notify_one();
}

void JobWatchers::OnNews(const std::string& news) {
  uint64_t id = 0;
  if (!news.starts_with(kJobNews) || !absl::SimpleAtoi(news.substr(kJobNews.size()), &id)) return;
  const std::lock_guard lock(mutex_);
  if (!watchers_.contains(id)) return;
  changed_jobs_.insert(id);
  changed_.notify_one();
}

void JobWatchers::Serve() {
  std::unique_lock lock(mutex_);
  for (Clock::time_point next_round; !is_closing_;) {
    changed_.wait_until(lock, next_round, [&] { return is_closing_ || !changed_jobs_.empty(); });
    const std::set<uint64_t> changed = std::exchange(changed_jobs_, {});
    const bool is_round = Clock::now() >= next_round;
    for (auto entry = watchers_.begin(); entry != watchers_.end();) {
      const auto current = entry++;
      if (!is_round && !changed.contains(current->first)) continue;
      lock.unlock();
      const bool goes_on = Update(current->first, current->second);
      lock.lock();
      if (goes_on) continue;
      --counts_[current->second.owner];
      watchers_.erase(current);
    }
    metrics_.SetWatchers(watchers_.size());
    if (is_round) next_round = Clock::now() + kRoundInterval;
  }
  lock.unlock();
  for (auto& [id, watcher] : watchers_) watcher.call.end(ShuttingDown(), nullptr);
}

bool JobWatchers::Update(uint64_t id, Watcher& watcher) {
  const OpenCall& call = watcher.call;
  const absl::Status allowed = call.check();
  const absl::StatusOr<v1::Job> job =
      allowed.ok()
          ? ReadJob(database_, watcher.owner, id, {.result = true, .place = call.send != nullptr})
          : allowed;
  if (!job.ok() || HasEnded(*job)) {
    call.end(job.status(), job.ok() ? &*job : nullptr);
    return false;
  }
  if (call.send == nullptr) return true;
  std::string bytes = job->SerializeAsString();
  if (bytes != watcher.last_sent) call.send(*job);
  watcher.last_sent = std::move(bytes);
  return true;
}

}  // namespace lyceum::server
