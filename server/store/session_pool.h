#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "server/store/backend.h"

namespace lyceum::server {

// Connections that are kept for their next use. Safe for several threads.
class SessionPool {
 public:
  // It goes back to the pool at its end, unless it is broken. The pool must outlive it.
  using Loan = std::unique_ptr<Session, std::function<void(Session*)>>;

  SessionPool(Backend& backend, size_t most) : backend_(backend), left_(most) {}

  // Lends a session on which `first_use` has succeeded, once one is free. A kept session may have
  // timed out, so `first_use` may be called again with another.
  absl::StatusOr<Loan> Borrow(const std::function<absl::Status(Session&)>& first_use);

 private:
  void GiveBack(std::unique_ptr<Session> session);

  Backend& backend_;
  std::mutex mutex_;
  std::condition_variable returned_;
  size_t left_;  // How many more may be out.
  std::vector<std::unique_ptr<Session>> idle_;
};

}  // namespace lyceum::server
