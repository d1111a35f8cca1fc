#pragma once

#include "server/dispatcher.h"

namespace lyceum::server {

// The part of AdminService that is about users and their tokens.
void AddUserService(Dispatcher& dispatcher, Database& database, Accounts& accounts);

}  // namespace lyceum::server
