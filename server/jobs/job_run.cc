#include "server/jobs/job_run.h"

#include "server/log.h"
#include "server/store/artifacts.h"
#include "services/runtime/packing.h"
#include "services/runtime/run_limits.h"

namespace lyceum::server {
namespace {

// Asks whether a running job is still wanted, which also keeps its lease alive.
class Heartbeat {
 public:
  Heartbeat(Lease& lease, uint64_t id) : lease_(lease), id_(id) {}

  bool ShouldStop() {
    constexpr auto kInterval = std::chrono::milliseconds(100);
    if (Clock::now() - last_beat_ >= kInterval && status_.ok()) {
      const absl::StatusOr<bool> wanted = IsWanted(lease_, id_);
      status_ = wanted.status();
      is_wanted_ = wanted.value_or(is_wanted_);
      last_beat_ = Clock::now();
    }
    return !status_.ok() || !is_wanted_;
  }

  void Report(const Message& event) {
    const auto* const progress = dynamic_cast<const v1::Progress*>(&event);
    if (progress == nullptr || SecondsSince(last_report_) < 1) return;
    last_report_ = Clock::now();
    lease_.Write([id = id_, copy = *progress](
                     Transaction& transaction) { return NoteProgress(transaction, id, copy); },
                 [](const absl::Status&) {});
  }

  const absl::Status& status() const { return status_; }
  bool is_wanted() const { return is_wanted_; }

