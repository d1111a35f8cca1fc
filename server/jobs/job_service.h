#pragma once

#include "server/dispatcher.h"
#include "server/jobs/job_watchers.h"

namespace lyceum::server {

// Add the operations first.
void AddJobService(Dispatcher& dispatcher, Database& database, const Capacity& capacity,
                   JobWatchers& watchers);

}  // namespace lyceum::server
