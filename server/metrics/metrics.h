#pragma once

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <string>

#include "absl/status/status.h"

namespace lyceum::server {

struct LaneMetrics {
  prometheus::Gauge& workers;
  prometheus::Gauge& busy_workers;
  prometheus::Gauge& queue_depth;
  prometheus::Histogram& wait_seconds;
};

// Every series that /metrics shows. No label holds a user's text. Safe for several threads.
class Metrics {
 public:
  Metrics();

  LaneMetrics ForLane(const std::string& lane);
  // `outcome` is empty if the reply has none.
  void RecordCall(const std::string& method, const absl::Status& status, const std::string& outcome,
                  double seconds);

  // In Prometheus's text format.
  std::string Text() const;

 private:
  prometheus::Registry registry_;
  prometheus::Family<prometheus::Counter>& calls_;
  prometheus::Family<prometheus::Counter>& errors_;
  prometheus::Family<prometheus::Counter>& outcomes_;
  prometheus::Family<prometheus::Histogram>& call_seconds_;
  prometheus::Family<prometheus::Histogram>& wait_seconds_;
  prometheus::Family<prometheus::Gauge>& workers_;
  prometheus::Family<prometheus::Gauge>& busy_workers_;
  prometheus::Family<prometheus::Gauge>& queue_depth_;
};

}  // namespace lyceum::server
