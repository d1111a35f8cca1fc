#include "clients/cli/jobs.h"

#include <fmt/format.h>

#include <random>
#include <ranges>
#include <thread>

#include "absl/strings/str_split.h"
#include "clients/cli/network_arguments.h"
#include "clients/cli/output_file.h"
#include "lyceum/v1/planning.pb.h"
#include "services/core/jagged_array.h"
#include "services/runtime/packing.h"
#include "services/runtime/retry.h"

namespace lyceum::cli {
namespace {

// Ends a command at its call.
constexpr std::string_view kSubmitted = "SUBMITTED";

bool MakesArtifact(const Message& reply) {
  return FieldOfType(reply, v1::Artifact::descriptor()) != nullptr;
}

// The command's name, and then names and values in turn, each ended by a zero byte. Common options,
// such as the token, are not among them.
std::string Remembered(const Command& command, const Arguments& arguments) {
  std::string bytes = command.name + '\0';
  for (const Parameter& parameter : command.parameters) {
    for (const std::string& value : arguments.All(parameter.name))
      bytes.append(parameter.name).append(1, '\0').append(value).append(1, '\0');
  }
  return bytes;
}

std::string TitleOf(const Command& command, const Arguments& arguments) {
  if (arguments.Has("--title")) return Printable(arguments.Get("--title"));
  std::string title = command.name;
  for (const Parameter& parameter : command.parameters) {
    for (const std::string& value : arguments.All(parameter.name)) {
      if (parameter.name.starts_with("--")) title.append(" ").append(parameter.name);
      if (!parameter.value.empty()) title.append(" ").append(value);
    }
  }
  return Abbreviate(title, 1000);
}

absl::Status Submit(v1::SubmitJobRequest submission, Message& request, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  LYCEUM_RETURN_IF_ERROR(server->UploadLargeSources(request));
  submission.mutable_request()->PackFrom(request);
  v1::Job job;
  LYCEUM_RETURN_IF_ERROR(CallPatiently(*server, submission, job));
  session.PrintLine(std::to_string(job.id()));
  LYCEUM_RETURN_IF_ERROR(session.PrintIfJson(job));
  return Error(absl::StatusCode::kAborted, kSubmitted, "");
}

// A network's format is chosen in the request, so the name of the file comes too late to do it.
absl::Status CheckFormatOfOutput(const Command& command, const Arguments& arguments) {
  if (!Contains(command.parameters | std::views::transform(&Parameter::name), "--to") ||
      !command.name.starts_with("network") || arguments.Has("--to") ||
      FormatFrom(arguments).value_or("") == "bif") {
    return absl::OkStatus();
  }
  return BadInput("USAGE",
                  "the job made BIF, so end the file's name with .bif; for another format, give "
                  "--to xmlbif or --to graphviz to 'lyceum job submit'");
}

// A server that is stopping cancels the calls that arrive.
bool MayPass(const absl::Status& status) {
  constexpr auto kShortWait = std::chrono::seconds(10);
  const auto wait = RetryWaitOf(status);
  return absl::IsUnavailable(status) || absl::IsCancelled(status) || (wait && *wait <= kShortWait);
}

}  // namespace

std::vector<Parameter> SubmitParameters() {
  return {{"--request-id", "ID", "Submitting the same again under this id adds no second job"},
          {"--batch", "NAME", "A name to list jobs by"},
          {"--title", "TEXT", "What lists call the job"}};
}

absl::StatusOr<ExitStatus> SubmitAsJob(const Command& command, const Arguments& arguments,
                                       Session& session) {
  LYCEUM_RETURN_IF_ERROR(session.Server().status());
  if (!command.can_be_job())
    return BadInput("USAGE", fmt::format("'{}' cannot be a job", command.name));
  if (arguments.Has("--positions"))
    return BadInput("USAGE", "a job takes one --position, and no file of them");
  if (arguments.Has("--checkpoint"))
    return BadInput("USAGE", "a job takes no --checkpoint; one that is stopped keeps its model");
  v1::SubmitJobRequest submission;
  submission.set_request_id(arguments.Has("--request-id") ? Printable(arguments.Get("--request-id"))
                                                          : NewRequestId());
  submission.set_batch(Printable(arguments.Get("--batch")));
  submission.set_title(TitleOf(command, arguments));
  submission.set_client_data(Remembered(command, arguments));
  session.Divert({.answer = [&](Message& request, Message& reply) {
    if (arguments.Has("--out") && !MakesArtifact(reply))
      return BadInput("USAGE", "give --out to 'lyceum job wait'");
    return Submit(submission, request, session);
  }});
  absl::StatusOr<ExitStatus> result = command.run(arguments, session);
  return ReasonOf(result.status()) == kSubmitted ? ExitStatus::kAnswered : std::move(result);
}

absl::StatusOr<ExitStatus> PrintResult(const v1::Job& job, const std::string& out,
                                       Session& session) {
  if (job.has_error()) return FromJobError(job.error());
  const MessagePtr result = Unpack(job.result());
  if (result == nullptr) return session.Conclude(job.outcome());
  std::vector<std::string> words = absl::StrSplit(job.client_data(), '\0');
  if (job.client_data().empty() && job.result().Is<v1::SolveResponse>()) words = {"plan"};
  const std::vector<Command> commands = AllCommands();
  const auto command = std::ranges::find(commands, words.front(), &Command::name);
  if (command == commands.end() || !command->can_be_job()) {
    LYCEUM_RETURN_IF_ERROR(Session::PrintJson(*result));
    return ExitStatusOf(job.outcome());
  }
  // The words come from the server, so they get to read and write no file here.
  std::map<std::string, std::vector<std::string>> values;
  for (size_t i = 1; i + 1 < words.size(); i += 2) values[words[i]].push_back(words[i + 1]);
  if (!MakesArtifact(*result)) values.erase("--out");
  if (const auto* const model = PresentPart<v1::Artifact>(*result);
      model != nullptr && !out.empty()) {
    LYCEUM_RETURN_IF_ERROR(CheckOutputPath(out, {}));
    LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
    LYCEUM_ASSIGN_OR_RETURN(const std::string bytes, server->Download(model->sha256()));
    LYCEUM_RETURN_IF_ERROR(WriteOutputFile(out, bytes));
    values.try_emplace("--out", std::vector<std::string>{"model"});  // So that it counts as kept.
  } else if (!out.empty()) {
    if (!Contains(command->parameters | std::views::transform(&Parameter::name), "--out"))
      return BadInput("USAGE",
                      fmt::format("'{}' writes no file here, so it takes no --out", command->name));
    values["--out"] = {out};
  }
  Arguments arguments;
  for (auto& [name, given] : values) arguments.Set(name, std::move(given));
  LYCEUM_RETURN_IF_ERROR(CheckFormatOfOutput(*command, arguments));
  session.Divert(
      {.answer =
           [&, is_first = true](Message& /*request*/, Message& reply) mutable {
             if (!std::exchange(is_first, false) || !job.result().UnpackTo(&reply))
               return BadInput(
                   "USAGE",
                   "the job's result does not fit its command; see 'lyceum job get --json'");
             return absl::OkStatus();
           },
       .reads_files = false});
  return command->run(arguments, session);
}

std::string NewRequestId() {
  std::random_device system;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", system(), system(), system(), system());
}

absl::Status CallPatiently(Connection& server, Message& request, Message& reply,
                           const EventListener& on_event) {
  constexpr auto kPatience = std::chrono::minutes(10);
  constexpr auto kPause = std::chrono::milliseconds(200);
  for (Clock::time_point last_answer = Clock::now();;) {
    const uint64_t answers = server.answers();
    absl::Status status = server.Call(request, reply, on_event);
    if (server.answers() > answers && ReasonOf(status) != "STORE_UNAVAILABLE")
      last_answer = Clock::now();
    if (!MayPass(status) || server.answers() == 0 || Clock::now() - last_answer > kPatience)
      return status;
    std::this_thread::sleep_for(RetryWaitOf(status).value_or(kPause));
  }
}

}  // namespace lyceum::cli
