// Durable jobs on loopback. Usage: job_service rate|storm|scale
#include <fmt/core.h>
#include <sqlite3.h>

#include <thread>

#include "lyceum/v1/jobs.pb.h"
#include "tests/support/job_storm.h"
#include "tests/support/planning_tasks.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

v1::SubmitJobRequest TinyJob() {
  v1::SubmitJobRequest job;
  job.mutable_request()->PackFrom(Example("blocks").ToRequest());
  return job;
}

void WaitUntilIdle(const TestServer& server) {
  for (const v1::JobState state : {v1::JOB_STATE_QUEUED, v1::JOB_STATE_RUNNING}) {
    v1::ListJobsRequest list;
    list.set_state(state);
    list.set_page_size(1);
    for (v1::WaitJobRequest wait;; Must(server.Call<v1::Job>(wait))) {
      const auto page = Must(server.Call<v1::ListJobsResponse>(list));
      if (page.jobs().empty()) break;
      wait.set_id(page.jobs(0).id());
    }
  }
}

// From the first submission to the last stored result.
double JobsPerSecond(const TestServer& server, int callers, int jobs_in_call) {
  constexpr int kJobs = 4000;
  v1::SubmitJobsRequest request;
  for (int i = 0; i < jobs_in_call; ++i) *request.add_jobs() = TinyJob();
  const Clock::time_point start = Clock::now();
  {
    std::vector<std::jthread> threads(callers);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (int i = 0; i < kJobs / callers / jobs_in_call; ++i)
          Must(server.Call<v1::SubmitJobsResponse>(request));
      });
    }
  }
  WaitUntilIdle(server);
  return kJobs / SecondsSince(start);
}

void Rate() {
  const Postgres postgres;
  for (const Words& flags : {Words(), Words{"--database", postgres.address()}}) {
    const TestServer server(flags);
    fmt::print("{}: {:.0f} jobs/s at 100 a call, {:.0f} from 16 callers of one a call\n",
               flags.empty() ? "SQLite" : "PostgreSQL", JobsPerSecond(server, 1, 100),
               JobsPerSecond(server, 16, 1));
  }
}

void Storms() {
  for (const Store store : {Store::kSqlite, Store::kPostgres}) {
    const Aftermath counts = Weather({.store = store, .jobs = 2000, .kills = 50, .seed = 1});
    fmt::print(
        "{}: {} acknowledged, {} stored, {} solved, {} failed for two dead workers, {} retries\n",
        NameOf(store), counts.acknowledged, counts.stored, counts.solved, counts.failed,
        counts.retries);
  }
}

// Copies the one finished job of a stopped server.
void Multiply(const std::filesystem::path& data_dir, int count) {
  sqlite3* database = nullptr;
  sqlite3_open((data_dir / "lyceum.db").c_str(), &database);
  const std::string sql = fmt::format(
      "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {}) "
      "INSERT INTO jobs (owner, request_id, fingerprint, batch, state, memory_mb, stored_bytes, "
      "created_at, ended_at, record) "
      "SELECT owner, i, fingerprint, i / 500, state, memory_mb, stored_bytes, created_at, "
      "ended_at, record FROM n, jobs WHERE id = 1",
      count);
  const int result = sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr);
  sqlite3_close(database);
  if (result != SQLITE_OK) throw std::runtime_error("cannot add the jobs");
}

void Scale() {
  constexpr int kRounds = 300;
  for (const int stored : {1000, 1'000'000}) {
    const Scratch folder;
    {
      const TestServer first({}, folder.path());
      Must(first.Call<v1::Job>(TinyJob()));
      WaitUntilIdle(first);
    }
    Multiply(folder.path(), stored);
    const TestServer server({}, folder.path());
    const auto list_milliseconds = [&](const std::string& batch, v1::JobState state) {
      v1::ListJobsRequest request;
      request.set_batch(batch);
      request.set_state(state);
      const Clock::time_point start = Clock::now();
      for (int i = 0; i < kRounds; ++i) Must(server.Call<v1::ListJobsResponse>(request));
      return 1000 * SecondsSince(start) / kRounds;
    };
    fmt::print("{} stored: a page {:.2f} ms, of a batch {:.2f} ms, of queued ones {:.2f} ms; ",
               stored, list_milliseconds("", {}), list_milliseconds("1", {}),
               list_milliseconds("", v1::JOB_STATE_QUEUED));
    fmt::print("{:.0f} jobs/s\n", JobsPerSecond(server, 1, 100));
  }
}

}  // namespace
}  // namespace lyceum::test

int main(int argc, char** argv) try {
  const std::string part = argc == 2 ? argv[1] : "";
  if (part != "rate" && part != "storm" && part != "scale")
    throw std::invalid_argument("usage: job_service rate|storm|scale");
  part == "rate" ? lyceum::test::Rate()
                 : (part == "storm" ? lyceum::test::Storms() : lyceum::test::Scale());
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
