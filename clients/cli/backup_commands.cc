// A backup may be larger than memory, so it passes through in parts.
#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "absl/cleanup/cleanup.h"
#include "clients/cli/accounts.h"
#include "clients/cli/output_file.h"
#include "services/core/files.h"
#include "services/core/input_limits.h"

namespace lyceum::cli {
namespace {

absl::Status Download(Connection& server, const v1::Backup& backup, const std::string& path) {
  v1::ReadBackupRequest request;
  request.set_id(backup.id());
  for (v1::ReadBackupResponse part; request.offset() < backup.size();) {
    LYCEUM_RETURN_IF_ERROR(server.Call(request, part, nullptr));
    if (part.data().empty()) return absl::DataLossError("the server's backup is cut short");
    LYCEUM_RETURN_IF_ERROR(AppendToFile(path, part.data()));
    request.set_offset(request.offset() + part.data().size());
  }
  return absl::OkStatus();
}

absl::StatusOr<ExitStatus> Backup(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  const std::string out = arguments.Get("--out");
  LYCEUM_RETURN_IF_ERROR(CheckOutputPath(out, {}));
  if (std::error_code ignored; std::filesystem::is_other(out, ignored))
    return BadInput("UNWRITABLE_FILE", "a backup goes to an ordinary file");
  const std::filesystem::path target =
      std::filesystem::weakly_canonical(std::filesystem::absolute(out));
  std::string draft = target.string() + ".XXXXXX";
  const FileDescriptor file(mkstemp(draft.data()));
  if (file.number() < 0) return SystemError(fmt::format("cannot write {}", Printable(out)));
  const absl::Cleanup remove_draft = [&] { unlink(draft.c_str()); };
  v1::CreateBackupRequest request;
  LYCEUM_ASSIGN_OR_RETURN(const auto backup, Ask<v1::Backup>(request, session));
  LYCEUM_RETURN_IF_ERROR(Download(*server, backup, draft));
  LYCEUM_RETURN_IF_ERROR(MoveDurably(draft, target));
  session.PrintLine(fmt::format("wrote {} to {}", Counted(backup.size(), "byte"), out));
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Restore(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  const std::string path = arguments.Get("BACKUP");
  const auto file =
      path == "-" ? FileDescriptor(dup(STDIN_FILENO)) : FileDescriptor::Open(path, O_RDONLY);
  if (!file.ok()) return BadInput("UNREADABLE_FILE", MessageOf(file.status()));
  v1::Backup backup;
  for (v1::RestoreBackupRequest part; !part.is_last(); part.set_id(backup.id())) {
    LYCEUM_ASSIGN_OR_RETURN(*part.mutable_data(),
                            ReadAll(file->number(), Printable(path), kMebibyte));
    part.set_is_last(part.data().empty());
    LYCEUM_RETURN_IF_ERROR(server->Call(part, backup, nullptr));
  }
  LYCEUM_RETURN_IF_ERROR(session.PrintIfJson(backup));
  session.PrintLine(fmt::format("restored {}", Counted(backup.size(), "byte")));
  return ExitStatus::kAnswered;
}

}  // namespace

std::vector<Command> BackupCommands() {
  return {
      ServerCommand("admin backup", "Copy one state of the whole store to a file",
                    "--out lab.backup",
                    {{"--out", "FILE", "Where to write it", Parameter::Count::kRequired}}, Backup),
      ServerCommand(
          "admin restore", "Load a backup into an empty store of either kind", "lab.backup",
          {{"BACKUP", "FILE", "From 'admin backup', and not gzipped", Parameter::Count::kRequired}},
          Restore)};
}

}  // namespace lyceum::cli
