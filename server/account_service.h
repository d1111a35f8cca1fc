#pragma once

#include "server/dispatcher.h"

namespace lyceum::server {

// Add the operations first.
void AddAccountService(Dispatcher& dispatcher, Database& database, Accounts& accounts,
                       const Meter& meter);

}  // namespace lyceum::server
