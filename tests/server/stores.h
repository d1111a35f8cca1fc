// The contract of the store: each test of this fixture runs on SQLite and on PostgreSQL.
#pragma once

#include <gmock/gmock.h>

#include "server/store/blobs.h"
#include "tests/support/postgres.h"

namespace lyceum::server {

using test::Must;

class OnEachStore : public testing::TestWithParam<test::Store> {
 protected:
  explicit OnEachStore(uint64_t most_bytes = 1'000'000'000)
      : postgres_(GetParam() == test::Store::kPostgres ? std::make_unique<test::Postgres>()
                                                       : nullptr),
        database_(Must(Database::Open(NewBackend()))),
        capacity_(database_->backend(), most_bytes) {}

  std::unique_ptr<Backend> NewBackend(double silence_seconds = 10) const {
    return postgres_ ? PostgresBackend(postgres_->address(), silence_seconds)
                     : SqliteBackend(state_.path() / "db");
  }

  // A change that must succeed.
  void Write(const Change& change) { ASSERT_EQ(database_->Write(change), absl::OkStatus()); }
  int64_t StoredBytes(const std::string& owner) {
    return Must(TallyOf(*database_, owner)).stored_bytes;
  }

  test::Scratch state_;
  std::unique_ptr<test::Postgres> postgres_;
  std::unique_ptr<Database> database_;
  Capacity capacity_;
  Blobs blobs_{*database_, capacity_};
};

}  // namespace lyceum::server
