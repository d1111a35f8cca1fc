#include <mutex>
#include <thread>

#include "clients/cli/batch/job_keeper.h"
#include "clients/cli/jobs.h"
#include "services/core/input_limits.h"

namespace lyceum::cli::batch {
namespace {

// Calls that arrive together share a commit.
constexpr size_t kCallsAtOnce = 16;
constexpr size_t kJobsInCall = 500;
constexpr size_t kBytesInCall = 2 * kMebibyte;
constexpr size_t kMostInlineBytes = kMebibyte / 2;

class PatientConnection final : public Connection {
 public:
  explicit PatientConnection(Connection& server) : server_(server) {}
  absl::Status Call(Message& request, Message& reply, const EventListener& on_event) override {
    return CallPatiently(server_, request, reply, on_event);
  }

 private:
  Connection& server_;
};

class ServerKeeper final : public JobKeeper {
 public:
  explicit ServerKeeper(Connection& server) : server_(server) {}

  absl::StatusOr<std::vector<v1::Job>> List(const std::string& batch, bool with_results) override {
    return ListInState(batch, v1::JOB_STATE_UNSPECIFIED, with_results);
  }

  // A small file that one job needs travels inside it. Any other becomes a blob first.
  absl::Status Submit(std::span<const Order> orders, const Countdown& countdown) override {
    std::map<std::string, size_t> uses;
    for (const Order& order : orders) {
      for (const TaskFile* file : order.task->Files()) ++uses[file->sha256];
    }
    while (!orders.empty()) {
      countdown(orders.size());
      std::map<std::string, const TaskFile*> blobs;
      size_t count = 0;
      for (size_t bytes = 0;
           count < std::min(orders.size(), kJobsInCall) && bytes < kBytesInCall;) {
        const Order& order = orders[count++];
        bytes += 2 * order.labels.ByteSizeLong() + order.configuration->fingerprint.size();
        for (const TaskFile* file : order.task->Files()) {
          if (uploaded_.contains(file->sha256)) continue;
          if (uses[file->sha256] > 1 || file->size > kMostInlineBytes) {
            blobs.emplace(file->sha256, file);
          } else {
            bytes += file->size;
          }
        }
      }
      LYCEUM_RETURN_IF_ERROR(Upload(blobs));
      LYCEUM_RETURN_IF_ERROR(Send(orders.first(count)));
      orders = orders.subspan(count);
    }
    return absl::OkStatus();
  }

  absl::Status Replay(std::span<const uint64_t> ids, const v1::RunOptions& limits) override {
    v1::ReplayJobRequest request;
    *request.mutable_run() = limits;
    return ForEachAtOnce(ids.size(), kCallsAtOnce, [&](size_t i) {
      v1::ReplayJobRequest own = request;
      own.set_request_id(NewRequestId());
      return AboutJob(own, ids[i]);
    });
  }

  absl::Status Cancel(std::span<const uint64_t> ids) override {
    // From the back, or each job would start when the one before it is cancelled.
    return ForEachAtOnce(ids.size(), kCallsAtOnce, [&](size_t i) {
      return AboutJob(v1::CancelJobRequest(), ids[ids.size() - 1 - i]);
    });
  }

  // It asks ever more seldom, and takes no more than a tenth of the time of one server thread.
  absl::Status Await(const std::string& batch, const std::set<uint64_t>& ids, size_t at_most,
                     const Countdown& countdown) override {
    for (const Clock::time_point start = Clock::now();;) {
      const Clock::time_point asked = Clock::now();
      std::set<uint64_t> left;
      for (const v1::JobState state : {v1::JOB_STATE_QUEUED, v1::JOB_STATE_RUNNING}) {
        LYCEUM_ASSIGN_OR_RETURN(const auto jobs, ListInState(batch, state, false));
        for (const v1::Job& job : jobs) {
          if (ids.contains(job.id())) left.insert(job.id());
        }
      }
      countdown(left.size());
      if (left.size() <= at_most) return absl::OkStatus();
      const double pause = std::max(std::clamp(SecondsSince(start) / 20, 0.02, 2.0),
                                    std::min(10 * SecondsSince(asked), 30.0));
      std::this_thread::sleep_for(Seconds(pause));
    }
  }

