#include "clients/cli/session.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "services/core/input_limits.h"
#include "services/core/machine.h"
#include "services/core/text.h"
#include "services/runtime/json.h"
#include "services/runtime/source.h"

namespace lyceum::cli {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";
constexpr uint32_t kMaxIndent = 30;

// So that the examples of the help texts work in any folder.
std::filesystem::path OrInstalledExample(const std::string& path) {
  std::error_code ignored;
  if (!path.starts_with("examples/") || std::filesystem::exists(path, ignored)) return path;
  const std::filesystem::path installed = SiblingProgram("../share/lyceum") / path;
  return std::filesystem::exists(installed, ignored) ? installed : std::filesystem::path(path);
}

void WriteLine(std::FILE* stream, std::string_view line) {
  std::fwrite(line.data(), 1, line.size(), stream);
  std::fputc('\n', stream);
}

void ShowTrace(const v1::Trace& trace) {
  for (const v1::Trace::Step& step : trace.steps()) {
    WriteLine(stderr,
              fmt::format("{:<7} {:{}}{}{}{}", step.kind(), "", std::min(step.depth(), kMaxIndent),
                          step.subject(), step.detail().empty() ? "" : "  ", step.detail()));
  }
  if (trace.truncated()) WriteLine(stderr, "(later steps are left out)");
}

}  // namespace

ExitStatus ExitStatusOf(v1::Outcome outcome) {
  if (outcome == v1::OUTCOME_SOLVED || outcome == v1::OUTCOME_SOLVED_OPTIMALLY)
    return ExitStatus::kAnswered;
  return outcome == v1::OUTCOME_UNSOLVABLE ? ExitStatus::kDefiniteNo : ExitStatus::kNoAnswer;
}

ExitStatus ExitStatusOf(const absl::Status& status) {
  const bool is_users = absl::IsInvalidArgument(status) || absl::IsNotFound(status) ||
                        absl::IsUnauthenticated(status) || absl::IsPermissionDenied(status) ||
                        absl::IsAlreadyExists(status) || absl::IsFailedPrecondition(status);
  return is_users ? ExitStatus::kBadInput : ExitStatus::kFault;
}

absl::StatusOr<v1::Source> Session::ReadSource(const std::string& path) {
  if (!diversion_.reads_files) return v1::Source();
  const bool is_standard_input = path == "-";
  if (is_standard_input && std::exchange(has_read_standard_input_, true)) {
    return BadInput("USAGE", "only one file can be '-'");
  }
  v1::Source source;
  source.set_name(is_standard_input ? "<stdin>" : Printable(path));
  absl::StatusOr<std::string> bytes =
      is_standard_input ? ReadAll(STDIN_FILENO, source.name(), kMaxSourceBytes + 1)
                        : ReadFile(OrInstalledExample(path), kMaxSourceBytes + 1);
  if (!bytes.ok()) return BadInput("UNREADABLE_FILE", MessageOf(bytes.status()));
  if (bytes->size() > kMaxSourceBytes) return SourceTooLarge(source.name());
  source.set_data(*std::move(bytes));
  return source;
}

absl::StatusOr<Connection*> Session::Connect() {
  if (connection_ == nullptr) {
    LYCEUM_ASSIGN_OR_RETURN(connection_,
                            has_server() ? ConnectToServer(options_.server) : ConnectLocally());
  }
  return connection_.get();
}

absl::StatusOr<Connection*> Session::Server() {
  if (has_server()) return Connect();
  return BadInput("USAGE", "this needs a server; give --server HOST:PORT, or set LYCEUM_SERVER");
}

absl::Status Session::Call(Message& request, Message& reply, const EventListener& on_draft) {
  LYCEUM_RETURN_IF_ERROR(Connect().status());
  SetPart(request, options_.run);
  const bool is_terminal = isatty(STDERR_FILENO) == 1;
  const EventListener on_event = [&](const Message& event) {
    if (const auto* progress = dynamic_cast<const v1::Progress*>(&event)) {
      ShowProgress(*progress);
    } else if (on_draft) {
      if (options_.json) WriteLine(stdout, ToJson(event).value_or(""));
      on_draft(event);
      std::fflush(stdout);
    }
  };
  const absl::Status status =
      diversion_.answer
          ? diversion_.answer(request, reply)
          : connection_->Call(request, reply, is_terminal || on_draft ? on_event : nullptr);
  ShowProgress({});
  LYCEUM_RETURN_IF_ERROR(status);
  if (options_.json) {
    LYCEUM_RETURN_IF_ERROR(PrintJson(reply));
  } else if (const auto* trace = MutablePart<v1::Trace>(reply)) {
    ShowTrace(*trace);
  }
  return absl::OkStatus();
}

void Session::ShowProgress(const v1::Progress& progress) {
  if (isatty(STDERR_FILENO) != 1) return;
  std::string line = progress.phase();
  for (const v1::Progress::Figure& figure : progress.figures()) {
    line += fmt::format(", {} {:.10g}", figure.name(), figure.value());
  }
  std::fputs((kEraseLine + Abbreviate(line, 79)).c_str(), stderr);
}

absl::Status Session::PrintJson(Message& reply) {
  auto* const artifact = PresentPart<v1::Artifact>(reply);
  std::string file;
  if (artifact != nullptr) artifact->mutable_data()->swap(file);
  LYCEUM_ASSIGN_OR_RETURN(const std::string json, ToJson(reply));
  if (artifact != nullptr) artifact->mutable_data()->swap(file);
  WriteLine(stdout, json);
  return absl::OkStatus();
}

void Session::PrintLine(std::string_view line) const {
  if (!options_.json) WriteLine(stdout, line);
}

ExitStatus Session::Conclude(v1::Outcome outcome) const {
  if (outcome != v1::OUTCOME_SOLVED) Remark("stopped: " + InWords(outcome));
  return ExitStatusOf(outcome);
}

void Session::Remark(std::string_view line) const {
  if (!options_.json) WriteLine(stderr, line);
}

}  // namespace lyceum::cli
