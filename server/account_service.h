#pragma once

#include "server/dispatcher.h"

namespace lyceum::server {

// Add the operations first.
void AddAccountService(Dispatcher& dispatcher, Database& database, Accounts& accounts,
                       const Meter& meter, const std::string& web_url);

}  // namespace lyceum::server
