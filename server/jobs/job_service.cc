#include "server/jobs/job_service.h"

#include <fmt/core.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "server/store/artifacts.h"
#include "services/core/text.h"
#include "services/runtime/packing.h"
#include "services/runtime/sha256.h"
#include "services/runtime/source.h"

namespace lyceum::server {
namespace {

constexpr size_t kMostClientBytes = 64 << 10;

absl::Status CheckLabel(const std::string& text, std::string_view field, size_t most_bytes) {
  if (text.size() <= most_bytes && Printable(text) == text) return absl::OkStatus();
  return BadInput("INVALID_NAME",
                  fmt::format("a job's {} is up to {} bytes of printable text", field, most_bytes));
}

// Two clients, or two runs of one, may put the entries of a map in different orders.
std::string FingerprintOf(const Message& request) {
  std::string bytes = request.GetTypeName();
  google::protobuf::io::StringOutputStream sink(&bytes);
  google::protobuf::io::CodedOutputStream stream(&sink);
  stream.SetSerializationDeterministic(true);
  request.SerializeToCodedStream(&stream);
  stream.Trim();
  return Sha256(bytes);
}

// A submission that has passed the checks which need no store.
struct Submission {
  NewJob job;
  MessagePtr request;
  absl::Status admission;  // It does not count against a job that was taken before.
};

class Submitter {
 public:
  Submitter(const Dispatcher& dispatcher, Database& database, const Capacity& capacity)
      : dispatcher_(dispatcher), database_(database), capacity_(capacity) {}

  absl::StatusOr<v1::Job> Submit(const Caller& caller, const v1::SubmitJobRequest& given) const {
    LYCEUM_ASSIGN_OR_RETURN(Submission submission, Prepare(caller, given));
    return database_.WriteAndGet(
        [&](Transaction& transaction) { return Store(transaction, caller.name, submission); });
  }

  absl::StatusOr<v1::SubmitJobsResponse> SubmitMany(const Caller& caller,
                                                    const v1::SubmitJobsRequest& request) const {
    constexpr int kMostJobs = 1000;
    if (request.jobs_size() > kMostJobs)
      return BadInput("TOO_MANY_JOBS",
                      fmt::format("submit at most {} jobs in one call", kMostJobs));
    std::vector<absl::StatusOr<Submission>> submissions;
    for (const v1::SubmitJobRequest& given : request.jobs())
      submissions.push_back(Prepare(caller, given));
    return database_.WriteAndGet(
        [&](Transaction& transaction) -> absl::StatusOr<v1::SubmitJobsResponse> {
          v1::SubmitJobsResponse reply;
          for (absl::StatusOr<Submission>& each : submissions) {
            absl::StatusOr<v1::Job> job =
                each.ok() ? Store(transaction, caller.name, *each) : each.status();
            if (job.ok()) {
              *reply.add_entries()->mutable_job() = *std::move(job);
            } else if (IsRefusal(job.status())) {
              *reply.add_entries()->mutable_refusal() = ToJobError(job.status());
            } else {
              return job.status();
            }
          }
          return reply;
        });
  }

  absl::StatusOr<v1::Job> Replay(const Caller& caller, const v1::ReplayJobRequest& request) const {
    LYCEUM_ASSIGN_OR_RETURN(v1::Job old,
                            ReadJob(database_, caller.name, request.id(), {.request = true}));
    const MessagePtr again = Unpack(old.request());
    if (again == nullptr) return Undecodable();
    old.mutable_run()->MergeFrom(request.run());
    SetPart(*again, old.run());
    v1::SubmitJobRequest submission;
    submission.mutable_request()->PackFrom(*again);
    submission.set_request_id(request.request_id());
    submission.set_batch(old.batch());
    submission.set_title(old.title());
    submission.set_client_data(old.client_data());
    return Submit(caller, submission);
  }

 private:
  static absl::Status Undecodable() {
    return BadInput("MALFORMED_REQUEST",
                    "a job needs a request that can be decoded, such as a SolveRequest");
  }

