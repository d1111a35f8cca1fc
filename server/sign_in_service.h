// Signing in to the web client: a single-use code is exchanged for a session. Both stand for the
// token that asked for the code, and end when it does.
#pragma once

#include "server/dispatcher.h"

namespace lyceum::server {

void AddSignInService(Dispatcher& dispatcher, Database& database, Accounts& accounts);

}  // namespace lyceum::server
