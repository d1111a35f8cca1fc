#include "clients/cli/command.h"

namespace lyceum::cli {

std::vector<Command> AllCommands() {
  return {
      PlanCommand(),
      ValidateCommand(),
      CheckCommand(),
      ListCommand(),
      // Its arguments are lyceumd's, so `main` hands them over unparsed.
      {.name = "serve", .summary = "Run the server (lyceumd)", .needs = Command::Needs::kNothing},
      CompletionCommand(),
  };
}

}  // namespace lyceum::cli
