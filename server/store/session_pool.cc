#include "server/store/session_pool.h"

namespace lyceum::server {

absl::StatusOr<SessionPool::Loan> SessionPool::Borrow(
    const std::function<absl::Status(Session&)>& first_use) {
  while (true) {
    std::unique_lock lock(mutex_);
    returned_.wait(lock, [&] { return left_ > 0; });
    --left_;
    const bool is_new = idle_.empty();
    absl::StatusOr<std::unique_ptr<Session>> session;
    if (!is_new) {
      session = std::move(idle_.back());
      idle_.pop_back();
    }
    lock.unlock();
    if (is_new) session = backend_.Connect();
    if (!session.ok()) {
      GiveBack(nullptr);
      return session.status();
    }
    Loan loan(session->release(),
              [this](Session* lent) { GiveBack(std::unique_ptr<Session>(lent)); });
    absl::Status status = first_use(*loan);
    if (status.ok()) return loan;
    if (is_new || !loan->is_broken()) return status;
  }
}

void SessionPool::GiveBack(std::unique_ptr<Session> session) {
  const std::lock_guard lock(mutex_);
  ++left_;
  if (session != nullptr && !session->is_broken()) idle_.push_back(std::move(session));
  returned_.notify_one();
}

}  // namespace lyceum::server
