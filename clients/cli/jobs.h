// Any command that makes one call can run as a durable job. The job remembers the command's own
// arguments, so that waiting for it can go on where the command left off.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "clients/cli/command.h"
#include "services/runtime/job_error.h"

namespace lyceum::cli {

// What `lyceum job submit COMMAND` takes beside the command's own parameters.
std::vector<Parameter> SubmitParameters();
// Prints the job's id.
absl::StatusOr<ExitStatus> SubmitAsJob(const Command& command, const Arguments& arguments,
                                       Session& session);

// Prints what the job's command would have printed, and returns its exit status.
absl::StatusOr<ExitStatus> PrintResult(const v1::Job& job, const std::string& out,
                                       Session& session);

// Unlike any other.
std::string NewRequestId();

// Repeats a call that is safe to repeat, for some minutes, while the server is away or busy. Until
// the server has answered once, the address is as likely wrong, and it gives up at once.
absl::Status CallPatiently(Connection& server, Message& request, Message& reply,
                           const EventListener& on_event = nullptr);

}  // namespace lyceum::cli
