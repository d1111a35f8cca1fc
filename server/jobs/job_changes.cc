#include <fmt/core.h>

#include "server/jobs/job_table.h"

namespace lyceum::server {
namespace {

// What the rows of a job and their indexes take beside its messages.
constexpr int64_t kBytesOfRows = 300;

absl::Status Count(Transaction& transaction, const std::string& owner, Tally change) {
  LYCEUM_RETURN_IF_ERROR(
      AddToTally(transaction, kWholeStore, {.stored_bytes = change.stored_bytes}));
  return AddToTally(transaction, owner, change);
}

// Without what has a column or a table of its own.
std::string RecordOf(v1::Job job) {
  job.clear_progress();
  job.clear_create_time();
  job.clear_start_time();
  return job.SerializeAsString();
}

}  // namespace

absl::Status PinBlob(Transaction& transaction, const std::string& owner, uint64_t id,
                     const std::string& sha256) {
  return transaction.Execute("INSERT INTO job_blobs VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                             {id, owner, sha256});
}

absl::StatusOr<v1::Job> InsertJob(Transaction& transaction, const Capacity& capacity,
                                  const std::string& owner, NewJob job) {
  const std::string request = job.job.request().SerializeAsString();
  job.job.clear_request();
  const std::string record = RecordOf(job.job);
  const Tally more{.unfinished_jobs = 1,
                   .stored_bytes = kBytesOfRows + std::ssize(request) + std::ssize(record)};
  LYCEUM_RETURN_IF_ERROR(capacity.Admit(transaction, owner, more));
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t id,
      transaction.Number(
          "INSERT INTO jobs (owner, request_id, fingerprint, batch, state, memory_mb, "
          "stored_bytes, created_at, record) "
          "VALUES ($1, $2, $3, $4, 1, $5, $6, $7, $8) RETURNING id",
          {owner, job.job.request_id(), job.fingerprint, job.job.batch(),
           job.job.run().memory_limit_mb(), more.stored_bytes, UnixMilliseconds(), Bytes{record}}));
  LYCEUM_RETURN_IF_ERROR(
      transaction.Execute("INSERT INTO job_requests VALUES ($1, $2)", {id, Bytes{request}}));
  for (const std::string& sha256 : job.blobs)
    LYCEUM_RETURN_IF_ERROR(PinBlob(transaction, owner, id, sha256));
  LYCEUM_RETURN_IF_ERROR(Count(transaction, owner, more));
  transaction.Announce(fmt::format("{}{}", kQueuedNews, owner));
  return ReadJob(transaction, owner, id);
}

absl::Status EndJob(Transaction& transaction, const std::string& owner, v1::Job ended) {
  const uint64_t id = ended.id();
  const std::string result = ended.has_result() ? ended.result().SerializeAsString() : "";
  const int64_t bytes = std::ssize(result) + static_cast<int64_t>(ended.error().ByteSizeLong());
  ended.clear_result();
  ended.clear_request();
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t changed,
      transaction.Number("UPDATE jobs SET state = $2, ended_at = $3, record = $4, progress = NULL, "
                         "stored_bytes = stored_bytes + $5 "
                         "WHERE id = $1 AND state < 3 RETURNING 1",
                         {id, ended.state(), UnixMilliseconds(), Bytes{RecordOf(ended)}, bytes}));
  if (changed == 0) return absl::OkStatus();
  if (!result.empty())
    LYCEUM_RETURN_IF_ERROR(
        transaction.Execute("INSERT INTO job_results VALUES ($1, $2)", {id, Bytes{result}}));
  transaction.Announce(fmt::format("{}{}", kJobNews, id));
  return Count(transaction, owner, {.unfinished_jobs = -1, .stored_bytes = bytes});
}

absl::StatusOr<v1::Job> CancelJob(Transaction& transaction, const std::string& owner, uint64_t id) {
  LYCEUM_ASSIGN_OR_RETURN(v1::Job job, ReadJob(transaction, owner, id));
  if (HasEnded(job)) return job;
  LYCEUM_RETURN_IF_ERROR(
      transaction.Execute("UPDATE jobs SET cancel_requested = 1 WHERE id = $1", {id}));
  transaction.Announce(fmt::format("{}{}", kJobNews, id));
  if (job.state() == v1::JOB_STATE_QUEUED) {
    job.set_state(v1::JOB_STATE_DONE);
    job.set_outcome(v1::OUTCOME_CANCELLED);
    LYCEUM_RETURN_IF_ERROR(EndJob(transaction, owner, std::move(job)));
  }
  return ReadJob(transaction, owner, id);
}

absl::Status RemoveJob(Transaction& transaction, uint64_t id) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows removed,
      transaction.Query("DELETE FROM jobs WHERE id = $1 RETURNING owner, state, stored_bytes",
                        {id}));
  if (removed.empty()) return absl::OkStatus();
  const Row& job = removed.front();
  transaction.Announce(fmt::format("{}{}", kJobNews, id));
  return Count(transaction, job.text(0),
               {.unfinished_jobs = job.number(1) < v1::JOB_STATE_DONE ? -1 : 0,
                .stored_bytes = -job.cells[2].number});
}

}  // namespace lyceum::server
