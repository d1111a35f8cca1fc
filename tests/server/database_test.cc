#include <fmt/core.h>

#include <future>

#include "server/auth/accounts.h"
#include "server/auth/tokens.h"
#include "server/store/references.h"
#include "server/store/schema.h"
#include "services/runtime/sha256.h"
#include "tests/server/stores.h"

namespace lyceum::server {
namespace {

using DatabaseTest = OnEachStore;

Change AddBytes(int64_t bytes) {
  return [=](Transaction& transaction) {
    return AddToTally(transaction, "a", {.stored_bytes = bytes});
  };
}

absl::Status WriteUnder(Lease& lease, const Change& change) {
  const auto result = std::make_shared<std::promise<absl::Status>>();
  lease.Write(change, [result](const absl::Status& status) { result->set_value(status); });
  return result->get_future().get();
}

TEST_P(DatabaseTest, AFailedChangeLeavesNothingAndSparesThoseThatShareItsCommit) {
  std::promise<void> all_wait;
  std::vector<bool> results;
  const ChangeDone note = [&](const absl::Status& status) { results.push_back(status.ok()); };
  database_->WriteLater(
      [&](Transaction&) {
        all_wait.get_future().wait();
        return absl::OkStatus();
      },
      [](const absl::Status&) {});
  database_->WriteLater(AddBytes(1), note);
  database_->WriteLater(
      [](Transaction& transaction) {
        LYCEUM_RETURN_IF_ERROR(AddBytes(10)(transaction));
        return transaction.Execute("INSERT INTO tallies VALUES ('a', 0, 0)");
      },
      note);
  database_->WriteLater(AddBytes(100), note);
  all_wait.set_value();
  Write(AddBytes(1000));
  EXPECT_THAT(results, testing::ElementsAre(true, false, true));
  EXPECT_EQ(StoredBytes("a"), 1101);
}

TEST_P(DatabaseTest, ALeaseHasOneHolderAtATime) {
  std::unique_ptr<Lease> first = Must(database_->TryLease(7));
  ASSERT_NE(first, nullptr);
  EXPECT_EQ(Must(database_->TryLease(7)), nullptr);
  EXPECT_NE(Must(database_->TryLease(8)), nullptr);
  EXPECT_TRUE(WriteUnder(*first, AddBytes(1)).ok());
  first.reset();
  EXPECT_TRUE(test::Eventually([&] { return Must(database_->TryLease(7)) != nullptr; }));
}

TEST_P(DatabaseTest, AStoreFromANewerReleaseIsLeftAlone) {
  ASSERT_TRUE(Must(NewBackend()->Connect())->SetSchemaVersion(1000).ok());
  EXPECT_EQ(ReasonOf(Database::Open(NewBackend()).status()), "STORE_TOO_NEW");
}

TEST_P(DatabaseTest, ResettingRevokesTheOldToken) {
  ASSERT_TRUE(IssueFirstTokens(*database_, state_.path(), false).ok());
  std::string header = "Bearer " + test::Contents(state_.path() / "admin.token");
  header.pop_back();
  Accounts accounts(*database_);
  for (const bool reset : {false, true}) {
    ASSERT_TRUE(IssueFirstTokens(*database_, state_.path(), reset).ok());
    ASSERT_TRUE(accounts.Reload().ok());
    EXPECT_EQ(accounts.Authenticate(header).ok(), !reset);
  }
}

LYCEUM_ON_EACH_STORE(DatabaseTest);

TEST(SharedStoreTest, AHolderThatFallsSilentIsReplacedAndFencedOff) {
  const test::Postgres postgres;
  const auto frozen = Must(Database::Open(PostgresBackend(postgres.address(), 0.3)));
  const auto other = Must(Database::Open(PostgresBackend(postgres.address(), 10)));
  const std::unique_ptr<Lease> stale = Must(frozen->TryLease(7));
  ASSERT_TRUE(test::Eventually([&] { return Must(other->TryLease(7)) != nullptr; }));
  EXPECT_EQ(ReasonOf(WriteUnder(*stale, AddBytes(1))), "STORE_UNAVAILABLE");
  EXPECT_EQ(Must(TallyOf(*other, "a")).stored_bytes, 0);
}

TEST(SharedStoreTest, NewsReachesOtherServersAlsoAfterARestart) {
  test::Postgres postgres;
  const auto speaker = Must(Database::Open(PostgresBackend(postgres.address(), 10)));
  const auto listener = Must(Database::Open(PostgresBackend(postgres.address(), 10)));
  std::atomic<bool> has_heard = false;
  const auto subscription = listener->Subscribe(
      [&](const std::string& news) { has_heard = has_heard || news == "hello"; });
  postgres.Stop();
  EXPECT_EQ(ReasonOf(speaker->Write(AddBytes(1))), "STORE_UNAVAILABLE");
  postgres.Start();
  const Change announce = [](Transaction& transaction) {
    transaction.Announce("hello");
    return absl::OkStatus();
  };
  EXPECT_TRUE(test::Eventually([&] { return speaker->Write(announce).ok() && has_heard; }));
}

TEST(SqliteTest, AFullDiskRefusesAChangeAndKeepsTheEarlierOnes) {
  const test::Scratch folder;
  const auto database = Must(Database::Open(SqliteBackend(folder.path() / "db")));
  const Capacity capacity(database->backend(), UINT64_MAX);
  const Blobs blobs(*database, capacity);
  const auto put = [&](const std::string& bytes) {
    return database->Write([&](Transaction& transaction) {
      return blobs.Put(transaction, "a", Sha256(bytes), bytes);
    });
  };
  ASSERT_TRUE(put("small").ok());
  ASSERT_TRUE(database
                  ->Write([](Transaction& transaction) {
                    return transaction.Script("PRAGMA max_page_count = 200");
                  })
                  .ok());
  EXPECT_EQ(ReasonOf(put(std::string(2'000'000, 'x'))), "DISK_FULL");
  EXPECT_TRUE(put("again").ok());
  EXPECT_EQ(Must(Blobs::Read(*database, "a", Sha256("small"), 10)), "small");
  EXPECT_EQ(Must(TallyOf(*database, "a")).stored_bytes, 10);
}

TEST(SqliteTest, ADataDirectoryOfFormatOneKeepsItsModels) {
  const test::Scratch folder;
  const std::string hash = Sha256("model");
  std::filesystem::create_directory(folder.path() / "blobs");
  folder.Write("blobs/" + hash, "model");
  std::unique_ptr<Backend> backend = SqliteBackend(folder.path() / "db");
  ASSERT_TRUE(Migrate(*backend, 1).ok());
  ASSERT_TRUE(Must(backend->Connect())
                  ->Script(fmt::format("INSERT INTO blobs VALUES ('a', '{0}', 1700000000); INSERT "
                                       "INTO blob_references VALUES (1, 'a', 'm', 4, '{0}')",
                                       hash))
                  .ok());

  const auto database = Must(Database::Open(std::move(backend)));
  const Capacity capacity(database->backend(), 1);
  ASSERT_TRUE(Blobs(*database, capacity).ImportFiles(folder.path() / "blobs").ok());
  EXPECT_EQ(Must(FindReference(*database, "a", "m", 0)).version(), 4);
  EXPECT_EQ(Must(Blobs::Read(*database, "a", hash, 10)), "model");
  EXPECT_EQ(Must(TallyOf(*database, "a")).stored_bytes, 5);
}

}  // namespace
}  // namespace lyceum::server
