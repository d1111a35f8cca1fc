// What can be done to a batch, wherever its jobs are kept.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "clients/cli/batch/entries.h"
#include "clients/cli/batch/job_keeper.h"

namespace lyceum::cli::batch {

class Batch {
 public:
  // Unless it `waits`, it only submits.
  Batch(std::string name, JobKeeper& keeper, const Session& session, bool waits)
      : name_(std::move(name)), keeper_(keeper), session_(session), waits_(waits) {}

  // Submits each pair of task and configuration whose newest job was cancelled or is not for
  // these very files and limits. The entries of other pairs are then left out of all else.
  absl::Status Run(const std::vector<Task>& tasks,
                   const std::vector<Configuration>& configurations);
  // Runs the ended jobs that are `wanted` again.
  absl::Status Retry(const std::function<bool(const v1::Job&)>& wanted,
                     const v1::RunOptions& limits);
  // Returns how many jobs were unfinished.
  absl::StatusOr<size_t> Cancel();
  // Waits for what was submitted before.
  absl::Status Finish();

  // An error if there is no such batch.
  absl::StatusOr<Entries> Read(bool with_results);
  // Whether the server has refused jobs that are still to be submitted.
  bool was_refused() const { return was_refused_; }

 private:
  // Submits what is still missing from the entries.
  using Step = std::function<absl::Status(const Entries& entries)>;

  absl::StatusOr<Entries> Current(bool with_results);
  absl::Status Drive(const Step& step);
  absl::Status Await(const Entries& entries, bool all);

  std::string name_;
  JobKeeper& keeper_;
  const Session& session_;
  bool waits_;
  bool was_refused_ = false;
  Entries planned_;  // Empty unless `Run` was called.
};

}  // namespace lyceum::cli::batch
