#include <fmt/format.h>
#include <unistd.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "clients/cli/batch/batch.h"
#include "clients/cli/batch/report.h"
#include "services/runtime/sha256.h"

namespace lyceum::cli::batch {
namespace {

// Two folders with one name are two batches.
std::string DefaultName(const std::string& place) {
  std::error_code ignored;
  const fs::path path = fs::canonical(place, ignored);
  std::string stem = path.stem().native().substr(0, 60);
  std::ranges::replace_if(stem, [](char c) { return !absl::ascii_isalnum(c) && c != '-'; }, '_');
  return fmt::format("{}-{}", SafeFileName(stem), Sha256(path.native()).substr(0, 6));
}

absl::Status CheckName(const std::string& name) {
  if (!name.empty() && name.size() <= 200 && Printable(name) == name) return absl::OkStatus();
  return BadInput("USAGE", "a batch's name is 1 to 200 bytes of printable text");
}

// A batch, and the folder for its report.
class Workspace {
 public:
  static absl::StatusOr<Workspace> Open(const std::string& name, const Arguments& arguments,
                                        Session& session) {
    LYCEUM_RETURN_IF_ERROR(CheckName(name));
    if (arguments.Has("--trace"))
      return BadInput("USAGE", "--trace is for one task: 'lyceum plan'");
    if (arguments.Has("--no-wait")) LYCEUM_RETURN_IF_ERROR(session.Server().status());
    LYCEUM_ASSIGN_OR_RETURN(const uint16_t workers, ReadNumber<uint16_t>(arguments, "--workers"));
    Workspace made(name, arguments, session);
    if (!session.has_server()) {
      LYCEUM_ASSIGN_OR_RETURN(made.keeper_, KeepLocally(made.folder_, workers));
      return made;
    }
    if (workers > 0)
      return BadInput("USAGE", "--workers is for this machine; a server has its own");
    LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
    made.keeper_ = KeepOnServer(*server);
    return made;
  }

  Batch NewBatch(bool waits) const { return {name_, *keeper_, session_, waits}; }

  absl::Status MakeFolder() const {
    std::error_code error;
    fs::create_directories(folder_, error);
    if (!error && access(folder_.c_str(), W_OK) == 0) return absl::OkStatus();
    return BadInput("UNWRITABLE_FILE",
                    fmt::format("cannot write to the folder '{}'", Printable(folder_.native())));
  }

  absl::StatusOr<ExitStatus> Conclude(Batch& batch) const {
    if (arguments_.Has("--no-wait")) {
      session_.PrintLine(name_);
      v1::ListJobsRequest listing;
      listing.set_batch(name_);
      LYCEUM_RETURN_IF_ERROR(session_.PrintIfJson(listing));
      return batch.was_refused() ? ExitStatus::kNoAnswer : ExitStatus::kAnswered;
    }
    LYCEUM_ASSIGN_OR_RETURN(Entries entries, batch.Read(true));
    const Report report(name_, entries);
    session_.PrintLine(AsText(report));
    for (auto& [pair, entry] : entries) {
      if (entry.job.id() != 0) LYCEUM_RETURN_IF_ERROR(session_.PrintIfJson(entry.job));
    }
    std::fflush(stdout);
    RemarkOnFailures(report);
    LYCEUM_RETURN_IF_ERROR(MakeFolder());
    LYCEUM_RETURN_IF_ERROR(WriteReport(report, folder_, arguments_.Get("TASKS")));
    session_.Remark(fmt::format("the plans and reports of batch {} are in {}", name_,
                                Printable(folder_.native())));
    return batch.was_refused() || !CaveatOf(report).empty() ? ExitStatus::kNoAnswer
                                                            : ExitStatus::kAnswered;
  }

 private:
  Workspace(const std::string& name, const Arguments& arguments, Session& session)
      : name_(name),
        folder_(arguments.Has("--out") ? arguments.Get("--out") : SafeFileName(name) + "-results"),
        arguments_(arguments),
        session_(session) {}

  void RemarkOnFailures(const Report& report) const {
    constexpr size_t kMostShown = 10;
    std::set<std::string> tasks;
    for (const Result& result : report.results) {
      const auto& [note, job] = *result.entry;
      if (job.has_error() && tasks.insert(note.task).second && tasks.size() <= kMostShown)
        session_.Remark(fmt::format("failed: {}: {}", note.task, result.message));
    }
    if (tasks.size() > kMostShown)
      session_.Remark(fmt::format("and {} more; see results.csv", tasks.size() - kMostShown));
  }