 private:
  Lease& lease_;
  uint64_t id_;
  Clock::time_point last_beat_ = Clock::now();
  Clock::time_point last_report_;
  absl::Status status_;
  bool is_wanted_ = true;
};

void Fail(v1::Job& job, const absl::Status& status) {
  job.set_state(v1::JOB_STATE_FAILED);
  job.clear_outcome();
  *job.mutable_error() = ToJobError(status);
}

void Succeed(v1::Job& job, Message& reply) {
  job.set_state(v1::JOB_STATE_DONE);
  job.set_outcome(OutcomeOf(reply) == v1::OUTCOME_UNSPECIFIED ? v1::OUTCOME_SOLVED
                                                              : OutcomeOf(reply));
  if (const auto* usage = PresentPart<v1::Usage>(reply)) *job.mutable_usage() = *usage;
  // Work that draws its own seed returns it under this name.
  const auto* const seed = reply.GetDescriptor()->FindFieldByName("seed");
  if (seed != nullptr && reply.GetReflection()->HasField(reply, seed))
    job.mutable_run()->set_seed(reply.GetReflection()->GetUInt64(reply, seed));
}

// A model gets its version in the same transaction as the result, and so exactly once.
absl::Status StoreResult(Transaction& transaction, const Blobs& blobs, const std::string& owner,
                         v1::Job job, Message& reply) {
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t is_open,
      transaction.Number("SELECT 1 FROM jobs WHERE id = $1 AND state < 3", {job.id()}));
  if (is_open == 0) return absl::OkStatus();
  if (auto* const artifact = PresentPart<v1::Artifact>(reply);
      artifact != nullptr && !job.has_error()) {
    absl::Status kept = CommitArtifact(transaction, blobs, owner, *artifact);
    if (kept.ok()) {
      LYCEUM_RETURN_IF_ERROR(PinBlob(transaction, owner, job.id(), artifact->sha256()));
    } else if (IsRefusal(kept)) {
      Fail(job, kept);
    } else {
      return kept;
    }
  }
  if (!job.has_error()) job.mutable_result()->PackFrom(reply);
  return EndJob(transaction, owner, std::move(job));
}

void Record(Metrics& metrics, const std::string& owner, const v1::Job& job) {
  const std::string ending = job.has_error() ? "failed" : InWords(job.outcome());
  metrics.RecordJob(job.method(), ending);
  Log(Level::kInfo, "job",
      {{"id", std::to_string(job.id())},
       {"method", job.method()},
       {"user", owner},
       {"outcome", ending},
       {"status", job.error().reason()}});
}

// Much may have changed while the job waited.
absl::Status AdmitRun(const JobTools& tools, const std::string& owner, const Message* request,
                      Sql& sql) {
  if (request == nullptr)
    return BadInput("MALFORMED_REQUEST", "this server cannot decode the job's request");
  LYCEUM_RETURN_IF_ERROR(tools.gate.AdmitWork(owner, UnaryMethodTaking(*request->GetDescriptor())));
  // A result is never refused, so those of a long queue could otherwise fill the store.
  const int64_t most_bytes = tools.accounts.MostHeldBy(owner).stored_bytes;
  if (most_bytes == INT64_MAX) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(const Tally held, TallyOf(sql, owner));
  if (held.stored_bytes <= most_bytes) return absl::OkStatus();
  return Error(absl::StatusCode::kResourceExhausted, "STORAGE_QUOTA",
               "your storage is full; delete jobs or models");
}

// What to write once the worker has ended. An error is the store's, and leaves the job to be found.
absl::StatusOr<Change> Attempt(const JobTools& tools, const std::string& owner, v1::Job job,
                               Lease& lease) {
  const uint64_t id = job.id();
  const MessagePtr request = Unpack(job.request());
  absl::Status admitted = AdmitRun(tools, owner, request.get(), lease);
  if (!IsRefusal(admitted)) return admitted;
  if (!admitted.ok()) {
    Fail(job, admitted);
    Record(tools.metrics, owner, job);
    return [owner, job](Transaction& transaction) { return EndJob(transaction, owner, job); };
  }
  job.clear_request();
  const std::shared_ptr<Message> reply =
      NewMessage(*UnaryMethodTaking(*request->GetDescriptor()).output_type());
  Heartbeat heartbeat(lease, id);
  LYCEUM_RETURN_IF_ERROR(FillInSources(lease, owner, *request));
  const Clock::time_point start = Clock::now();
  absl::Status status =
      tools.workers.Run(*request, *reply,
                        {.limits = job.run(),
                         .wall_seconds = WallClockBackstop(job.run()),
                         .is_cancelled = [&] { return heartbeat.ShouldStop(); },
                         .awaits_answer = true,
                         .on_event = [&](const Message& event) { heartbeat.Report(event); }});
  tools.gate.meter().Record(owner,
                            {.jobs = 1, .cpu_seconds = WorkerCpuSeconds(*reply, job.run(), start)});
  LYCEUM_RETURN_IF_ERROR(heartbeat.status());
  if (ReasonOf(status) == "SYSTEM_ERROR") return status;  // No worker could be started.
  // Work that has a best answer so far calls that solved, whatever stopped it.
  const bool was_interrupted =
      status.ok() && heartbeat.is_wanted() &&
      (OutcomeOf(*reply) == v1::OUTCOME_CANCELLED || tools.workers.has_closed());
  if (was_interrupted || ReasonOf(status) == "WORKER_DIED") {
    const Loss loss = tools.workers.is_closing() ? Loss::kServer : Loss::kWorker;
    const std::string cause =
        status.ok() ? "the worker process was told to stop" : MessageOf(status);
    tools.metrics.RecordRetry();
    return [id, loss, cause](Transaction& transaction) {
      return PutBack(transaction, id, loss, cause);
    };
  }
  job.set_build(tools.workers.build());
  status.ok() ? Succeed(job, *reply) : Fail(job, status);
  Record(tools.metrics, owner, job);
  return [&blobs = tools.blobs, owner, job, reply](Transaction& transaction) {
    return StoreResult(transaction, blobs, owner, job, *reply);
  };
}

}  // namespace

void RunJob(const JobTools& tools, const std::string& owner, uint64_t id, const ChangeDone& done) {
  const absl::StatusOr<std::unique_ptr<Lease>> held = tools.database.TryLease(id);
  if (!held.ok() || *held == nullptr) return done(held.status());
  Lease& lease = **held;
  // Another server may have run it since it was seen waiting.
  absl::StatusOr<v1::Job> job = ReadJob(lease, owner, id, {.request = true});
  if (!job.ok()) return done(absl::IsNotFound(job.status()) ? absl::OkStatus() : job.status());
  if (job->state() != v1::JOB_STATE_QUEUED) return done(absl::OkStatus());
  lease.Write([id](Transaction& transaction) { return MarkRunning(transaction, id); },
              [](const absl::Status&) {});
  absl::StatusOr<Change> ending = Attempt(tools, owner, *std::move(job), lease);
  if (!ending.ok()) return done(ending.status());
  lease.Write(*std::move(ending), done);
}

}  // namespace lyceum::server
