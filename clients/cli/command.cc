#include "clients/cli/command.h"

#include "clients/cli/applications/commands.h"
#include "clients/cli/worlds/commands.h"

namespace lyceum::cli {

std::vector<Command> AllCommands() {
  std::vector<Command> all = {PlanCommand(), ValidateCommand(), CheckCommand()};
  std::ranges::move(GameCommands(), std::back_inserter(all));
  all.insert(all.end(), {HandsCommand(), PredictCommand(), GtpCommand()});
  std::ranges::move(TrainingCommands(), std::back_inserter(all));
  all.push_back(ClassifyCommand());
  std::ranges::move(ModelCommands(), std::back_inserter(all));
  std::ranges::move(MixtureCommands(), std::back_inserter(all));
  all.push_back(InferCommand());
  std::ranges::move(NetworkCommands(), std::back_inserter(all));
  std::ranges::move(NetworkLearningCommands(), std::back_inserter(all));
  all.push_back(DecideCommand());
  std::ranges::move(SequenceCommands(), std::back_inserter(all));
  std::ranges::move(MdpCommands(), std::back_inserter(all));
  std::ranges::move(LogicCommands(), std::back_inserter(all));
  all.insert(all.end(), {SatCommand(), SatSweepCommand()});
  std::ranges::move(SearchCommands(), std::back_inserter(all));
  std::ranges::move(ConstraintCommands(), std::back_inserter(all));
  all.push_back(TanksCommand());
  std::ranges::move(TerrariumCommands(), std::back_inserter(all));
  std::ranges::move(HandwritingCommands(), std::back_inserter(all));
  std::ranges::move(ComposerCommands(), std::back_inserter(all));
  std::ranges::move(WeatherCommands(), std::back_inserter(all));
  all.push_back(RespondCommand());
  std::ranges::move(ArenaCommands(), std::back_inserter(all));
  std::ranges::move(JobCommands(), std::back_inserter(all));
  std::ranges::move(BatchCommands(), std::back_inserter(all));
  all.push_back(DoctorCommand());
  std::ranges::move(AccountCommands(), std::back_inserter(all));
  std::ranges::move(UserCommands(), std::back_inserter(all));
  std::ranges::move(AdminCommands(), std::back_inserter(all));
  all.insert(all.end(), {
                            ListCommand(),
                            // These two are programs, to which `main` hands the arguments unparsed.
                            {.name = "crawl",
                             .summary = "Find files on a site, and the shortest path to each",
                             .needs = Command::Needs::kNothing},
                            {.name = "serve",
                             .summary = "Run the server (lyceumd)",
                             .needs = Command::Needs::kNothing},
                            CompletionCommand(),
                        });
  return all;
}

}  // namespace lyceum::cli