  std::string name_;
  fs::path folder_;
  const Arguments& arguments_;
  Session& session_;
  std::unique_ptr<JobKeeper> keeper_;
};

absl::StatusOr<ExitStatus> Run(const Arguments& arguments, Session& session) {
  const std::string place = arguments.Get("TASKS");
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<Task> tasks, FindTasks(place, session));
  std::error_code ignored;
  if (!arguments.Has("--name") && (place == "-" || fs::is_other(place, ignored)))
    return BadInput("USAGE", "a list that is no file needs --name");
  const std::string name = arguments.Has("--name") ? arguments.Get("--name") : DefaultName(place);
  LYCEUM_ASSIGN_OR_RETURN(const Workspace space, Workspace::Open(name, arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(const auto configurations, ReadConfigurations(arguments, session));
  const bool waits = !arguments.Has("--no-wait");
  if (waits) LYCEUM_RETURN_IF_ERROR(space.MakeFolder());
  session.Remark(fmt::format("batch {}: {}, {}", name, Counted(tasks.size(), "task"),
                             Counted(configurations.size(), "configuration")));
  Batch batch = space.NewBatch(waits);
  LYCEUM_RETURN_IF_ERROR(batch.Run(tasks, configurations));
  return space.Conclude(batch);
}

absl::StatusOr<ExitStatus> ShowReport(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const Workspace space,
                          Workspace::Open(arguments.Get("NAME"), arguments, session));
  Batch batch = space.NewBatch(arguments.Has("--wait"));
  LYCEUM_RETURN_IF_ERROR(batch.Finish());
  return space.Conclude(batch);
}

absl::StatusOr<std::set<std::string>> ReadOutcomes(const Arguments& arguments) {
  const std::set<std::string> known = {"out of time", "out of memory", "gave up", "cancelled",
                                       "failed"};
  std::set<std::string> picked;
  for (const std::string& list : arguments.All("--outcome")) {
    for (const absl::string_view word : absl::StrSplit(list, ','))
      picked.insert(absl::StrReplaceAll(absl::AsciiStrToLower(absl::StripAsciiWhitespace(word)),
                                        {{"-", " "}, {"_", " "}}));
  }
  if (picked.empty())
    return std::set<std::string>{"out of time", "out of memory", "gave up", "cancelled"};
  if (std::ranges::includes(known, picked)) return picked;
  return BadInput("USAGE", "--outcome is out-of-time, out-of-memory, gave-up, cancelled or failed");
}

absl::StatusOr<ExitStatus> Retry(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const std::set<std::string> outcomes, ReadOutcomes(arguments));
  LYCEUM_ASSIGN_OR_RETURN(const Workspace space,
                          Workspace::Open(arguments.Get("NAME"), arguments, session));
  const v1::RunOptions& limits = session.run_options();
  // Under the limits that it had, a job that ran to its end would only end in the same way.
  const auto is_wanted = [&](const v1::Job& job) {
    v1::RunOptions merged = job.run();
    merged.MergeFrom(limits);
    return outcomes.contains(StandingOf(job)) &&
           (job.has_error() || job.outcome() == v1::OUTCOME_CANCELLED ||
            merged.SerializeAsString() != job.run().SerializeAsString());
  };
  Batch batch = space.NewBatch(!arguments.Has("--no-wait"));
  LYCEUM_RETURN_IF_ERROR(batch.Retry(is_wanted, limits));
  return space.Conclude(batch);
}

absl::StatusOr<ExitStatus> Cancel(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const Workspace space,
                          Workspace::Open(arguments.Get("NAME"), arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(const size_t count, space.NewBatch(false).Cancel());
  session.PrintLine("cancelled " + Counted(count, "job"));
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Delete(const Arguments& arguments, Session& session) {
  if (!session.has_server())
    return BadInput("USAGE", "without a server a batch is only its folder, so delete that");
  const std::string name = arguments.Get("NAME");
  LYCEUM_RETURN_IF_ERROR(CheckName(name));
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  LYCEUM_ASSIGN_OR_RETURN(const size_t count, DeleteFromServer(*server, name));
  session.PrintLine("deleted " + Counted(count, "job"));
  return ExitStatus::kAnswered;
}

}  // namespace
}  // namespace lyceum::cli::batch

namespace lyceum::cli {

std::vector<Command> BatchCommands() {
  using enum Parameter::Count;
  const Parameter name{"NAME", "NAME", "The batch", kRequired};
  const Parameter out{"--out", "FOLDER", "For the plans and reports; NAME-results by default"};
  const Parameter workers{"--workers", "N", "Jobs that run at once here; one a core by default"};
  const Parameter no_wait{"--no-wait", "", "Only submit to the server, and print the batch's name"};
  std::vector<Parameter> run = batch::ConfigurationParameters();
  run.insert(run.begin(), {"TASKS", "PATH", "A folder of PDDL files, or a task list", kRequired});
  run.insert(run.end(), {{"--name", "NAME", "The batch's name; by default made from the path"},
                         out,
                         workers,
                         no_wait});
  return {
      {.name = "batch",
       .summary = "Solve many PDDL tasks, and compare planners on them",
       .example = "lyceum batch run examples --name demo",
       .needs = Command::Needs::kNothing},
      {.name = "batch run",
       .summary = "Solve the tasks that the batch has not run yet, and report",
       .example = "lyceum batch run examples --name demo --config nolan --config best=--optimal",
       .parameters = run,
       .run = batch::Run,
       .makes_one_call = false},
      {.name = "batch report",
       .summary = "Write a batch's plans and reports, as far as it has come",
       .example = "lyceum batch report demo",
       .needs = Command::Needs::kConnection,
       .parameters = {name, {"--wait", "", "First wait until all jobs have ended"}, out, workers},
       .run = batch::ShowReport},
      {.name = "batch retry",
       .summary = "Run the jobs without an answer again, with new limits",
       .example = "lyceum batch retry demo --outcome out-of-time --time-limit 300",
       .parameters = {name,
                      {"--outcome", "OUTCOME",
                       "out-of-time, out-of-memory, gave-up, cancelled (all by default), or failed",
                       kRepeated},
                      out,
                      workers,
                      no_wait},
       .run = batch::Retry,
       .makes_one_call = false},
      {.name = "batch cancel",
       .summary = "Stop a batch's unfinished jobs",
       .example = "lyceum batch cancel demo",
       .needs = Command::Needs::kConnection,
       .parameters = {name, out},
       .run = batch::Cancel},
      {.name = "batch delete",
       .summary = "Remove a finished batch's jobs from the server",
       .example = "lyceum batch delete demo --server localhost:50051",
       .needs = Command::Needs::kConnection,
       .parameters = {name},
       .run = batch::Delete}};
}

}  // namespace lyceum::cli
