#include "services/runtime/worker_process.h"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <optional>

#include "lyceum/worker/v1/worker.pb.h"
#include "services/core/machine.h"
#include "services/runtime/spawn.h"

namespace lyceum {
namespace {

// Time to send the best answer so far.
constexpr auto kGraceAfterCancel = std::chrono::milliseconds(50);
constexpr auto kGraceAfterLimit = std::chrono::seconds(2);

// Stops a worker that is cancelled or overdue: first by asking, then by force.
class Supervisor {
 public:
  Supervisor(pid_t pid, const WorkerProcess::RunOptions& options)
      : pid_(pid),
        is_cancelled_(options.is_cancelled),
        grace_(options.awaits_answer ? kGraceAfterLimit : kGraceAfterCancel),
        kill_at_(Clock::now() + Seconds(options.wall_seconds) + kGraceAfterLimit) {}

  void Tick() {
    // Asked to the end, since a job keeps its lease by it.
    if (is_cancelled_ && is_cancelled_() && !reason_) {
      reason_ = Outcome::kCancelled;
      kill_at_ = Clock::now() + grace_;
      kill(pid_, SIGTERM);
    }
    if (Clock::now() < kill_at_) return;
    reason_ = reason_.value_or(Outcome::kOutOfTime);
    kill(pid_, SIGKILL);
  }

  absl::Status ExplainDeath(int wait_status, Message& reply) const {
    if (reason_) return SetStopped(reply, *reason_);
    if (WIFSIGNALED(wait_status) && WTERMSIG(wait_status) == SIGXCPU) {
      return SetStopped(reply, Outcome::kOutOfTime);
    }
    return Error(
        absl::StatusCode::kInternal, "WORKER_DIED",
        WIFSIGNALED(wait_status)
            ? fmt::format("the worker process was ended by signal {}", WTERMSIG(wait_status))
            : fmt::format("the worker process exited with status {}", WEXITSTATUS(wait_status)));
  }

 private:
  pid_t pid_;
  std::function<bool()> is_cancelled_;
  Clock::duration grace_;
  Clock::time_point kill_at_;
  std::optional<Outcome> reason_;
};

worker::v1::Job JobFor(const Message& request, const WorkerProcess::RunOptions& options) {
  worker::v1::Job job;
  job.set_method(UnaryMethodTaking(*request.GetDescriptor()).full_name());
  *job.mutable_limits() = options.limits;
  job.set_wall_seconds(options.wall_seconds);
  job.set_report_events(options.on_event != nullptr);
  job.set_waited_seconds(SecondsSince(options.arrival));
  job.set_low_priority(options.low_priority);
  return job;
}

}  // namespace

std::filesystem::path WorkerProcess::DefaultProgram() { return SiblingProgram("lyceum-worker"); }

absl::StatusOr<std::unique_ptr<WorkerProcess>> WorkerProcess::Start(
    const std::filesystem::path& program) {
  LYCEUM_ASSIGN_OR_RETURN(auto ends, SocketPair());
  LYCEUM_ASSIGN_OR_RETURN(const pid_t pid, Spawn(program, nullptr, ends.second));
  return std::make_unique<WorkerProcess>(pid, std::move(ends.first));
}

WorkerProcess::~WorkerProcess() {
  if (pid_ != 0) KillAndReap();
}

bool WorkerProcess::HasExited() const {
  siginfo_t child{};
  waitid(P_PID, static_cast<id_t>(pid_), &child, WEXITED | WNOHANG | WNOWAIT);
  return child.si_pid != 0;
}

int WorkerProcess::KillAndReap() {
  int wait_status = 0;
  kill(pid_, SIGKILL);
  waitpid(std::exchange(pid_, 0), &wait_status, 0);
  return wait_status;
}

absl::Status WorkerProcess::Run(const Message& request, Message& reply, const RunOptions& options) {
  Supervisor supervisor(pid_, options);
  const std::function<void()> tick = [&] { supervisor.Tick(); };
  // A worker that stops reading says why, or has died.
  if (socket_.Send(JobFor(request, options), tick)) socket_.Send(request, tick);
  std::string last_draft;
  for (worker::v1::Report report; socket_.Receive(report, tick);) {
    if (report.has_progress()) {
      options.on_event(report.progress());
    } else if (report.has_draft()) {
      last_draft = std::move(*report.mutable_draft());
      if (reply.ParseFromString(last_draft)) options.on_event(reply);
    } else if (report.has_failure()) {
      const worker::v1::Report::Failure& failure = report.failure();
      return Error(static_cast<absl::StatusCode>(failure.code()), failure.reason(),
                   failure.message());
    } else if (socket_.Receive(reply, tick)) {
      return absl::OkStatus();
    } else {
      break;
    }
  }
  LYCEUM_RETURN_IF_ERROR(supervisor.ExplainDeath(KillAndReap(), reply));
  if (last_draft.empty()) return absl::OkStatus();
  // A draft is a whole answer, which is not lost because the worker was slow to stop.
  LYCEUM_RETURN_IF_ERROR(SetStopped(reply, Outcome::kSolved));
  reply.MergeFromString(last_draft);
  return absl::OkStatus();
}

}  // namespace lyceum
