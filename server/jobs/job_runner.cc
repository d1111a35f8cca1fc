#include "server/jobs/job_runner.h"

#include "server/log.h"
#include "services/core/input_limits.h"

namespace lyceum::server {
namespace {

constexpr auto kRecoveryInterval = std::chrono::milliseconds(500);
constexpr auto kPauseAfterFailure = std::chrono::seconds(1);
// Keeps the ids of jobs in the lane apart from those of calls.
constexpr uint64_t kJobMark = uint64_t{1} << 63;

}  // namespace

JobRunner::JobRunner(const JobTools& tools)
    : tools_(tools),
      subscription_(tools.database.Subscribe([this](const std::string& news) { OnNews(news); })),
      thread_([this] { Serve(); }) {}

void JobRunner::StartNoMore() {
  const std::lock_guard lock(mutex_);
  is_closing_ = true;
  changed_.notify_all();
  for (auto& [owner, hand] : hands_) {
    std::erase_if(hand.waiting, [&, &name = owner](uint64_t id) {
      return tools_.workers.lane().Withdraw(name, id | kJobMark);
    });
  }
  std::erase_if(hands_, [](const auto& entry) {
    return entry.second.waiting.empty() && entry.second.started.empty();
  });
}

JobRunner::~JobRunner() {
  StartNoMore();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return hands_.empty(); });
}

void JobRunner::OnNews(const std::string& news) {
  if (!news.starts_with(kQueuedNews)) return;
  const std::lock_guard lock(mutex_);
  owners_to_refill_.insert(news.substr(kQueuedNews.size()));
  changed_.notify_all();
}

void JobRunner::Serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait_until(lock, next_recovery_,
                        [&] { return is_closing_ || !owners_to_refill_.empty(); });
    changed_.wait_until(lock, Clock::time_point(paused_until_), [&] { return is_closing_; });
    if (is_closing_) return;
    std::set<std::string> owners = std::exchange(owners_to_refill_, {});
    const bool recovers = Clock::now() >= next_recovery_;
    if (recovers) next_recovery_ = Clock::now() + kRecoveryInterval;
    lock.unlock();
    absl::Status status = recovers ? Recover(owners) : absl::OkStatus();
    for (const std::string& owner : owners) status.Update(Refill(owner));
    lock.lock();
    if (status.ok()) continue;
    Log(Level::kError, "jobs", {{"error", MessageOf(status)}});
    paused_until_ = Clock::now() + kPauseAfterFailure;
  }
}

// A running job whose lease is free has lost its server. News may be lost too, so this adds the
// owners who have more jobs than are in hand.
absl::Status JobRunner::Recover(std::set<std::string>& owners) {
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<uint64_t> running, RunningJobs(tools_.database));
  for (const uint64_t id : running) {
    LYCEUM_ASSIGN_OR_RETURN(const std::unique_ptr<Lease> lease, tools_.database.TryLease(id));
    if (lease == nullptr) continue;
    lease->Write([id](Transaction& transaction) { return PutBack(transaction, id, Loss::kServer); },
                 [](const absl::Status&) {});
  }
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<Owner> all, OwnersWithJobs(tools_.database));
  const std::lock_guard lock(mutex_);
  for (const Owner& owner : all) {
    const auto hand = hands_.find(owner.name);
    if (hand == hands_.end() ||
        hand->second.waiting.size() + hand->second.started.size() < owner.unfinished_jobs)
      owners.insert(owner.name);
  }
  return absl::OkStatus();
}

absl::Status JobRunner::Refill(const std::string& owner) {
  Lane& lane = tools_.workers.lane();
  // Enough for one owner to keep every worker busy until the next refill.
  const size_t wanted = 2 * lane.options().threads;
  std::unique_lock lock(mutex_);
  const auto found = hands_.find(owner);
  if (found != hands_.end() && found->second.waiting.size() >= wanted) return absl::OkStatus();
  const size_t started = found == hands_.end() ? 0 : found->second.started.size();
  lock.unlock();
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<WaitingJob> jobs,
                          WaitingJobs(tools_.database, owner, wanted + started,
                                      lane.options().memory_bytes / kMebibyte));
  lock.lock();
  for (const auto& [id, memory_mb] : jobs) {
    if (is_closing_) break;
    Hand& hand = hands_[owner];
    if (hand.started.contains(id) || !hand.waiting.insert(id).second) continue;
    lane.Append({.id = id | kJobMark,
                 .user = owner,
                 .memory_bytes = memory_mb * kMebibyte,
                 .run = [this, owner, id = id] { Start(owner, id); }});
  }
  return absl::OkStatus();
}

void JobRunner::Start(const std::string& owner, uint64_t id) {
  std::unique_lock lock(mutex_);
  Hand& hand = hands_[owner];
  hand.started.insert(hand.waiting.extract(id));
  const bool may_run = !is_closing_ && Clock::now() >= paused_until_;
  if (hand.waiting.size() <= tools_.workers.lane().options().threads) {
    owners_to_refill_.insert(owner);
    changed_.notify_all();
  }
  lock.unlock();
  const ChangeDone done = [this, owner, id](const absl::Status& status) {
    OnEnd(owner, id, status);
  };
  // The runner may be gone as soon as `done` has been called.
  may_run ? RunJob(JobTools(tools_), owner, id, done) : done(absl::OkStatus());
}

void JobRunner::OnEnd(const std::string& owner, uint64_t id, const absl::Status& status) {
  if (!status.ok())
    Log(Level::kError, "job", {{"id", std::to_string(id)}, {"error", MessageOf(status)}});
  const std::lock_guard lock(mutex_);
  if (!status.ok()) paused_until_ = Clock::now() + kPauseAfterFailure;
  Hand& hand = hands_[owner];
  hand.started.erase(id);
  if (!hand.waiting.empty() || !hand.started.empty()) return;
  hands_.erase(owner);
  changed_.notify_all();
}

}  // namespace lyceum::server
