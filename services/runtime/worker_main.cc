// lyceum-worker: reads one job from the socket on its standard input, runs it under limits, answers
// and exits. It is started by `lyceumd`, or by `lyceum` in local mode.
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>

#include "lyceum/worker/v1/worker.pb.h"
#include "services/all_services.h"
#include "services/core/background.h"
#include "services/core/input_limits.h"
#include "services/core/machine.h"
#include "services/runtime/message_socket.h"
#include "services/runtime/run_limits.h"
#include "services/runtime/worker_forker.h"

namespace lyceum {
namespace {

using worker::v1::Job;
using worker::v1::Report;

std::atomic<bool> cancelled = false;

// False if the socket's other end is not, or no longer, this process's parent.
bool TieToParent() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(STDIN_FILENO, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
         peer.pid == getppid();
}

void HandleSignals() {
  std::signal(SIGINT, SIG_IGN);  // Ctrl-C reaches the whole group, and is the parent's to act on.
  std::signal(SIGTERM, [](int) { cancelled = true; });
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

void SetSoftLimit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

void Confine(const Job& job) {
  constexpr int kLowPriority = 10;
  constexpr double kGraceSeconds = 10;  // Background work counts too.
  constexpr double kDrift =
      1.1;  // The system counts this limit in ticks, and not by the exact clock.
  const v1::RunOptions& limits = job.limits();
  if (job.low_priority()) setpriority(PRIO_PROCESS, 0, kLowPriority);
  SetSoftLimit(RLIMIT_CORE, 0);
  SetSoftLimit(RLIMIT_CPU,
               static_cast<rlim_t>(std::ceil(
                   kDrift * limits.time_limit_seconds() * limits.threads() + kGraceSeconds)));
#ifndef __SANITIZE_ADDRESS__  // Its shadow memory alone is beyond any limit.
  SetSoftLimit(RLIMIT_DATA, limits.memory_limit_mb() * kMebibyte);
#endif
}

// Null if there is none.
const Operation* FindOperation(const std::string& name) {
  const MethodDescriptor* const method =
      google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(name);
  if (method == nullptr) return nullptr;
  const Message* const empty_request =
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(method->input_type());
  const std::vector<Operation>& operations = AllServices().operations();
  const auto found = std::ranges::find(operations, empty_request, &Operation::empty_request);
  return found == operations.end() ? nullptr : &*found;
}

// Sends the reply, unless the job fails.
absl::Status RunJob(const Job& job, MessageSocket& parent) {
  const Operation* const operation = FindOperation(job.method());
  if (operation == nullptr) {
    return Error(absl::StatusCode::kUnimplemented, "UNKNOWN_METHOD",
                 "this worker lacks " + job.method());
  }
  const MessagePtr request(operation->empty_request->New());
  const MessagePtr reply = NewMessage(*operation->method().output_type());
  if (!parent.Receive(*request))
    return BadInput("MALFORMED_REQUEST", "the request holds text that is not UTF-8");
  Context::Options options = ContextOptions(job.limits(), job.wall_seconds());
  options.cancelled = &cancelled;
  options.arrival -= Seconds(job.waited_seconds());
  if (job.report_events()) {
    options.on_draft = [&](std::string draft) {
      Report report;
      report.set_draft(std::move(draft));
      parent.Send(report);
    };
    options.on_progress = [&](const Progress& progress) {
      Report report;
      *report.mutable_progress() = ToProto(progress);
      parent.Send(report);
    };
  }
  Confine(job);
  const absl::Status status = operation->Execute(*request, *reply, std::move(options));
  SetSoftLimit(RLIMIT_DATA, RLIM_INFINITY);  // There must be room to answer.
  LYCEUM_RETURN_IF_ERROR(status);
  if (auto* usage = MutablePart<v1::Usage>(*reply)) {
    usage->set_peak_memory_mb(static_cast<double>(PeakMemoryBytes()) / kMebibyte);
  }
  Report report;
  report.set_reply_follows(true);
  if (parent.Send(report)) parent.Send(*reply);
  return absl::OkStatus();
}

int Serve(bool is_forker) {
  if (!TieToParent()) {
    std::fputs("lyceum-worker is started by lyceum and lyceumd, not by hand\n", stderr);
    return 2;
  }
  HandleSignals();
  if (is_forker) {
    for (const Operation& operation : AllServices().operations())
      operation.method();  // Once for all.
    if (!ForkOnRequest() || !TieToParent()) return 0;
    cancelled = false;  // A signal to the forker was not meant for this job.
  }
  MessageSocket parent{FileDescriptor(STDIN_FILENO)};
  Job job;
  if (!parent.Receive(job)) return 0;
  const BackgroundWork background;
  const absl::Status failure = RunJob(job, parent);
  if (failure.ok()) return 0;
  Report report;
  report.mutable_failure()->set_code(failure.raw_code());
  report.mutable_failure()->set_reason(ReasonOf(failure));
  report.mutable_failure()->set_message(MessageOf(failure));
  return parent.Send(report) ? 0 : 1;
}

}  // namespace
}  // namespace lyceum

int main(int argc, char** argv) {
  // The C library does not know of the forker's copies, so they skip its handlers.
  _exit(lyceum::Serve(argc == 2 && std::string_view(argv[1]) == lyceum::kForkerArgument));
}
