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
          Declare(BuildGauge(), "lyceum_queue_depth", "Calls that are waiting.", registry_)) {}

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

std::string Metrics::Text() const {
  return prometheus::TextSerializer().Serialize(registry_.Collect());
}

}  // namespace lyceum::server
