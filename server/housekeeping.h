#pragma once

#include "server/config.h"
#include "server/metrics/metrics.h"
#include "server/store/database.h"

namespace lyceum::server {

// What a server does now and then: it reads the store's figures, and removes what has expired.
class Housekeeping {
 public:
  Housekeeping(const Config& config, Database& database, Metrics& metrics)
      : config_(config), database_(database), metrics_(metrics) {}

  // For about once a second.
  void Tick();

 private:
  const Config& config_;
  Database& database_;
  Metrics& metrics_;
  Clock::time_point next_sweep_;
};

}  // namespace lyceum::server
