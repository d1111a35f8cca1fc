#include "clients/cli/batch/journal.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "services/core/text.h"
#include "services/runtime/sha256.h"

namespace lyceum::cli::batch {
namespace {

constexpr std::string_view kFirstLine = "lyceum journal 1\n";

std::string CheckOf(const std::string& text) { return Sha256(text).substr(0, 8); }

}  // namespace

absl::Status Journal::Load() {
  std::error_code ignored;
  if (!std::filesystem::exists(path_, ignored)) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path_, SIZE_MAX));
  if (!bytes.empty() && !bytes.starts_with(kFirstLine))
    return BadInput("INVALID_JOURNAL", fmt::format("{} is no journal of this version of Lyceum; "
                                                   "choose another folder with --out",
                                                   Printable(path_.native())));
  loaded_bytes_ = bytes.size();
  for (const absl::string_view line : absl::StrSplit(bytes, '\n')) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(line, ' ');
    std::string record;
    v1::Job job;
    if (CheckOf(parts.second) == parts.first && absl::Base64Unescape(parts.second, &record) &&
        job.ParseFromString(record))
      jobs_[job.id()].Swap(&job);
  }
  return absl::OkStatus();
}

absl::Status Journal::Claim() {
  if (lock_.number() >= 0) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(FileDescriptor file, FileDescriptor::Open(path_, O_RDWR | O_CREAT));
  std::error_code ignored;
  if (flock(file.number(), LOCK_EX | LOCK_NB) != 0 ||
      std::filesystem::file_size(path_, ignored) != loaded_bytes_)
    return BadInput("BATCH_IN_USE", fmt::format("another batch is running in {}",
                                                Printable(path_.parent_path().native())));
  lock_ = std::move(file);
  // The last line may have been cut short.
  return AppendToFile(path_, loaded_bytes_ == 0 ? kFirstLine : "\n");
}

absl::Status Journal::Put(v1::Job job) {
  if (job.id() == 0) job.set_id(jobs_.empty() ? 1 : jobs_.rbegin()->first + 1);
  const std::string text = absl::Base64Escape(job.SerializeAsString());
  LYCEUM_RETURN_IF_ERROR(AppendToFile(path_, fmt::format("{} {}\n", CheckOf(text), text)));
  jobs_[job.id()].Swap(&job);
  return absl::OkStatus();
}

}  // namespace lyceum::cli::batch
