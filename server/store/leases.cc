#include "server/store/database.h"

namespace lyceum::server {

// One process owns the store, so the lease is in its memory, and its changes need not be waited
// for.
class Database::LocalLease final : public Lease {
 public:
  LocalLease(Database& database, uint64_t key)
      : database_(database), hold_(nullptr, [&database, key](void*) {
          const std::lock_guard lock(database.mutex_);
          database.local_leases_.erase(key);
        }) {}

  absl::StatusOr<Rows> Run(const char* statement, Parameters parameters) override {
    return database_.Run(statement, parameters);
  }
  void Write(Change change, ChangeDone done) override {
    database_.WriteLater(std::move(change), [hold = hold_, done = std::move(done)](
                                                const absl::Status& status) { done(status); });
  }

 private:
  Database& database_;
  std::shared_ptr<void> hold_;
};

// A lock of a session, on which all its statements run.
class Database::SharedLease final : public Lease {
 public:
  SharedLease(Database& database, SessionPool::Loan session, uint64_t key)
      : database_(database), session_(std::move(session)), key_(key) {}
  // A session that may still have the lock is closed, and not kept.
  ~SharedLease() override {
    if (!static_cast<SharedSession&>(*session_).Unlock(key_).ok()) delete session_.release();
  }

  absl::StatusOr<Rows> Run(const char* statement, Parameters parameters) override {
    return session_->Run(statement, parameters);
  }
  void Write(Change change, ChangeDone done) override {
    const absl::Status begun = session_->BeginWriting();
    if (!begun.ok()) return done(begun);
    database_.CommitTogether(*session_, {{std::move(change), std::move(done)}});
  }

 private:
  Database& database_;
  SessionPool::Loan session_;
  uint64_t key_;
};

absl::StatusOr<std::unique_ptr<Lease>> Database::TryLease(uint64_t key) {
  if (!backend_->is_shared()) {
    const std::lock_guard lock(mutex_);
    if (!local_leases_.insert(key).second) return nullptr;
    return std::make_unique<LocalLease>(*this, key);
  }
  bool is_ours = false;
  const auto try_lock = [&](Session& session) -> absl::Status {
    LYCEUM_ASSIGN_OR_RETURN(is_ours, static_cast<SharedSession&>(session).TryLock(key));
    return absl::OkStatus();
  };
  LYCEUM_ASSIGN_OR_RETURN(SessionPool::Loan session, writers_.Borrow(try_lock));
  if (!is_ours) return nullptr;
  return std::make_unique<SharedLease>(*this, std::move(session), key);
}

}  // namespace lyceum::server
