// All that differs between SQLite and PostgreSQL.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "server/store/sql.h"

namespace lyceum::server {

// One connection, for one thread at a time. It never reconnects.
class Session : public Sql {
 public:
  virtual absl::Status Script(const std::string& statements) = 0;
  // Begins a transaction, and waits until no other is open.
  virtual absl::Status BeginWriting() = 0;
  // Begins one that reads a single state of the store, and holds up no other.
  virtual absl::Status BeginReading() = 0;
  // For the other servers, if there can be any, when the open transaction is committed.
  virtual absl::Status Broadcast(const std::string& /*news*/) { return absl::OkStatus(); }
  virtual bool is_broken() const { return false; }

  virtual absl::StatusOr<uint64_t> SchemaVersion() = 0;
  virtual absl::Status SetSchemaVersion(uint64_t version) = 0;
};

// A session whose locks the database releases if it is closed or falls silent.
class SharedSession : public Session {
 public:
  virtual absl::StatusOr<bool> TryLock(uint64_t key) = 0;
  virtual absl::Status Unlock(uint64_t key) = 0;
  // What was broadcast since the first call, or within a moment. It keeps the session alive.
  virtual absl::StatusOr<std::vector<std::string>> Listen() = 0;
};

class Backend {
 public:
  struct Types {
    const char* id;  // A primary key that counts up, and never gives a number twice.
    const char* bytes;
  };

  virtual ~Backend() = default;

  virtual Types types() const = 0;
  // Whether other servers may use it too. Each session is then a `SharedSession`.
  virtual bool is_shared() const = 0;
  virtual absl::StatusOr<std::unique_ptr<Session>> Connect() = 0;
  // Of its disk, where that is known.
  virtual uint64_t FreeBytes() const { return UINT64_MAX; }
  // A script that makes a table's ids count on from those that were inserted with their rows.
  virtual std::string CountOnScript(std::string_view /*table*/) const { return ""; }
};

// Only one process may use the file.
std::unique_ptr<Backend> SqliteBackend(std::filesystem::path file);
// `address` is a connection string or URL of libpq. A session ends after `silence_seconds`.
std::unique_ptr<Backend> PostgresBackend(std::string address, double silence_seconds);

}  // namespace lyceum::server
