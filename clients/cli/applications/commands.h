// The commands of the applications.
#pragma once

#include "clients/cli/command.h"

namespace lyceum::cli {}  // namespace lyceum::cli
