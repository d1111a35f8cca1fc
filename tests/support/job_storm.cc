#include "tests/support/job_storm.h"

#include <csignal>
#include <set>
#include <thread>

#include "lyceum/v1/jobs.pb.h"
#include "services/core/random.h"
#include "tests/support/planning_tasks.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

constexpr int kStepsOfBlocks = 6;

class Cluster {
 public:
  explicit Cluster(Store store)
      : postgres_(store == Store::kPostgres ? std::make_unique<Postgres>() : nullptr),
        servers_(postgres_ ? 2 : 1) {
    for (size_t i = 0; i < servers_.size(); ++i) Restart(i);
  }

  TestServer& Any(Random& random) { return *servers_[random.Below(servers_.size())]; }

  void Strike(Random& random) {
    const size_t victim = random.Below(servers_.size());
    if (random.Below(2) == 0) return Restart(victim);
    for (const pid_t worker : servers_[victim]->process().Workers()) kill(worker, SIGKILL);
  }

  void RestartStore() {
    if (postgres_ == nullptr) return;
    postgres_->Stop();
    postgres_->Start();
  }

 private:
  // The end of a `TestServer` is a SIGKILL. Only the first server writes the token.
  void Restart(size_t index) {
    Words flags = {"--workers", "2", "--log-level", "error"};
    if (postgres_) flags.insert(flags.end(), {"--database", postgres_->address()});
    const std::filesystem::path folder = folders_.path() / std::to_string(index);
    if (index > 0 && std::filesystem::create_directory(folder))
      std::filesystem::copy(folders_.path() / "0/admin.token", folder);
    servers_[index].reset();
    servers_[index] = std::make_unique<TestServer>(flags, folder);
  }

  Scratch folders_;
  std::unique_ptr<Postgres> postgres_;
  std::vector<std::unique_ptr<TestServer>> servers_;
};

v1::SubmitJobsRequest Submissions(int first, int end) {
  v1::SolveRequest solve = Example("blocks").ToRequest();
  solve.set_planner("ucs");
  v1::SubmitJobsRequest request;
  for (int i = first; i < end; ++i) {
    v1::SubmitJobRequest& job = *request.add_jobs();
    job.mutable_request()->PackFrom(solve);
    job.set_request_id(std::to_string(i));
  }
  return request;
}

// False while any job has not ended.
bool Count(const TestServer& server, Aftermath& counts) {
  counts = {.acknowledged = counts.acknowledged};
  v1::ListJobsRequest request;
  request.set_include_results(true);
  do {
    const auto page = server.Call<v1::ListJobsResponse>(request);
    if (!page.ok()) return false;
    for (const v1::Job& job : page->jobs()) {
      if (job.state() < v1::JOB_STATE_DONE) return false;
      v1::SolveResponse result;
      ++counts.stored;
      counts.solved +=
          job.result().UnpackTo(&result) && result.plan_size() == kStepsOfBlocks ? 1 : 0;
      counts.failed += job.error().reason() == "WORKER_DIED" ? 1 : 0;
      counts.retries += static_cast<int>(job.retries());
    }
    request.set_page_token(page->next_page_token());
  } while (!request.page_token().empty());
  return true;
}

}  // namespace

Aftermath Weather(const Storm& storm) {
  Random random(storm.seed);
  Cluster cluster(storm.store);
  std::set<uint64_t> ids;
  for (int round = 0; round < storm.kills; ++round) {
    const v1::SubmitJobsRequest jobs =
        Submissions(storm.jobs * round / storm.kills, storm.jobs * (round + 1) / storm.kills);
    const auto submit = [&](const TestClient& client) {
      const auto reply = client.Call<v1::SubmitJobsResponse>(jobs);
      for (int i = 0; reply.ok() && i < reply->entries_size(); ++i)
        ids.insert(reply->entries(i).job().id());
      return reply.ok();
    };
    {
      // The blow may fall while the jobs are being stored, or while they run.
      const std::jthread submitter(submit, TestClient(cluster.Any(random)));
      std::this_thread::sleep_for(std::chrono::milliseconds(random.Below(2 * jobs.jobs_size())));
      if (round == storm.kills / 2) cluster.RestartStore();
      cluster.Strike(random);
    }
    Eventually([&] { return submit(cluster.Any(random)); });
  }
  Aftermath counts{.acknowledged = static_cast<int>(ids.size())};
  Eventually([&] { return Count(cluster.Any(random), counts); });
  return counts;
}

}  // namespace lyceum::test
