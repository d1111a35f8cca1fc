#include "server/jobs/job_queue.h"

#include <fmt/core.h>

namespace lyceum::server {

absl::StatusOr<std::vector<Owner>> OwnersWithJobs(Sql& sql) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT owner, unfinished_jobs FROM tallies WHERE unfinished_jobs > 0"));
  std::vector<Owner> owners;
  for (const Row& row : rows) owners.push_back({row.text(0), row.number(1)});
  return owners;
}

absl::StatusOr<std::vector<WaitingJob>> WaitingJobs(Sql& sql, const std::string& owner, size_t most,
                                                    uint64_t most_memory_mb) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT id, memory_mb FROM jobs WHERE owner = $1 AND state = 1 AND memory_mb <= $3 "
                "ORDER BY id LIMIT $2",
                {owner, most, most_memory_mb}));
  std::vector<WaitingJob> jobs;
  for (const Row& row : rows) jobs.push_back({row.number(0), row.number(1)});
  return jobs;
}

absl::StatusOr<std::vector<uint64_t>> RunningJobs(Sql& sql) {
  LYCEUM_ASSIGN_OR_RETURN(const Rows rows,
                          sql.Query("SELECT id FROM jobs WHERE state = 2 ORDER BY id"));
  std::vector<uint64_t> ids;
  for (const Row& row : rows) ids.push_back(row.number(0));
  return ids;
}

absl::Status MarkRunning(Transaction& transaction, uint64_t id) {
  transaction.Announce(fmt::format("{}{}", kJobNews, id));
  return transaction.Execute(
      "UPDATE jobs SET state = 2, started_at = $2 WHERE id = $1 AND state = 1",
      {id, UnixMilliseconds()});
}

absl::Status NoteProgress(Transaction& transaction, uint64_t id, const v1::Progress& progress) {
  transaction.Announce(fmt::format("{}{}", kJobNews, id));
  return transaction.Execute("UPDATE jobs SET progress = $2 WHERE id = $1 AND state = 2",
                             {id, Bytes{progress.SerializeAsString()}});
}

absl::StatusOr<bool> IsWanted(Sql& sql, uint64_t id) {
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t found,
      sql.Number("SELECT 1 FROM jobs WHERE id = $1 AND cancel_requested = 0", {id}));
  return found != 0;
}

absl::Status PutBack(Transaction& transaction, uint64_t id, Loss loss, const std::string& cause) {
  constexpr uint64_t kMostDeaths = 2;
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      transaction.Query(
          "UPDATE jobs SET state = 1, progress = NULL, retries = retries + 1, deaths = deaths + $2 "
          "WHERE id = $1 AND state = 2 RETURNING owner, deaths, cancel_requested",
          {id, loss == Loss::kWorker}));
  if (rows.empty()) return absl::OkStatus();
  const std::string& owner = rows.front().text(0);
  if (rows.front().number(2) != 0) return CancelJob(transaction, owner, id).status();
  if (rows.front().number(1) < kMostDeaths) {
    transaction.Announce(fmt::format("{}{}", kQueuedNews, owner));
    transaction.Announce(fmt::format("{}{}", kJobNews, id));
    return absl::OkStatus();
  }
  LYCEUM_ASSIGN_OR_RETURN(v1::Job job, ReadJob(transaction, owner, id));
  job.set_state(v1::JOB_STATE_FAILED);
  *job.mutable_error() = ToJobError(
      Error(absl::StatusCode::kInternal, "WORKER_DIED", fmt::format("twice, {}", cause)));
  return EndJob(transaction, owner, std::move(job));
}

}  // namespace lyceum::server
