#include "server/metrics/metrics.h"

#include <prometheus/text_serializer.h>

#include "services/core/errors.h"

namespace lyceum::server {
namespace {

using prometheus::BuildCounter;
using prometheus::BuildGauge;
using prometheus::BuildHistogram;

prometheus::Histogram::BucketBoundaries SecondsBuckets() {
  return {0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 60, 300, 1800};
}

template <typename Builder>
auto& Declare(Builder builder, const char* name, const char* help, prometheus::Registry& registry) {
  return builder.Name(name).Help(help).Register(registry);
}

}  // namespace

Metrics::Metrics()
    : calls_(Declare(BuildCounter(), "lyceum_calls_total", "Calls that have ended.", registry_)),
      errors_(Declare(BuildCounter(), "lyceum_errors_total", "Calls that ended in an error.",
                      registry_)),
      outcomes_(Declare(BuildCounter(), "lyceum_outcomes_total", "Replies by how the work ended.",
                        registry_)),
      call_seconds_(Declare(BuildHistogram(), "lyceum_call_seconds",
                            "Time from a call's arrival to its end.", registry_)),
      wait_seconds_(Declare(BuildHistogram(), "lyceum_queue_wait_seconds",
                            "Time that a call waited for a worker.", registry_)),
      workers_(Declare(BuildGauge(), "lyceum_workers", "Calls that can run at once.", registry_)),
      busy_workers_(
          Declare(BuildGauge(), "lyceum_busy_workers", "Calls that are running.", registry_)),
      queue_depth_(
          Declare(BuildGauge(), "lyceum_queue_depth", "Calls that are waiting.", registry_)),
      jobs_(Declare(BuildCounter(), "lyceum_jobs_total",
                    "Durable jobs that have run to their end here.", registry_)),
      retries_(Declare(BuildCounter(), "lyceum_job_retries_total",
                       "Runs of jobs that lost their worker.", registry_)
                   .Add({})),
      unfinished_jobs_(Declare(BuildGauge(), "lyceum_unfinished_jobs",
                               "Jobs in the store that wait or run.", registry_)
                           .Add({})),
      stored_bytes_(
          Declare(BuildGauge(), "lyceum_stored_bytes", "Jobs and blobs in the store.", registry_)
              .Add({})),
      storage_limit_(Declare(BuildGauge(), "lyceum_storage_limit_bytes",
                             "The most that the store takes.", registry_)
                         .Add({})),
      store_up_(Declare(BuildGauge(), "lyceum_store_up", "Whether the store answers.", registry_)
                    .Add({})),
      watchers_(
          Declare(BuildGauge(), "lyceum_job_watchers", "Calls that wait for a job.", registry_)
              .Add({})),
      free_disk_(Declare(BuildGauge(), "lyceum_disk_free_bytes",
                         "Beside an SQLite store; 2^64 for others.", registry_)
                     .Add({})) {}

LaneMetrics Metrics::ForLane(const std::string& lane) {
  const prometheus::Labels labels = {{"lane", lane}};
  return {workers_.Add(labels), busy_workers_.Add(labels), queue_depth_.Add(labels),
          wait_seconds_.Add(labels, SecondsBuckets())};
}

void Metrics::RecordCall(const std::string& method, const absl::Status& status,
                         const std::string& outcome, double seconds) {
  calls_.Add({{"method", method}}).Increment();
  call_seconds_.Add({{"method", method}}, SecondsBuckets()).Observe(seconds);
  if (!status.ok()) {
    errors_
        .Add({{"method", method},
              {"code", absl::StatusCodeToString(status.code())},
              {"reason", ReasonOf(status)}})
        .Increment();
  } else if (!outcome.empty()) {
    outcomes_.Add({{"method", method}, {"outcome", outcome}}).Increment();
  }
}

void Metrics::RecordJob(const std::string& method, const std::string& ending) {
  jobs_.Add({{"method", method}, {"outcome", ending}}).Increment();
}

void Metrics::SetStoreFigures(uint64_t unfinished_jobs, uint64_t stored_bytes,
                              uint64_t most_bytes) {
  unfinished_jobs_.Set(static_cast<double>(unfinished_jobs));
  stored_bytes_.Set(static_cast<double>(stored_bytes));
  storage_limit_.Set(static_cast<double>(most_bytes));
}

std::string Metrics::Text() const {
  return prometheus::TextSerializer().Serialize(registry_.Collect());
}

}  // namespace lyceum::server
