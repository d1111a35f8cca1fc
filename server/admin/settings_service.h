#pragma once

#include "server/dispatcher.h"

namespace lyceum::server {

// The part of AdminService that is about quotas, switches, retention and use.
void AddSettingsService(Dispatcher& dispatcher, Database& database, Accounts& accounts,
                        Meter& meter);

}  // namespace lyceum::server
