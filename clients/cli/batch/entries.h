// A batch is nothing but its jobs. Each notes which task and configuration it is for, so a report
// needs no task files, and the newest job of such a pair is the one that counts.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "lyceum/v1/jobs.pb.h"

namespace lyceum::cli::batch {

// A job's `client_data`. A retry inherits it.
struct Note {
  std::string task;
  std::string group;
  std::string configuration;
  std::string key;      // A hash of the files, the planner and the limits that were asked for.
  std::string trouble;  // As in `Task`.
  std::string planned;  // How many jobs the command that submitted it was to have.

  std::string Serialize() const;
};

struct Entry {
  Note note;
  v1::Job job;  // Empty if it is not submitted yet.
};

// By task and configuration.
using Entries = std::map<std::pair<std::string, std::string>, Entry>;

// Jobs without a note are left out.
Entries NewestOf(std::vector<v1::Job> jobs);

inline bool HasEnded(const v1::Job& job) { return job.state() >= v1::JOB_STATE_DONE; }

// By a quota or the like, without having run.
inline bool WasTurnedAway(const v1::Job& job) {
  const auto code = static_cast<absl::StatusCode>(job.error().code());
  return code == absl::StatusCode::kResourceExhausted ||
         code == absl::StatusCode::kPermissionDenied;
}

// "solved", "out of time", "failed", "queued" or "not submitted".
std::string StandingOf(const v1::Job& job);

}  // namespace lyceum::cli::batch
