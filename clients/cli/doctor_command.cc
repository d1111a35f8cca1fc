// Runs a job of each kind on a server, from the examples that come with the program.
#include <optional>
#include <thread>

#include "clients/cli/jobs.h"

namespace lyceum::cli {
namespace {

struct Check {
  std::string command;
  std::vector<std::string> words;  // Those that are given by position.
};

std::vector<Check> Checks() {
  return {{"plan", {"examples/blocks/domain.pddl", "examples/blocks/problem.pddl"}},
          {"game move", {"tictactoe"}},
          {"train", {"examples/learning/tennis.csv"}},
          {"mixture fit", {"examples/learning/geyser.csv"}},
          {"infer", {"examples/networks/burglary.bif"}},
          {"decide", {"examples/decisions/oil.xdsl"}},
          {"hmm viterbi", {"examples/sequences/umbrella.json", "examples/sequences/umbrella.txt"}},
          {"mdp solve", {"examples/mdp/4x3.grid"}}};
}

// It leaves no job behind.
absl::Status RunAsJob(const Message& request, Connection& server) {
  constexpr auto kPatience = std::chrono::seconds(30);
  v1::SubmitJobRequest submission;
  submission.mutable_request()->PackFrom(request);
  submission.set_title("doctor");
  v1::Job job;
  LYCEUM_RETURN_IF_ERROR(server.Call(submission, job, nullptr));
  const auto ask = [&](auto about) {
    about.set_id(job.id());
    return server.Call(about, job, nullptr);
  };
  for (const auto end = Clock::now() + kPatience;
       job.state() < v1::JOB_STATE_DONE && Clock::now() < end;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2) +
                                (Clock::now() - (end - kPatience)) / 8);
    LYCEUM_RETURN_IF_ERROR(ask(v1::GetJobRequest()));
  }
  const bool has_waited_in_vain = job.state() == v1::JOB_STATE_QUEUED;
  LYCEUM_RETURN_IF_ERROR(ask(v1::CancelJobRequest()));
  LYCEUM_RETURN_IF_ERROR(ask(v1::WaitJobRequest()));
  LYCEUM_RETURN_IF_ERROR(ask(v1::DeleteJobRequest()));
  if (has_waited_in_vain) return absl::UnavailableError("no worker took it within 30 s");
  if (job.has_error()) return FromJobError(job.error());
  return ExitStatusOf(job.outcome()) == ExitStatus::kAnswered
             ? absl::OkStatus()
             : absl::InternalError(InWords(job.outcome()));
}

absl::Status Run(const Check& check, Connection& server, Session& session) {
  const std::vector<Command> commands = AllCommands();
  const Command& command = *std::ranges::find(commands, check.command, &Command::name);
  Arguments arguments;
  for (size_t i = 0; i < check.words.size(); ++i)
    arguments.Set(command.parameters[i].name, {check.words[i]});
  std::optional<absl::Status> verdict;
  // The error ends the command, before it prints anything.
  session.Divert({.answer = [&](Message& request, Message& /*reply*/) {
    verdict = RunAsJob(request, server);
    return absl::AbortedError("");
  }});
  const absl::Status ending = command.run(arguments, session).status();
  return verdict.value_or(ending);
}

absl::StatusOr<ExitStatus> Doctor(const Arguments& /*arguments*/, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  ExitStatus worst = ExitStatus::kAnswered;
  for (const Check& check : Checks()) {
    const Clock::time_point start = Clock::now();
    const absl::Status status = Run(check, *server, session);
    // The others would fail in the same way.
    if (absl::IsUnavailable(status) || absl::IsUnauthenticated(status))
      return Within(check.command, status);
    session.PrintLine(
        status.ok()
            ? fmt::format("ok      {:12} {:.0f} ms", check.command, 1000 * SecondsSince(start))
            : fmt::format("FAILED  {:12} {}", check.command, MessageOf(status)));
    if (!status.ok()) worst = ExitStatus::kFault;
  }
  return worst;
}

}  // namespace

Command DoctorCommand() {
  return {.name = "doctor",
          .summary = "Check a server by running a job of each kind on it",
          .example = "lyceum doctor --server localhost:50051",
          .needs = Command::Needs::kConnection,
          .run = Doctor};
}

}  // namespace lyceum::cli
