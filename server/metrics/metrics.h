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
  // `ending` is an outcome, or "failed".
  void RecordJob(const std::string& method, const std::string& ending);
  void RecordRetry() { retries_.Increment(); }
  // Of the whole store, and so the same on all servers that share it.
  void SetStoreFigures(uint64_t unfinished_jobs, uint64_t stored_bytes, uint64_t most_bytes);
  void SetWatchers(size_t count) { watchers_.Set(static_cast<double>(count)); }
  void SetFreeDisk(uint64_t bytes) { free_disk_.Set(static_cast<double>(bytes)); }
  void SetStoreUp(bool is_up) { store_up_.Set(is_up ? 1 : 0); }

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
  prometheus::Family<prometheus::Counter>& jobs_;
  prometheus::Counter& retries_;
  prometheus::Gauge& unfinished_jobs_;
  prometheus::Gauge& stored_bytes_;
  prometheus::Gauge& storage_limit_;
  prometheus::Gauge& store_up_;
  prometheus::Gauge& watchers_;
  prometheus::Gauge& free_disk_;
};

}  // namespace lyceum::server
