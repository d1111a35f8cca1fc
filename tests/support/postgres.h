#pragma once

#include <memory>
#include <string>

#include "tests/support/process.h"

namespace lyceum::test {

// A PostgreSQL server of its own, with an empty database, on a socket in a scratch folder.
class Postgres {
 public:
  Postgres();
  Postgres(const Postgres&) = delete;
  Postgres& operator=(const Postgres&) = delete;
  ~Postgres() { Stop(); }

  // For `lyceumd --database`.
  std::string address() const;

  // Without warning, as if it had crashed.
  void Stop();
  void Start();

 private:
  Scratch folder_;
  std::unique_ptr<Process> process_;
};

// For tests that run on each store.
enum class Store : uint8_t { kSqlite, kPostgres };

inline std::string NameOf(Store store) { return store == Store::kSqlite ? "Sqlite" : "Postgres"; }

}  // namespace lyceum::test

#define LYCEUM_ON_EACH_STORE(suite)                                                                \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(test::Store::kSqlite, test::Store::kPostgres), \
                           [](const auto& each) { return test::NameOf(each.param); })
