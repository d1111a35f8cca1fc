#include "server/admin/erasure.h"
#include "server/jobs/job_queue.h"
#include "services/runtime/sha256.h"
#include "tests/server/stores.h"

namespace lyceum::server {
namespace {

using testing::ElementsAre;

class JobTableTest : public OnEachStore {
 protected:
  uint64_t Add(const std::string& owner, const std::string& batch = "",
               std::vector<std::string> blobs = {}, const std::string& request_id = "") {
    NewJob made{.blobs = std::move(blobs)};
    made.job.set_batch(batch);
    made.job.set_request_id(request_id);
    return Must(database_->WriteAndGet([&](Transaction& transaction) {
             return InsertJob(transaction, capacity_, owner, made);
           }))
        .id();
  }

  v1::Job Get(uint64_t id, const std::string& owner = "a") {
    return Must(ReadJob(*database_, owner, id, {.result = true, .place = true}));
  }

  void Start(uint64_t id) {
    Write([&](Transaction& transaction) { return MarkRunning(transaction, id); });
  }
  void Lose(uint64_t id, Loss loss) {
    Start(id);
    Write([&](Transaction& transaction) { return PutBack(transaction, id, loss); });
  }
  void End(uint64_t id, const std::string& result) {
    v1::Job job = Get(id);
    job.set_state(v1::JOB_STATE_DONE);
    job.mutable_result()->set_value(result);
    Write([&](Transaction& transaction) { return EndJob(transaction, "a", job); });
  }

  std::vector<uint64_t> Listed(v1::ListJobsRequest request) {
    std::vector<uint64_t> ids;
    request.set_page_size(2);
    do {
      const v1::ListJobsResponse page = Must(ListJobs(*database_, "a", request));
      for (const v1::Job& job : page.jobs()) ids.push_back(job.id());
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    return ids;
  }
};

TEST_P(JobTableTest, OnlyWhatAToolSubmittedGoesADayAfterItsEnd) {
  const uint64_t old = Add("a", "pddl-tools", {}, "pddl-tools/1");
  const uint64_t users_own = Add("a", "pddl-tools");
  const uint64_t recent = Add("a", "pddl-tools", {}, "pddl-tools/2");
  const uint64_t waiting = Add("a", "pddl-tools", {}, "pddl-tools/3");
  for (const uint64_t id : {old, users_own, recent}) End(id, "plan");
  Write([&](Transaction& transaction) {
    LYCEUM_RETURN_IF_ERROR(
        transaction.Execute("INSERT INTO users VALUES ('a', '', 2, 0, 1, NULL)"));
    return transaction.Execute("UPDATE jobs SET ended_at = ended_at - $1 WHERE id < $2",
                               {25 * 3'600'000, recent});
  });
  ASSERT_TRUE(EraseSomeOldToolJobs(*database_).ok());
  EXPECT_THAT(Listed({}), ElementsAre(waiting, recent, users_own));
}

TEST_P(JobTableTest, AJobKeepsItsFirstResultAndItsBlobsUntilItIsRemoved) {
  const std::string hash = Sha256("input");
  Write([&](Transaction& transaction) { return blobs_.Put(transaction, "a", hash, "input"); });
  const uint64_t id = Add("a", "", {hash});
  End(id, "first");
  End(id, "second");
  EXPECT_EQ(Get(id).result().value(), "first");
  EXPECT_EQ(Must(TallyOf(*database_, "a")).unfinished_jobs, 0);
  EXPECT_EQ(ReasonOf(ReadJob(*database_, "b", id).status()), "JOB_NOT_FOUND");

  const Change sweep = [](Transaction& transaction) {
    return Blobs::Sweep(transaction, std::chrono::system_clock::now() + std::chrono::hours(1));
  };
  Write(sweep);
  EXPECT_TRUE(Blobs::Size(*database_, "a", hash).ok());
  Write([&](Transaction& transaction) { return RemoveJob(transaction, id); });
  Write(sweep);
  EXPECT_EQ(StoredBytes("a"), 0);
  EXPECT_EQ(StoredBytes(kWholeStore), 0);
  EXPECT_GT(Add("a"), id);
}

TEST_P(JobTableTest, LostServersNeverFailAJobButItsSecondDeadWorkerDoes) {
  const uint64_t id = Add("a");
  for (const Loss loss : {Loss::kServer, Loss::kWorker, Loss::kServer}) Lose(id, loss);
  EXPECT_EQ(Get(id).state(), v1::JOB_STATE_QUEUED);
  EXPECT_EQ(Get(id).retries(), 3);
  Lose(id, Loss::kWorker);
  EXPECT_EQ(Get(id).error().reason(), "WORKER_DIED");

  const uint64_t cancelled = Add("a");
  Start(cancelled);
  Write([&](Transaction& transaction) { return CancelJob(transaction, "a", cancelled).status(); });
  EXPECT_FALSE(Must(IsWanted(*database_, cancelled)));
  Lose(cancelled, Loss::kServer);
  EXPECT_EQ(Get(cancelled).outcome(), v1::OUTCOME_CANCELLED);
  EXPECT_THAT(Must(OwnersWithJobs(*database_)), testing::IsEmpty());
}

TEST_P(JobTableTest, ListsPageThroughEachFilterAndPlacesCountOthersTurns) {
  std::vector<uint64_t> ids;
  for (const char* batch : {"x", "y", "x", "x", "y"}) ids.push_back(Add("a", batch));
  const uint64_t others = Add("b", "x");
  End(ids[0], "");
  Start(ids[1]);
  v1::ListJobsRequest request;
  EXPECT_THAT(Listed(request), ElementsAre(ids[4], ids[3], ids[2], ids[1], ids[0]));
  request.set_state(v1::JOB_STATE_QUEUED);
  EXPECT_THAT(Listed(request), ElementsAre(ids[4], ids[3], ids[2]));
  request.set_batch("x");
  EXPECT_THAT(Listed(request), ElementsAre(ids[3], ids[2]));

  EXPECT_EQ(Get(others, "b").place(), 1);
  EXPECT_THAT((std::array{Get(ids[2]).place(), Get(ids[3]).place(), Get(ids[4]).place()}),
              ElementsAre(1, 3, 4));
  EXPECT_EQ(Must(ListJobs(*database_, "a", {})).jobs(0).place(), 4);
}

LYCEUM_ON_EACH_STORE(JobTableTest);

}  // namespace
}  // namespace lyceum::server
