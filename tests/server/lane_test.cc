#include "server/scheduler/lane.h"

#include <gmock/gmock.h>

#include <future>

#include "tests/support/process.h"

namespace lyceum::server {
namespace {

using testing::ElementsAre;

class LaneTest : public testing::Test {
 protected:
  void Open(const Lane::Options& options) {
    lane_ = std::make_unique<Lane>(options, metrics_.ForLane("test"));
  }

  // The task notes its name and then waits for `Release`.
  absl::Status Submit(const std::string& name, uint64_t memory_bytes = 0) {
    return lane_->Submit({.id = ++submitted_,
                          .user = name.substr(0, 1),
                          .waiting_bytes = 1,
                          .memory_bytes = memory_bytes,
                          .run = [this, name] {
                            Note(name);
                            released_.wait();
                          }});
  }

  void Note(const std::string& name) {
    const std::lock_guard lock(mutex_);
    started_.push_back(name);
  }

  std::vector<std::string> Started(size_t at_least) {
    std::vector<std::string> copy;
    test::Eventually([&] {
      const std::lock_guard lock(mutex_);
      copy = started_;
      return copy.size() >= at_least;
    });
    return copy;
  }

  void Release() { release_.reset(); }
  void TearDown() override { Release(); }

  Metrics metrics_;
  std::unique_ptr<std::promise<void>> release_ = std::make_unique<std::promise<void>>();
  std::shared_future<void> released_ = release_->get_future();
  std::mutex mutex_;
  std::vector<std::string> started_;
  uint64_t submitted_ = 0;
  std::unique_ptr<Lane> lane_;
};

TEST_F(LaneTest, UsersTakeTurns) {
  Open({.threads = 1, .max_waiting = 10});
  ASSERT_TRUE(Submit("a1").ok());
  Started(1);
  for (const char* name : {"a2", "a3", "a4", "b1", "b2"}) ASSERT_TRUE(Submit(name).ok());
  Release();
  EXPECT_THAT(Started(6), ElementsAre("a1", "b1", "a2", "b2", "a3", "a4"));
}

TEST_F(LaneTest, AFullQueueRefusesUntilATaskIsWithdrawn) {
  Open({.threads = 1, .max_waiting = 1});
  ASSERT_TRUE(Submit("a1").ok());
  Started(1);
  ASSERT_TRUE(Submit("a2").ok());
  EXPECT_EQ(ReasonOf(Submit("a3")), "QUEUE_FULL");
  EXPECT_FALSE(lane_->Withdraw("a", 1));
  EXPECT_TRUE(lane_->Withdraw("a", 2));
  ASSERT_TRUE(Submit("a4").ok());
  Release();
  EXPECT_THAT(Started(2), ElementsAre("a1", "a4"));
}

TEST_F(LaneTest, WaitingBytesAreBoundedToo) {
  Open({.threads = 0, .max_waiting = 10, .max_waiting_bytes = 1});
  ASSERT_TRUE(Submit("a1").ok());
  EXPECT_EQ(ReasonOf(Submit("a2")), "QUEUE_FULL");
}

TEST_F(LaneTest, ATaskWaitsForMemoryThoughAThreadIsFree) {
  Open({.threads = 2, .max_waiting = 10, .memory_bytes = 100});
  ASSERT_TRUE(Submit("a1", 60).ok());
  ASSERT_TRUE(Submit("a2", 60).ok());
  ASSERT_TRUE(Submit("a3", 40).ok());
  Started(1);
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_THAT(Started(1), ElementsAre("a1"));
  EXPECT_TRUE(lane_->Withdraw("a", 2));
  EXPECT_THAT(Started(2), ElementsAre("a1", "a3"));
}

}  // namespace
}  // namespace lyceum::server
