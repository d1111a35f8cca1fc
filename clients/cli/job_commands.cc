#include <fmt/format.h>

#include "absl/strings/ascii.h"
#include "absl/time/time.h"
#include "clients/cli/jobs.h"
#include "services/runtime/packing.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

std::string TimeOf(const google::protobuf::Timestamp& time) {
  return absl::FormatTime("%Y-%m-%d %H:%M:%S", absl::FromUnixSeconds(time.seconds()),
                          absl::LocalTimeZone());
}

// "queued, place 3", "running" or "out of time".
std::string Standing(const v1::Job& job) {
  switch (job.state()) {
    case v1::JOB_STATE_QUEUED:
      return job.place() == 0 ? "queued" : fmt::format("queued, place {}", job.place());
    case v1::JOB_STATE_RUNNING:
      return job.cancel_requested() ? "stopping" : "running";
    case v1::JOB_STATE_DONE:
      return InWords(job.outcome());
    default:
      return "failed";
  }
}

// The algorithm that ran, as the result names it.
std::string ChoicesOf(const v1::Job& job) {
  const MessagePtr result = Unpack(job.result());
  if (result == nullptr) return "";
  std::vector<std::string> choices;
  for (const char* const name : {"planner", "learner", "algorithm", "method"}) {
    const auto* const field = result->GetDescriptor()->FindFieldByName(name);
    if (field != nullptr && !field->is_repeated() && field->type() == field->TYPE_STRING)
      choices.push_back(
          fmt::format("{} {}", name, result->GetReflection()->GetString(*result, field)));
  }
  return fmt::format("{}", fmt::join(choices, ", "));
}

void PrintJob(const v1::Job& job, const Session& session) {
  const auto print = [&](std::string_view name, const std::string& value) {
    if (!value.empty()) session.PrintLine(fmt::format("{:10} {}", name, value));
  };
  const v1::RunOptions& run = job.run();
  print("job", std::to_string(job.id()));
  print("title", job.title());
  print("batch", job.batch());
  print("method", job.method());
  print("state", Standing(job));
  print("error", job.error().message());
  if (job.retries() > 0) print("retries", std::to_string(job.retries()));
  print("submitted", TimeOf(job.create_time()));
  if (job.has_start_time()) print("started", TimeOf(job.start_time()));
  if (job.has_end_time()) print("ended", TimeOf(job.end_time()));
  for (const v1::Job::Input& input : job.inputs())
    print("input", fmt::format("{}  {}", input.sha256(), input.name()));
  print("limits",
        fmt::format(
            "{} s, {} MB, {}{}", run.time_limit_seconds(), run.memory_limit_mb(),
            Counted(run.threads(), "thread"),
            run.work_limit() == 0 ? "" : fmt::format(", {} units of work", run.work_limit())));
  print("chosen", ChoicesOf(job));
  if (run.has_seed()) print("seed", std::to_string(run.seed()));
  print("build", job.build());
  if (job.has_usage())
    print("used", fmt::format("{:.3f} CPU seconds, {:.0f} MB", job.usage().cpu_seconds(),
                              job.usage().peak_memory_mb()));
}

template <typename Request>
absl::StatusOr<Request> RequestForJob(const Arguments& arguments, Session& session) {
  LYCEUM_RETURN_IF_ERROR(session.Server().status());
  LYCEUM_ASSIGN_OR_RETURN(const uint64_t id, ReadNumber<uint64_t>(arguments, "ID"));
  Request request;
  request.set_id(id);
  return request;
}

// A command that makes one call about a job, and prints something of the answer.
template <typename Request, auto kPrint>
absl::StatusOr<ExitStatus> AboutJob(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(Request request, RequestForJob<Request>(arguments, session));
  v1::Job job;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, job));
  kPrint(job, session);
  return ExitStatus::kAnswered;
}

void PrintStanding(const v1::Job& job, const Session& session) { session.PrintLine(Standing(job)); }
void PrintId(const v1::Job& job, const Session& session) {
  session.PrintLine(std::to_string(job.id()));
}
void PrintDeleted(const v1::Job& job, const Session& session) {
  session.PrintLine(fmt::format("deleted job {}", job.id()));
}

