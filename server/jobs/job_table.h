// Jobs in the store: what their owners do with them. job_queue.h has what workers do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/store/tallies.h"
#include "services/runtime/job_error.h"

namespace lyceum::server {

// What changes announce: that an owner has jobs waiting, and that a job has changed.
inline constexpr std::string_view kQueuedNews = "queued ";
inline constexpr std::string_view kJobNews = "job ";

inline bool HasEnded(const v1::Job& job) { return job.state() >= v1::JOB_STATE_DONE; }

struct NewJob {
  v1::Job job;              // With its request, and the fields that a submission decides.
  std::string fingerprint;  // Tells whether two submissions are the same.
  std::vector<std::string> blobs;
};

// The job that this submission has made before, if there is one.
absl::StatusOr<std::optional<v1::Job>> FindSubmission(Sql& sql, const std::string& owner,
                                                      const std::string& request_id,
                                                      const std::string& fingerprint);
// A refusal comes before anything is written.
absl::StatusOr<v1::Job> InsertJob(Transaction& transaction, const Capacity& capacity,
                                  const std::string& owner, NewJob job);

struct JobParts {
  bool request = false;
  bool result = false;
  bool place = false;
};

// Another's job is not found.
absl::StatusOr<v1::Job> ReadJob(Sql& sql, const std::string& owner, uint64_t id,
                                JobParts parts = {});
absl::StatusOr<v1::ListJobsResponse> ListJobs(Sql& sql, const std::string& owner,
                                              const v1::ListJobsRequest& request);

// `ended` is the job as `ReadJob` gave it, with its new state and what goes with that. Nothing
// happens if it has ended already.
absl::Status EndJob(Transaction& transaction, const std::string& owner, v1::Job ended);
absl::StatusOr<v1::Job> CancelJob(Transaction& transaction, const std::string& owner, uint64_t id);
// In any state. A worker that has it stops when it finds it gone.
absl::Status RemoveJob(Transaction& transaction, uint64_t id);

// Keeps a blob for as long as the job is kept.
absl::Status PinBlob(Transaction& transaction, const std::string& owner, uint64_t id,
                     const std::string& sha256);

}  // namespace lyceum::server
