#include "clients/cli/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "absl/cleanup/cleanup.h"
#include "clients/cli/replaced_model.h"
#include "services/core/text.h"

namespace lyceum::cli {
namespace {

namespace fs = std::filesystem;

// Such as /dev/null, which a rename would destroy.
bool IsDeviceOrPipe(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

// A link keeps pointing to the file.
fs::path TargetOf(const std::string& path) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
  return error ? fs::absolute(path) : target;
}

mode_t ModeFor(const fs::path& target) {
  struct stat existing{};
  if (stat(target.c_str(), &existing) == 0) return existing.st_mode & ACCESSPERMS;
  const mode_t mask = umask(0);
  umask(mask);
  return DEFFILEMODE & ~mask;
}

}  // namespace

absl::Status CheckOutputPath(const std::string& path, const std::vector<std::string>& inputs) {
  const auto refusal = [&](std::string_view why) {
    return BadInput("UNWRITABLE_FILE", fmt::format("cannot write '{}': {}", Printable(path), why));
  };
  std::error_code ignored;
  if (path.empty() || path == "-") return refusal("give the name of a file");
  if (path.ends_with('/') || fs::is_directory(path, ignored)) return refusal("it is a folder");
  if (IsDeviceOrPipe(path)) return absl::OkStatus();
  for (const std::string& input : inputs) {
    if (fs::equivalent(path, input, ignored)) return refusal("it is also an input");
  }
  constexpr std::string_view kTokensHeader = "user,name,token";
  if (ReadFile(path, kTokensHeader.size()).value_or("") == kTokensHeader)
    return refusal("it has the only copy of users' tokens");
  const fs::path target = TargetOf(path);
  if (!fs::is_directory(target.parent_path(), ignored)) return refusal("there is no such folder");
  if (access(target.parent_path().c_str(), W_OK) != 0) return refusal("its folder is read-only");
  if (fs::exists(target, ignored) && access(target.c_str(), W_OK) != 0)
    return refusal("it is read-only");
  return absl::OkStatus();
}

// The folder is what is locked, since the file may not exist yet, and is replaced by another.
FileDescriptor LockForUpdate(const std::string& path, const Session& session) {
  if (session.has_server() || path.empty()) return FileDescriptor();
  FileDescriptor folder(open(TargetOf(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  flock(folder.number(), LOCK_EX);
  return folder;
}

absl::Status WriteOutputFile(const std::string& path, std::string_view bytes) {
  if (IsDeviceOrPipe(path)) return AppendToFile(path, bytes);
  LYCEUM_RETURN_IF_ERROR(CheckMayReplace(path, KindOfModel(bytes)));
  const fs::path target = TargetOf(path);
  std::string draft = target.parent_path() / ".lyceum-XXXXXX";
  const FileDescriptor file(mkstemp(draft.data()));
  if (file.number() < 0) return SystemError(fmt::format("cannot write {}", Printable(path)));
  const absl::Cleanup remove_draft = [&] { unlink(draft.c_str()); };
  LYCEUM_RETURN_IF_ERROR(AppendToFile(draft, bytes));
  fchmod(file.number(), ModeFor(target));
  return MoveDurably(draft, target);
}

absl::StatusOr<ExitStatus> Deliver(v1::Outcome outcome, std::string_view text,
                                   const Arguments& arguments, const Session& session) {
  if (outcome != v1::OUTCOME_SOLVED) return session.Conclude(outcome);
  if (arguments.Has("--out")) {
    LYCEUM_RETURN_IF_ERROR(WriteOutputFile(arguments.Get("--out"), text));
  } else {
    session.PrintLine(text.substr(0, text.size() - 1));
  }
  return ExitStatus::kAnswered;
}

}  // namespace lyceum::cli