absl::StatusOr<ExitStatus> Wait(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(auto request, RequestForJob<v1::WaitJobRequest>(arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  v1::Job job;
  const absl::Status status = CallPatiently(*server, request, job, [&](const Message& /*is_job*/) {
    v1::Progress progress = job.progress();
    if (!job.has_progress()) progress.set_phase(Standing(job));
    Session::ShowProgress(progress);
  });
  Session::ShowProgress({});
  LYCEUM_RETURN_IF_ERROR(status);
  return PrintResult(job, arguments.Get("--out"), session);
}

absl::StatusOr<ExitStatus> List(const Arguments& arguments, Session& session) {
  LYCEUM_RETURN_IF_ERROR(session.Server().status());
  LYCEUM_ASSIGN_OR_RETURN(uint64_t left, ReadNumber<uint64_t>(arguments, "--last"));
  if (left == 0) left = UINT64_MAX;
  v1::JobState state = v1::JOB_STATE_UNSPECIFIED;
  if (arguments.Has("--state") &&
      !v1::JobState_Parse("JOB_STATE_" + absl::AsciiStrToUpper(arguments.Get("--state")), &state))
    return BadInput("USAGE", "--state is queued, running, done or failed");
  v1::ListJobsRequest request;
  request.set_state(state);
  request.set_batch(Printable(arguments.Get("--batch")));
  do {
    request.set_page_size(std::min<uint64_t>(left, 1000));
    v1::ListJobsResponse reply;
    LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
    for (const v1::Job& job : reply.jobs())
      session.PrintLine(fmt::format("{}\t{}\t{}\t{}", job.id(), Standing(job),
                                    TimeOf(job.create_time()),
                                    job.title().empty() ? job.method() : job.title()));
    left -= reply.jobs_size();
    request.set_page_token(reply.next_page_token());
  } while (!request.page_token().empty() && left > 0);
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> SubmitNothing(const Arguments& /*arguments*/, Session& /*session*/) {
  return BadInput("USAGE", "name a command right after 'job submit', and give options after that");
}

}  // namespace

std::vector<Command> JobCommands() {
  const Parameter id{"ID", "N", "As 'lyceum job submit' printed it", kRequired};
  constexpr auto kConnection = Command::Needs::kConnection;
  return {
      {.name = "job",
       .summary = "Run commands as durable jobs on a server",
       .example = "lyceum job list --server localhost:50051",
       .needs = Command::Needs::kNothing},
      {.name = "job submit",
       .summary = "Followed by a command and its arguments: store it as a job, and print its id",
       .example = "lyceum job submit plan examples/blocks/domain.pddl examples/blocks/problem.pddl "
                  "--server localhost:50051",
       .parameters = SubmitParameters(),
       .run = SubmitNothing,
       .makes_one_call = false},
      {.name = "job wait",
       .summary = "Wait for a job, and print what its command would have printed",
       .example = "lyceum job wait 1 --server localhost:50051",
       .needs = kConnection,
       .parameters = {id,
                      {"--out", "FILE",
                       "Where to write the result or the model, if the command makes one"}},
       .run = Wait},
      {.name = "job get",
       .summary = "Show where a job stands, and its inputs, limits and use",
       .example = "lyceum job get 1 --server localhost:50051",
       .needs = kConnection,
       .parameters = {id},
       .run = AboutJob<v1::GetJobRequest, PrintJob>},
      {.name = "job list",
       .summary = "List your jobs, the newest first",
       .example = "lyceum job list --state queued --server localhost:50051",
       .needs = kConnection,
       .parameters = {{"--state", "STATE", "Only queued, running, done or failed ones"},
                      {"--batch", "NAME", "Only those of this batch"},
                      {"--last", "N", "Only the newest N"}},
       .run = List},
      {.name = "job cancel",
       .summary = "Stop a job, which keeps its best answer so far",
       .example = "lyceum job cancel 1 --server localhost:50051",
       .needs = kConnection,
       .parameters = {id},
       .run = AboutJob<v1::CancelJobRequest, PrintStanding>},
      {.name = "job delete",
       .summary = "Remove a job that has ended, and its result",
       .example = "lyceum job delete 1 --server localhost:50051",
       .needs = kConnection,
       .parameters = {id},
       .run = AboutJob<v1::DeleteJobRequest, PrintDeleted>},
      {.name = "job replay",
       .summary =
           "Run a job again with its inputs, seed and limits, or those given; print the new id",
       .example = "lyceum job replay 1 --time-limit 600 --server localhost:50051",
       .parameters = {id},
       .run = AboutJob<v1::ReplayJobRequest, PrintId>,
       .makes_one_call = false}};
}

}  // namespace lyceum::cli