  absl::StatusOr<Submission> Prepare(const Caller& caller,
                                     const v1::SubmitJobRequest& given) const {
    LYCEUM_RETURN_IF_ERROR(CheckLabel(given.request_id(), "request id", 200));
    LYCEUM_RETURN_IF_ERROR(CheckLabel(given.batch(), "batch", 200));
    LYCEUM_RETURN_IF_ERROR(CheckLabel(given.title(), "title", 1000));
    if (given.client_data().size() > kMostClientBytes)
      return BadInput("INVALID_NAME",
                      "a job's client data, such as its command line, is up to 64 KB");
    MessagePtr request = Unpack(given.request());
    if (request == nullptr) return Undecodable();
    NewJob made{.fingerprint = FingerprintOf(*request)};
    const absl::StatusOr<v1::RunOptions> limits = dispatcher_.AdmitJob(caller, *request);
    if (!limits.ok() && given.request_id().empty()) return limits.status();
    *made.job.mutable_run() = limits.value_or(v1::RunOptions());
    made.job.set_request_id(given.request_id());
    made.job.set_batch(given.batch());
    made.job.set_title(given.title());
    made.job.set_client_data(given.client_data());
    return Submission{std::move(made), std::move(request), limits.status()};
  }

  absl::StatusOr<v1::Job> Store(Transaction& transaction, const std::string& owner,
                                Submission& submission) const {
    NewJob& made = submission.job;
    LYCEUM_ASSIGN_OR_RETURN(
        std::optional<v1::Job> earlier,
        FindSubmission(transaction, owner, made.job.request_id(), made.fingerprint));
    if (earlier) return *std::move(earlier);
    LYCEUM_RETURN_IF_ERROR(submission.admission);
    made.job.set_method(UnaryMethodTaking(*submission.request->GetDescriptor()).full_name());
    LYCEUM_RETURN_IF_ERROR(ResolveSources(transaction, owner, *submission.request));
    for (const v1::Source* source : SourcesOf(*submission.request)) {
      v1::Job::Input& input = *made.job.add_inputs();
      input.set_name(Abbreviate(source->name(), 200));
      input.set_sha256(source->has_sha256() ? source->sha256() : Sha256(BytesOf(*source)));
      if (source->has_sha256()) made.blobs.push_back(source->sha256());
    }
    made.job.mutable_request()->PackFrom(*submission.request);
    return InsertJob(transaction, capacity_, owner, std::move(made));
  }

  const Dispatcher& dispatcher_;
  Database& database_;
  const Capacity& capacity_;
};

absl::StatusOr<v1::Job> Delete(Transaction& transaction, const std::string& owner, uint64_t id) {
  LYCEUM_ASSIGN_OR_RETURN(v1::Job job, ReadJob(transaction, owner, id));
  if (!HasEnded(job))
    return Error(absl::StatusCode::kFailedPrecondition, "JOB_NOT_ENDED",
                 fmt::format("job {} has not ended; cancel it first", id));
  LYCEUM_RETURN_IF_ERROR(RemoveJob(transaction, id));
  return job;
}

}  // namespace

void AddJobService(Dispatcher& dispatcher, Database& database, const Capacity& capacity,
                   JobWatchers& watchers) {
  const Submitter submitter(dispatcher, database, capacity);
  dispatcher.AddHandler<v1::SubmitJobRequest>(std::bind_front(&Submitter::Submit, submitter));
  dispatcher.AddHandler<v1::SubmitJobsRequest>(std::bind_front(&Submitter::SubmitMany, submitter));
  dispatcher.AddHandler<v1::ReplayJobRequest>(std::bind_front(&Submitter::Replay, submitter));
  dispatcher.AddHandler<v1::GetJobRequest>([&](const Caller& caller, const auto& request) {
    return ReadJob(database, caller.name, request.id(),
                   {.request = request.include_request(), .result = true, .place = true});
  });
  dispatcher.AddHandler<v1::ListJobsRequest>([&](const Caller& caller, const auto& request) {
    return ListJobs(database, caller.name, request);
  });
  dispatcher.AddHandler<v1::CancelJobRequest>([&](const Caller& caller, const auto& request) {
    return database.WriteAndGet([&](Transaction& transaction) {
      return CancelJob(transaction, caller.name, request.id());
    });
  });
  dispatcher.AddHandler<v1::DeleteJobRequest>([&](const Caller& caller, const auto& request) {
    return database.WriteAndGet(
        [&](Transaction& transaction) { return Delete(transaction, caller.name, request.id()); });
  });
  dispatcher.AddWaitingHandler<v1::WaitJobRequest>(
      [&](const Caller& caller, const auto& request, OpenCall call) {
        watchers.Add(caller.name, request.id(), std::move(call));
      });
}

}  // namespace lyceum::server
