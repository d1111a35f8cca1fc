#include "server/admin/backup_service.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "server/store/backup.h"
#include "services/core/input_limits.h"
#include "services/runtime/new_token.h"

namespace lyceum::server {
namespace {

// A backup must not take the room that acknowledged jobs need for their results.
absl::Status CheckRoom(const std::filesystem::path& folder, uint64_t bytes) {
  constexpr uint64_t kReserveBytes = 32 * kMebibyte;
  std::error_code ignored;
  return std::filesystem::space(folder, ignored).available < bytes + kReserveBytes
             ? DiskFull()
             : absl::OkStatus();
}

}  // namespace

struct Backups::Transfer {
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file;
  std::string id;
  Clock::time_point last_use = Clock::now();

  absl::StatusOr<v1::Backup> Describe() {
    struct stat facts{};
    if (std::fflush(file.get()) != 0 || fstat(fileno(file.get()), &facts) != 0)
      return SystemError("cannot write the backup");
    last_use = Clock::now();
    v1::Backup backup;
    backup.set_id(id);
    backup.set_size(facts.st_size);
    return backup;
  }
};

Backups::Backups(Database& database, Accounts& accounts, std::filesystem::path folder)
    : database_(database), accounts_(accounts), folder_(std::move(folder)) {}

Backups::~Backups() = default;

absl::Status Backups::Begin(uint64_t expected_bytes) {
  transfer_.reset();
  LYCEUM_RETURN_IF_ERROR(CheckRoom(folder_, expected_bytes));
  LYCEUM_ASSIGN_OR_RETURN(const std::string secret, NewToken());
  std::string path = folder_ / "backup-XXXXXX";
  std::FILE* const file = fdopen(mkostemp(path.data(), O_CLOEXEC), "w+");
  if (file == nullptr) return SystemError("cannot make a file for the backup");
  unlink(path.c_str());
  transfer_ =
      std::make_unique<Transfer>(Transfer{{file, std::fclose}, secret.substr(secret.size() / 2)});
  return absl::OkStatus();
}

absl::Status Backups::Resume(const std::string& id) {
  if (transfer_ == nullptr || transfer_->id != id) {
    return Error(absl::StatusCode::kNotFound, "BACKUP_NOT_FOUND",
                 "this server no longer has the backup, or has begun another; start again");
  }
  transfer_->last_use = Clock::now();
  return absl::OkStatus();
}

absl::StatusOr<v1::Backup> Backups::Create() {
  const std::lock_guard lock(mutex_);
  LYCEUM_ASSIGN_OR_RETURN(const Tally whole, TallyOf(database_, kWholeStore));
  LYCEUM_RETURN_IF_ERROR(Begin(whole.stored_bytes));
  absl::Status status = WriteBackup(database_.backend(), transfer_->file.get());
  if (status.ok()) return transfer_->Describe();
  transfer_.reset();
  return status;
}

absl::StatusOr<v1::ReadBackupResponse> Backups::Read(const v1::ReadBackupRequest& request) {
  const std::lock_guard lock(mutex_);
  LYCEUM_RETURN_IF_ERROR(Resume(request.id()));
  v1::ReadBackupResponse reply;
  std::string& data = *reply.mutable_data() = std::string(kMebibyte, '\0');
  const ssize_t size = pread(fileno(transfer_->file.get()), data.data(), data.size(),
                             std::min<uint64_t>(request.offset(), INT64_MAX / 2));
  if (size < 0) return SystemError("cannot read the backup");
  data.resize(size);
  return reply;
}

absl::StatusOr<v1::Backup> Backups::Restore(const v1::RestoreBackupRequest& request) {
  const std::lock_guard lock(mutex_);
  if (request.id().empty()) LYCEUM_RETURN_IF_ERROR(CheckStoreIsEmpty(database_));
  LYCEUM_RETURN_IF_ERROR(request.id().empty() ? Begin(0) : Resume(request.id()));
  const std::string& data = request.data();
  LYCEUM_RETURN_IF_ERROR(CheckRoom(folder_, data.size()));
  if (std::fwrite(data.data(), 1, data.size(), transfer_->file.get()) != data.size())
    return SystemError("cannot keep the backup");
  LYCEUM_ASSIGN_OR_RETURN(v1::Backup backup, transfer_->Describe());
  if (!request.is_last()) return backup;
  const std::unique_ptr<Transfer> whole = std::move(transfer_);
  return accounts_.Change([&](Transaction& transaction) -> absl::StatusOr<v1::Backup> {
    if (std::fseek(whole->file.get(), 0, SEEK_SET) != 0)
      return SystemError("cannot read the backup");
    LYCEUM_RETURN_IF_ERROR(LoadBackup(transaction, database_.backend(), whole->file.get()));
    return backup;
  });
}

void Backups::DropIdle() {
  constexpr double kPatienceSeconds = 60;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (lock && transfer_ != nullptr && SecondsSince(transfer_->last_use) > kPatienceSeconds)
    transfer_.reset();
}

void AddBackupService(Dispatcher& dispatcher, Backups& backups) {
  dispatcher.AddHandler<v1::CreateBackupRequest>(
      [&](const Caller&, const auto&) { return backups.Create(); }, v1::ROLE_ADMIN);
  dispatcher.AddHandler<v1::ReadBackupRequest>(
      [&](const Caller&, const auto& request) { return backups.Read(request); }, v1::ROLE_ADMIN);
  dispatcher.AddHandler<v1::RestoreBackupRequest>(
      [&](const Caller&, const auto& request) { return backups.Restore(request); }, v1::ROLE_ADMIN);
}

}  // namespace lyceum::server
