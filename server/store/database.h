// The store, on either backend. Safe for several threads.
#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "server/store/session_pool.h"

namespace lyceum::server {

// Gets the result of a change, on any thread. It must not wait for the database.
using ChangeDone = std::function<void(const absl::Status&)>;

// The sole right to a key among all servers, for one thread. It ends with this object, with the
// process, or on a shared store when no statement has been run on it for a while. From then on its
// statements and changes fail, which fences off a holder that has been replaced.
class Lease : public Sql {
 public:
  // It may return before the change is done. Changes keep their order, and the lease lasts for
  // them.
  virtual void Write(Change change, ChangeDone done) = 0;
};

// Its own statements only read, and see what has been committed.
class Database final : public Sql {
 public:
  // Creates or upgrades the schema. Refuses one that a newer Lyceum wrote.
  static absl::StatusOr<std::unique_ptr<Database>> Open(std::unique_ptr<Backend> backend);

  explicit Database(std::unique_ptr<Backend> backend);
  // Finishes the changes that are waiting.
  ~Database() override;

  absl::StatusOr<Rows> Run(const char* statement, Parameters parameters) override;

  // If it succeeds, the change is on disk. Changes that wait together share one commit.
  absl::Status Write(Change change);
  // The same for a function of a `Transaction` that returns a StatusOr.
  template <typename Function>
  auto WriteAndGet(Function function) {
    std::invoke_result_t<Function, Transaction&> result;
    const absl::Status status = Write([&](Transaction& transaction) {
      result = function(transaction);
      return result.status();
    });
    if (!status.ok()) result = status;
    return result;
  }
  void WriteLater(Change change, ChangeDone done);

  // Null if another holds it. It must end before the database does.
  absl::StatusOr<std::unique_ptr<Lease>> TryLease(uint64_t key);

  // `listener` gets what is announced, maybe twice, and empty news if some may have been missed. It
  // must not wait for the database. It is called until the result is destroyed.
  using Listener = std::function<void(const std::string& news)>;
  [[nodiscard]] std::shared_ptr<void> Subscribe(Listener listener);

  Backend& backend() { return *backend_; }

 private:
  class LocalLease;
  class SharedLease;
  struct Pending {
    Change change;
    ChangeDone done;
  };

  // The session's transaction has begun.
  void CommitTogether(Session& session, const std::vector<Pending>& changes);
  void WriteWhatWaits();
  void ListenToOtherServers(const std::stop_token& stop);
  void Deliver(const std::string& news);

  std::unique_ptr<Backend> backend_;
  SessionPool readers_;
  SessionPool writers_;  // Also those of leases.
  std::mutex listeners_mutex_;
  std::list<Listener> listeners_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Pending> waiting_;
  std::set<uint64_t> local_leases_;
  bool is_closing_ = false;
  std::jthread writer_;
  std::jthread listener_;
};

}  // namespace lyceum::server