  absl::StatusOr<size_t> Delete(const std::string& batch) {
    LYCEUM_ASSIGN_OR_RETURN(const std::vector<v1::Job> jobs, List(batch, false));
    if (jobs.empty()) return BadInput("USAGE", fmt::format("you have no batch '{}'", batch));
    for (const v1::Job& job : jobs) {
      if (job.state() == v1::JOB_STATE_QUEUED || job.state() == v1::JOB_STATE_RUNNING)
        return BadInput("USAGE", "the batch has unfinished jobs; wait for them, or cancel it");
    }
    LYCEUM_RETURN_IF_ERROR(ForEachAtOnce(jobs.size(), kCallsAtOnce, [&](size_t i) {
      return AboutJob(v1::DeleteJobRequest(), jobs[i].id());
    }));
    return jobs.size();
  }

 private:
  absl::Status AboutJob(auto request, uint64_t id) {
    request.set_id(id);
    v1::Job job;
    return server_.Call(request, job, nullptr);
  }

  absl::StatusOr<std::vector<v1::Job>> ListInState(const std::string& batch, v1::JobState state,
                                                   bool with_results) {
    v1::ListJobsRequest request;
    request.set_page_size(1000);
    request.set_batch(batch);
    request.set_state(state);
    request.set_include_results(with_results);
    std::vector<v1::Job> jobs;
    do {
      v1::ListJobsResponse page;
      LYCEUM_RETURN_IF_ERROR(server_.Call(request, page, nullptr));
      std::ranges::move(*page.mutable_jobs(), std::back_inserter(jobs));
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    return jobs;
  }

  absl::Status Upload(const std::map<std::string, const TaskFile*>& blobs) {
    const std::vector<std::pair<std::string, const TaskFile*>> files(blobs.begin(), blobs.end());
    size_t largest = 1;
    for (const auto& [sha256, file] : files) largest = std::max(largest, file->size);
    std::mutex mutex;
    return ForEachAtOnce(
        files.size(), std::min(kCallsAtOnce, kMaxSourceBytes / largest), [&](size_t i) {
          const TaskFile& file = *files[i].second;
          LYCEUM_ASSIGN_OR_RETURN(const std::string bytes, ReadUnchanged(file.path, file.sha256));
          LYCEUM_RETURN_IF_ERROR(server_.Upload(bytes).status());
          const std::lock_guard lock(mutex);
          uploaded_.insert(file.sha256);
          return absl::OkStatus();
        });
  }

  // A task with trouble has no files. Its job fails, and so later reports know of it.
  absl::StatusOr<v1::SolveRequest> RequestFor(const Order& order) const {
    v1::SolveRequest request = order.configuration->request;
    for (const TaskFile* file : order.task->Files()) {
      v1::Source& source = AddSource(request, *file);
      if (uploaded_.contains(file->sha256)) {
        source.set_sha256(file->sha256);
      } else {
        LYCEUM_ASSIGN_OR_RETURN(*source.mutable_data(), ReadUnchanged(file->path, file->sha256));
      }
    }
    return request;
  }

  absl::Status Send(std::span<const Order> orders) {
    v1::SubmitJobsRequest call;
    for (const Order& order : orders) {
      LYCEUM_ASSIGN_OR_RETURN(const v1::SolveRequest request, RequestFor(order));
      (*call.add_jobs() = order.labels).mutable_request()->PackFrom(request);
    }
    v1::SubmitJobsResponse reply;
    LYCEUM_RETURN_IF_ERROR(server_.Call(call, reply, nullptr));
    for (const v1::SubmitJobsResponse::Entry& entry : reply.entries()) {
      // A reused id means that another run of this command was faster.
      if (entry.has_refusal() && entry.refusal().reason() != "REQUEST_ID_REUSED")
        return FromJobError(entry.refusal());
    }
    return absl::OkStatus();
  }

  PatientConnection server_;
  std::set<std::string> uploaded_;
};

}  // namespace

absl::StatusOr<size_t> DeleteFromServer(Connection& server, const std::string& batch) {
  return ServerKeeper(server).Delete(batch);
}

std::unique_ptr<JobKeeper> KeepOnServer(Connection& server) {
  return std::make_unique<ServerKeeper>(server);
}

}  // namespace lyceum::cli::batch
