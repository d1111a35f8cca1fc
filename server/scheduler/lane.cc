#include "server/scheduler/lane.h"

#include <algorithm>

#include "services/runtime/retry.h"

namespace lyceum::server {

Lane::Lane(Options options, LaneMetrics metrics) : options_(std::move(options)), metrics_(metrics) {
  metrics_.workers.Set(options_.threads);
  for (uint32_t i = 0; i < options_.threads; ++i) threads_.emplace_back([this] { Serve(); });
}

Lane::~Lane() {
  const std::lock_guard lock(mutex_);
  is_closing_ = true;
  changed_.notify_all();
}

absl::Status Lane::Submit(Task task) {
  constexpr auto kWait = std::chrono::seconds(1);
  const std::lock_guard lock(mutex_);
  if (submitted_ == options_.max_waiting ||
      waiting_bytes_ + task.waiting_bytes > options_.max_waiting_bytes) {
    return RetryLater("QUEUE_FULL", "too many requests are waiting", kWait);
  }
  const User& user = users_[task.user];
  const auto exceeds_share = [&](uint64_t held, uint64_t most) {
    return static_cast<double>(held) > task.share * static_cast<double>(most);
  };
  if (user.submitted > 0 &&
      (exceeds_share(user.submitted + 1, options_.max_waiting) ||
       exceeds_share(user.waiting_bytes + task.waiting_bytes, options_.max_waiting_bytes))) {
    return RetryLater("QUEUE_FULL", "too many of your requests are waiting", kWait);
  }
  Add(std::move(task), true);
  return absl::OkStatus();
}

void Lane::Append(Task task) {
  const std::lock_guard lock(mutex_);
  Add(std::move(task), false);
}

void Lane::Add(Task task, bool was_submitted) {
  submitted_ += was_submitted ? 1 : 0;
  waiting_bytes_ += task.waiting_bytes;
  metrics_.queue_depth.Set(static_cast<double>(++waiting_));
  dues_.insert(task.due);
  first_due_ = *dues_.begin();
  User& user = users_[task.user];
  user.submitted += was_submitted ? 1 : 0;
  user.waiting_bytes += task.waiting_bytes;
  user.queue.push_back({std::move(task), Clock::now(), was_submitted});
  changed_.notify_one();
}

bool Lane::Withdraw(const std::string& user, uint64_t id) {
  const std::lock_guard lock(mutex_);
  User& owner = users_[user];
  const auto found =
      std::ranges::find(owner.queue, id, [](const Waiting& each) { return each.task.id; });
  if (found == owner.queue.end()) return false;
  Remove(owner, found);
  changed_.notify_one();
  return true;
}

bool Lane::HasRoomFor(uint64_t memory_bytes) {
  const std::lock_guard lock(mutex_);
  return waiting_ == 0 && running_ < options_.threads &&
         memory_bytes <= options_.memory_bytes - memory_in_use_;
}

Lane::Waiting Lane::Remove(User& user, const std::deque<Waiting>::iterator& position) {
  Waiting removed = std::move(*position);
  user.queue.erase(position);
  user.submitted -= removed.was_submitted ? 1 : 0;
  user.waiting_bytes -= removed.task.waiting_bytes;
  dues_.erase(dues_.find(removed.task.due));
  first_due_ = *dues_.begin();
  submitted_ -= removed.was_submitted ? 1 : 0;
  waiting_bytes_ -= removed.task.waiting_bytes;
  metrics_.queue_depth.Set(static_cast<double>(--waiting_));
  return removed;
}

Lane::User* Lane::NextUser() {
  User* next = nullptr;
  for (auto& [name, user] : users_) {
    if (user.queue.empty()) continue;
    if (next == nullptr ||
        std::tie(user.running, user.last_turn) < std::tie(next->running, next->last_turn)) {
      next = &user;
    }
  }
  if (next == nullptr) return nullptr;
  return next->queue.front().task.memory_bytes <= options_.memory_bytes - memory_in_use_ ? next
                                                                                         : nullptr;
}

void Lane::Serve() {
  std::unique_lock lock(mutex_);
  while (!is_closing_) {
    User* const user = NextUser();
    if (user == nullptr) {
      changed_.wait(lock);
      continue;
    }
    Waiting next = Remove(*user, user->queue.begin());
    ++user->running;
    user->last_turn = ++turns_;
    memory_in_use_ += next.task.memory_bytes;
    metrics_.wait_seconds.Observe(SecondsSince(next.since));
    metrics_.busy_workers.Set(static_cast<double>(++running_));
    if (waiting_ > 0) changed_.notify_one();
    lock.unlock();
    std::exchange(next.task.run, nullptr)();
    if (options_.after_task) options_.after_task();
    lock.lock();
    metrics_.busy_workers.Set(static_cast<double>(--running_));
    memory_in_use_ -= next.task.memory_bytes;
    --user->running;
  }
}

}  // namespace lyceum::server
