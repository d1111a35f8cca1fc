#pragma once

#include "server/admin/backup_service.h"
#include "server/config.h"
#include "server/metrics/metrics.h"
#include "server/store/database.h"

namespace lyceum::server {

// What a server does now and then: it reads the store's figures, stores what users have spent, and
// removes what has expired.
class Housekeeping {
 public:
  struct Parts {
    Database& database;
    Metrics& metrics;
    const Accounts& accounts;
    Meter& meter;
    Backups& backups;
  };

  Housekeeping(const Config& config, const Parts& parts) : config_(config), parts_(parts) {}

  // For about once a second.
  void Tick();

 private:
  const Config& config_;
  Parts parts_;
  Clock::time_point next_flush_;
  Clock::time_point next_sweep_;
};

}  // namespace lyceum::server
