#include <fmt/core.h>

#include <mutex>

#include "clients/cli/batch/job_keeper.h"
#include "clients/cli/batch/journal.h"
#include "clients/cli/local_connection.h"
#include "services/core/input_limits.h"
#include "services/core/machine.h"

namespace lyceum::cli::batch {
namespace {

uint64_t MachineMegabytes() { return MachineMemoryBytes() / kMebibyte; }

absl::Status CheckMemory(const v1::RunOptions& limits) {
  if (limits.memory_limit_mb() <= MachineMegabytes()) return absl::OkStatus();
  return BadInput("INVALID_LIMIT", fmt::format("this machine has only {} MB", MachineMegabytes()));
}

// In the journal, a source's data is the file's path, and the job's inputs have the hashes.
absl::Status Solve(Connection& workers, const v1::Job& job, v1::SolveResponse& reply) {
  v1::SolveRequest request;
  job.request().UnpackTo(&request);
  for (int i = 0; i < job.inputs_size(); ++i) {
    v1::Source* const source = i == 0 ? request.mutable_domain() : request.mutable_problem();
    LYCEUM_ASSIGN_OR_RETURN(std::string bytes,
                            ReadUnchanged(source->data(), job.inputs(i).sha256()));
    source->set_data(std::move(bytes));
  }
  *request.mutable_run() = job.run();
  absl::Status status = workers.Call(request, reply, nullptr);
  // As on a server, a lost worker gets a second try. Ctrl-C thus ends us before it fails a job.
  if (ReasonOf(status) == "WORKER_DIED" || reply.outcome() == v1::OUTCOME_CANCELLED)
    return workers.Call(request, reply, nullptr);
  return status;
}

// An error is no fault of the task's, and leaves the job waiting.
absl::Status Run(Connection& workers, v1::Job& job) {
  v1::SolveResponse reply;
  absl::Status status = Solve(workers, job, reply);
  if (ReasonOf(status) == "SYSTEM_ERROR" || ReasonOf(status) == "INVALID_LIMIT") return status;
  job.set_state(status.ok() ? v1::JOB_STATE_DONE : v1::JOB_STATE_FAILED);
  if (status.ok()) {
    job.set_outcome(reply.outcome());
    *job.mutable_usage() = reply.usage();
    job.mutable_result()->PackFrom(reply);
  } else {
    job.mutable_error()->set_code(status.raw_code());
    job.mutable_error()->set_reason(ReasonOf(status));
    job.mutable_error()->set_message(MessageOf(status));
  }
  return absl::OkStatus();
}

class LocalKeeper final : public JobKeeper {
 public:
  LocalKeeper(Journal journal, uint32_t workers)
      : journal_(std::move(journal)), workers_(workers) {}

  absl::StatusOr<std::vector<v1::Job>> List(const std::string& batch, bool with_results) override {
    std::vector<v1::Job> jobs;
    for (const auto& [id, job] : journal_.jobs()) {
      if (!batch.empty() && job.batch() != batch) continue;
      jobs.emplace_back(job).clear_request();
      if (!with_results) jobs.back().clear_result();
    }
    return jobs;
  }

  absl::Status Submit(std::span<const Order> orders, const Countdown& /*countdown*/) override {
    for (const Order& order : orders) {
      v1::SolveRequest request = order.configuration->request;
      v1::Job job;
      job.set_batch(order.labels.batch());
      job.set_title(order.labels.title());
      job.set_client_data(order.labels.client_data());
      *job.mutable_run() = request.run();
      for (const TaskFile* file : order.task->Files()) {
        AddSource(request, *file).set_data(file->path);
        v1::Job::Input& input = *job.add_inputs();
        input.set_name(file->name);
        input.set_sha256(file->sha256);
      }
      job.mutable_request()->PackFrom(request);
      LYCEUM_RETURN_IF_ERROR(Enqueue(std::move(job)));
    }
    return absl::OkStatus();
  }

  absl::Status Replay(std::span<const uint64_t> ids, const v1::RunOptions& limits) override {
    for (const uint64_t id : ids) {
      v1::Job job = journal_.jobs().at(id);
      job.clear_id();
      job.clear_outcome();
      job.clear_error();
      job.clear_usage();
      job.clear_result();
      job.mutable_run()->MergeFrom(limits);
      LYCEUM_RETURN_IF_ERROR(Enqueue(std::move(job)));
    }
    return absl::OkStatus();
  }

  absl::Status Cancel(std::span<const uint64_t> ids) override {
    for (const uint64_t id : ids) {
      LYCEUM_RETURN_IF_ERROR(journal_.Claim());
      v1::Job job = journal_.jobs().at(id);
      job.set_state(v1::JOB_STATE_DONE);
      job.set_outcome(v1::OUTCOME_CANCELLED);
      LYCEUM_RETURN_IF_ERROR(journal_.Put(std::move(job)));
    }
    return absl::OkStatus();
  }

  absl::Status Await(const std::string& /*batch*/, const std::set<uint64_t>& ids,
                     size_t /*at_most*/, const Countdown& countdown) override {
    LYCEUM_RETURN_IF_ERROR(journal_.Claim());
    std::vector<v1::Job> jobs;
    jobs.reserve(ids.size());
    for (const uint64_t id : ids) jobs.push_back(journal_.jobs().at(id));
    const size_t workers = ShareMachine(jobs);
    LYCEUM_ASSIGN_OR_RETURN(const auto connection, ConnectLocallyForManyCalls());
    std::mutex mutex;
    size_t left = jobs.size();
    countdown(left);
    return ForEachAtOnce(jobs.size(), workers, [&](size_t i) {
      LYCEUM_RETURN_IF_ERROR(Run(*connection, jobs[i]));
      const std::lock_guard lock(mutex);
      countdown(--left);
      return journal_.Put(std::move(jobs[i]));
    });
  }

 private:
  absl::Status Enqueue(v1::Job job) {
    LYCEUM_RETURN_IF_ERROR(CheckMemory(job.run()));
    LYCEUM_RETURN_IF_ERROR(journal_.Claim());
    job.set_state(v1::JOB_STATE_QUEUED);
    return journal_.Put(std::move(job));
  }

  // Gives each job a memory limit, and returns how many may run at once.
  size_t ShareMachine(std::vector<v1::Job>& jobs) const {
    const uint64_t budget = MachineMegabytes() * 3 / 4;
    uint32_t threads = 1;
    for (const v1::Job& job : jobs) threads = std::max(threads, job.run().threads());
    const uint64_t wanted = workers_ > 0 ? workers_ : std::max(MachineCores() / threads, 1U);
    constexpr uint64_t kLeastShare = 128;
    uint64_t largest = 1;
    for (v1::Job& job : jobs) {
      if (job.run().memory_limit_mb() == 0)
        job.mutable_run()->set_memory_limit_mb(std::max(budget / wanted, kLeastShare));
      largest = std::max(largest, job.run().memory_limit_mb());
    }
    return std::clamp<uint64_t>(budget / largest, 1, wanted);
  }

  Journal journal_;
  uint32_t workers_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<JobKeeper>> KeepLocally(const fs::path& folder, uint32_t workers) {
  Journal journal(folder / "journal");
  LYCEUM_RETURN_IF_ERROR(journal.Load());
  return std::make_unique<LocalKeeper>(std::move(journal), workers);
}

}  // namespace lyceum::cli::batch
