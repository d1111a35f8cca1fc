// A backup holds the rows of every table, in a form that either store can load.
//
// After the line "LYCEUM BACKUP 1" come records: the length and the CRC-32 of a `BackupRow`, both
// 32 bits and little-endian, and then its bytes. One whose table is "end" ends the file.
#pragma once

#include <cstdio>

#include "server/store/backend.h"

namespace lyceum::server {

// One state of the store, which others may go on changing.
absl::Status WriteBackup(Backend& backend, std::FILE* file);

// An error if it has any job, file, key or user but the server's own.
absl::Status CheckStoreIsEmpty(Sql& sql);

// Into an empty store, which keeps its own admin and metrics tokens. After an error the transaction
// must not be committed.
absl::Status LoadBackup(Transaction& transaction, const Backend& backend, std::FILE* file);

}  // namespace lyceum::server
