// Jobs in the store: what workers do with them. A job is changed here only under its lease, whose
// key is its id.
#pragma once

#include <string>
#include <vector>

#include "server/jobs/job_table.h"

namespace lyceum::server {

struct WaitingJob {
  uint64_t id;
  uint64_t memory_mb;
};

struct Owner {
  std::string name;
  uint64_t unfinished_jobs;
};

absl::StatusOr<std::vector<Owner>> OwnersWithJobs(Sql& sql);
// The oldest first.
absl::StatusOr<std::vector<WaitingJob>> WaitingJobs(Sql& sql, const std::string& owner, size_t most,
                                                    uint64_t most_memory_mb);
// Also those whose server was lost.
absl::StatusOr<std::vector<uint64_t>> RunningJobs(Sql& sql);

absl::Status MarkRunning(Transaction& transaction, uint64_t id);
absl::Status NoteProgress(Transaction& transaction, uint64_t id, const v1::Progress& progress);
// False if it has been cancelled or removed.
absl::StatusOr<bool> IsWanted(Sql& sql, uint64_t id);

enum class Loss : uint8_t { kServer, kWorker };
// Queues a running job again; or ends it, if it was cancelled or this is its second worker to die.
absl::Status PutBack(Transaction& transaction, uint64_t id, Loss loss,
                     const std::string& cause = "");

}  // namespace lyceum::server
