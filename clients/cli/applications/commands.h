// The commands of the applications.
#pragma once

#include "clients/cli/command.h"

namespace lyceum::cli {

std::vector<Command> HandwritingCommands();
std::vector<Command> ComposerCommands();
std::vector<Command> WeatherCommands();
Command RespondCommand();

}  // namespace lyceum::cli
