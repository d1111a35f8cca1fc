#include <fmt/core.h>
#include <google/protobuf/util/time_util.h>

#include "server/jobs/job_table.h"
#include "services/core/input_limits.h"
#include "services/runtime/paging.h"

#define LYCEUM_SELECT_JOBS                                                                    \
  "SELECT id, state, cancel_requested, retries, created_at, started_at, ended_at, progress, " \
  "record, fingerprint FROM jobs WHERE owner = $1 AND "

namespace lyceum::server {
namespace {

v1::Job ToJob(const Row& row) {
  const auto time = [&](size_t column) {
    return google::protobuf::util::TimeUtil::MillisecondsToTimestamp(row.cells[column].number);
  };
  v1::Job job;
  job.ParseFromString(row.text(8));
  job.set_id(row.number(0));
  job.set_state(static_cast<v1::JobState>(row.number(1)));
  job.set_cancel_requested(row.number(2) != 0);
  job.set_retries(row.number(3));
  *job.mutable_create_time() = time(4);
  if (row.number(5) != 0) *job.mutable_start_time() = time(5);
  if (row.number(6) != 0) *job.mutable_end_time() = time(6);
  if (!row.text(7).empty()) job.mutable_progress()->ParseFromString(row.text(7));
  return job;
}

// Owners take turns, so before an owner's n-th job each other owner has had n - 1 turns.
absl::Status AddPlaces(Sql& sql, const std::string& owner, std::vector<v1::Job*> jobs) {
  constexpr size_t kMostCounted = 10'000;
  std::erase_if(jobs, [](const v1::Job* job) { return job->state() != v1::JOB_STATE_QUEUED; });
  if (jobs.empty()) return absl::OkStatus();
  std::ranges::sort(jobs, {}, &v1::Job::id);
  LYCEUM_ASSIGN_OR_RETURN(const Rows others,
                          sql.Query("SELECT unfinished_jobs - (SELECT count(*) FROM jobs j WHERE "
                                    "j.owner = t.owner AND state = 2) "
                                    "FROM tallies t WHERE unfinished_jobs > 0 AND owner <> $1",
                                    {owner}));
  uint64_t own_ahead = 0;
  uint64_t counted_up_to = 0;
  for (v1::Job* const job : jobs) {
    LYCEUM_ASSIGN_OR_RETURN(
        const uint64_t more,
        sql.Number("SELECT count(*) FROM (SELECT 1 FROM jobs WHERE owner = $1 AND state = 1 AND id "
                   ">= $2 AND id < $3 LIMIT $4) ahead",
                   {owner, std::exchange(counted_up_to, job->id()), job->id(), kMostCounted + 1}));
    own_ahead += more;
    if (own_ahead > kMostCounted) break;
    job->set_place(own_ahead + 1);
    for (const Row& other : others)
      job->set_place(job->place() + std::min(other.number(0), own_ahead));
  }
  return absl::OkStatus();
}

absl::Status AddResult(Sql& sql, v1::Job& job) {
  if (job.state() != v1::JOB_STATE_DONE) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(const Rows rows,
                          sql.Query("SELECT result FROM job_results WHERE job = $1", {job.id()}));
  if (!rows.empty()) job.mutable_result()->ParseFromString(rows.front().text(0));
  return absl::OkStatus();
}

// Each filter has a statement of its own, so that it has an index of its own.
absl::StatusOr<Rows> RowsOfPage(Sql& sql, const std::string& owner,
                                const v1::ListJobsRequest& request, const Page& page) {
  const int64_t newest = page.start == 0 ? INT64_MAX : static_cast<int64_t>(page.start);
  if (!request.batch().empty()) {
    return sql.Query(LYCEUM_SELECT_JOBS
                     "batch = $4 AND $5 IN (0, state) AND id <= $2 ORDER BY id DESC LIMIT $3",
                     {owner, newest, page.size + 1, request.batch(), request.state()});
  }
  if (request.state() != v1::JOB_STATE_UNSPECIFIED) {
    return sql.Query(LYCEUM_SELECT_JOBS "state = $4 AND id <= $2 ORDER BY id DESC LIMIT $3",
                     {owner, newest, page.size + 1, request.state()});
  }
  return sql.Query(LYCEUM_SELECT_JOBS "id <= $2 ORDER BY id DESC LIMIT $3",
                   {owner, newest, page.size + 1});
}

absl::Status NoSuchJob(uint64_t id) {
  return Error(absl::StatusCode::kNotFound, "JOB_NOT_FOUND", fmt::format("you have no job {}", id));
}

}  // namespace

absl::StatusOr<std::optional<v1::Job>> FindSubmission(Sql& sql, const std::string& owner,
                                                      const std::string& request_id,
                                                      const std::string& fingerprint) {
  if (request_id.empty()) return std::nullopt;
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(LYCEUM_SELECT_JOBS "request_id = $2 AND request_id <> ''", {owner, request_id}));
  if (rows.empty()) return std::nullopt;
  if (rows.front().text(9) == fingerprint) return ToJob(rows.front());
  return Error(
      absl::StatusCode::kAlreadyExists, "REQUEST_ID_REUSED",
      fmt::format("job {} has this request id, and another request", rows.front().number(0)));
}

absl::StatusOr<v1::Job> ReadJob(Sql& sql, const std::string& owner, uint64_t id, JobParts parts) {
  LYCEUM_ASSIGN_OR_RETURN(const Rows rows, sql.Query(LYCEUM_SELECT_JOBS "id = $2", {owner, id}));
  if (rows.empty()) return NoSuchJob(id);
  v1::Job job = ToJob(rows.front());
  if (parts.request) {
    LYCEUM_ASSIGN_OR_RETURN(const Rows request,
                            sql.Query("SELECT request FROM job_requests WHERE job = $1", {id}));
    if (request.empty()) return NoSuchJob(id);
    job.mutable_request()->ParseFromString(request.front().text(0));
  }
  if (parts.result) LYCEUM_RETURN_IF_ERROR(AddResult(sql, job));
  if (parts.place) LYCEUM_RETURN_IF_ERROR(AddPlaces(sql, owner, {&job}));
  return job;
}

absl::StatusOr<v1::ListJobsResponse> ListJobs(Sql& sql, const std::string& owner,
                                              const v1::ListJobsRequest& request) {
  constexpr size_t kEnoughBytes = 2 * kMebibyte;
  LYCEUM_ASSIGN_OR_RETURN(const Page page, PageOf(request));
  LYCEUM_ASSIGN_OR_RETURN(const Rows rows, RowsOfPage(sql, owner, request, page));
  v1::ListJobsResponse reply;
  std::vector<v1::Job*> listed;
  size_t bytes = 0;
  for (const Row& row : rows) {
    if (listed.size() == page.size || bytes >= kEnoughBytes) {
      reply.set_next_page_token(std::to_string(row.number(0)));
      break;
    }
    v1::Job& job = *listed.emplace_back(reply.add_jobs()) = ToJob(row);
    if (request.include_results()) LYCEUM_RETURN_IF_ERROR(AddResult(sql, job));
    bytes += job.ByteSizeLong();
  }
  LYCEUM_RETURN_IF_ERROR(AddPlaces(sql, owner, std::move(listed)));
  return reply;
}

}  // namespace lyceum::server
