// Keeps and runs a batch's jobs: a server, or a journal and workers on this machine. All else about
// batches is written once, above this interface.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "clients/cli/batch/configurations.h"
#include "clients/cli/batch/tasks.h"
#include "lyceum/v1/jobs.pb.h"

namespace lyceum::cli::batch {

// A job to be made.
struct Order {
  const Task* task;
  const Configuration* configuration;
  v1::SubmitJobRequest labels;  // All but the request.
};

// For the next of `Task::Files`.
inline v1::Source& AddSource(v1::SolveRequest& request, const TaskFile& file) {
  v1::Source& source =
      request.has_domain() ? *request.mutable_problem() : *request.mutable_domain();
  source.set_name(file.name);
  return source;
}

// Gets the number of things that are left to do. Calls do not overlap.
using Countdown = std::function<void(size_t left)>;

// After RESOURCE_EXHAUSTED, some of what was asked for may have been done.
class JobKeeper {
 public:
  virtual ~JobKeeper() = default;

  // Without a name, the jobs of all batches.
  virtual absl::StatusOr<std::vector<v1::Job>> List(const std::string& batch,
                                                    bool with_results) = 0;
  virtual absl::Status Submit(std::span<const Order> orders, const Countdown& countdown) = 0;
  virtual absl::Status Replay(std::span<const uint64_t> ids, const v1::RunOptions& limits) = 0;
  virtual absl::Status Cancel(std::span<const uint64_t> ids) = 0;
  // Returns once no more than `at_most` of these jobs are unfinished.
  virtual absl::Status Await(const std::string& batch, const std::set<uint64_t>& ids,
                             size_t at_most, const Countdown& countdown) = 0;
};

std::unique_ptr<JobKeeper> KeepOnServer(Connection& server);
// Returns how many jobs there were. It deletes none while any is unfinished.
absl::StatusOr<size_t> DeleteFromServer(Connection& server, const std::string& batch);
// The journal is in `folder`. Zero workers stand for one a core.
absl::StatusOr<std::unique_ptr<JobKeeper>> KeepLocally(const fs::path& folder, uint32_t workers);

// Calls `work` for each item, on threads that mostly wait. No item starts after an error.
absl::Status ForEachAtOnce(size_t count, size_t threads,
                           const std::function<absl::Status(size_t)>& work);

}  // namespace lyceum::cli::batch
