// Backups travel in parts, through a file without a name in the data directory.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "server/dispatcher.h"

namespace lyceum::server {

// One backup at a time is on its way, in either direction. Safe for several threads.
class Backups {
 public:
  Backups(Database& database, Accounts& accounts, std::filesystem::path folder);
  ~Backups();

  absl::StatusOr<v1::Backup> Create();
  absl::StatusOr<v1::ReadBackupResponse> Read(const v1::ReadBackupRequest& request);
  absl::StatusOr<v1::Backup> Restore(const v1::RestoreBackupRequest& request);
  // Frees the disk of one that its client has left. It does not wait.
  void DropIdle();

 private:
  struct Transfer;

  absl::Status Begin(uint64_t expected_bytes);
  absl::Status Resume(const std::string& id);

  Database& database_;
  Accounts& accounts_;
  std::filesystem::path folder_;
  std::mutex mutex_;
  std::unique_ptr<Transfer> transfer_;
};

void AddBackupService(Dispatcher& dispatcher, Backups& backups);

}  // namespace lyceum::server
