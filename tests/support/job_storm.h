// Jobs on servers whose processes are killed at random moments.
#pragma once

#include <cstdint>

#include "tests/support/postgres.h"

namespace lyceum::test {

struct Storm {
  Store store;
  int jobs;
  int kills;  // Of a server or of its workers. PostgreSQL is also stopped once.
  uint64_t seed;
};

struct Aftermath {
  int acknowledged = 0;
  int stored = 0;  // More than were acknowledged would mean that one was doubled.
  int solved = 0;  // With the right plan.
  int failed = 0;  // For having lost two workers.
  int retries = 0;
};

// On PostgreSQL there are two servers.
Aftermath Weather(const Storm& storm);

}  // namespace lyceum::test
