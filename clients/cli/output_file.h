// The file that --out names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "clients/cli/arguments.h"
#include "clients/cli/session.h"
#include "services/core/files.h"

namespace lyceum::cli {

// For before the work starts: refuses a place that cannot be written, and any of the `inputs`.
absl::Status CheckOutputPath(const std::string& path, const std::vector<std::string>& inputs);

// For a command that adds to the file. Until the result is destroyed, other such commands in the
// same folder wait, so that none overwrites what another has added. A server needs no lock.
FileDescriptor LockForUpdate(const std::string& path, const Session& session);

// Afterwards, even after a crash, the file is either as it was or holds all of `bytes`.
absl::Status WriteOutputFile(const std::string& path, std::string_view bytes);

// Writes a reply's text, which ends with a line break, to --out or else to standard output.
absl::StatusOr<ExitStatus> Deliver(v1::Outcome outcome, std::string_view text,
                                   const Arguments& arguments, const Session& session);

// The same for drawn rows. It says which seed repeats them.
absl::StatusOr<ExitStatus> DeliverSample(const auto& reply, const Arguments& arguments,
                                         const Session& session) {
  if (reply.outcome() == v1::OUTCOME_SOLVED && !arguments.Has("--seed"))
    session.Remark(fmt::format("seed {}", reply.seed()));
  return Deliver(reply.outcome(), reply.csv(), arguments, session);
}

}  // namespace lyceum::cli
