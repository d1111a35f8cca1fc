// The commands of the worlds.
#pragma once

#include "clients/cli/command.h"

namespace lyceum::cli {

Command TanksCommand();
std::vector<Command> TerrariumCommands();

}  // namespace lyceum::cli
