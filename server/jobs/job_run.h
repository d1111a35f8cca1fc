#pragma once

#include <memory>
#include <string>

#include "server/auth/gate.h"
#include "server/jobs/job_queue.h"
#include "server/scheduler/worker_pool.h"
#include "server/store/blobs.h"

namespace lyceum::server {

struct JobTools {
  Database& database;
  const Blobs& blobs;
  WorkerPool& workers;
  Metrics& metrics;
  Gate& gate;
  const Accounts& accounts;
};

// Runs a job if it is still waiting and nobody else has it, and stores what comes of that. `done`
// is called once, maybe later and on another thread, with an error if the store failed. Whatever
// happens, the job either has its one result or is run again.
void RunJob(const JobTools& tools, const std::string& owner, uint64_t id, const ChangeDone& done);

}  // namespace lyceum::server
