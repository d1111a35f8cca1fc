// 300 students offer a server on loopback twice the heavy work that it can do, while they also ask
// for moves. Usage: crowd [SECONDS]
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <random>
#include <span>
#include <thread>

#include "lyceum/v1/admin.pb.h"
#include "lyceum/v1/games.pb.h"
#include "lyceum/v1/jobs.pb.h"
#include "services/core/machine.h"
#include "services/runtime/retry.h"
#include "tests/support/planning_tasks.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

constexpr int kStudents = 300;
constexpr double kMoveMilliseconds = 10;
constexpr double kSlackMilliseconds = 20;
constexpr double kMovesPerSecond = 20;

// A fixed amount of work, so that one which gets less CPU takes longer.
v1::SubmitJobRequest HeavyJob() {
  v1::SolveRequest request = EndlessTask().ToRequest();
  request.mutable_run()->set_work_limit(10'000);
  request.mutable_run()->set_memory_limit_mb(256);
  v1::SubmitJobRequest job;
  job.mutable_request()->PackFrom(request);
  return job;
}

class Crowd {
 public:
  Crowd() {
    for (int i = 0; i < kStudents; ++i) {
      v1::CreateUserRequest request;
      request.set_user(fmt::format("student{}", i));
      students_.push_back({Must(server_.Call<v1::IssuedToken>(request)).token()});
    }
    // The default would take the whole run to fill.
    v1::SetQuotasRequest quotas;
    quotas.set_role(v1::ROLE_STUDENT);
    quotas.mutable_quotas()->set_queued_jobs(2);
    Must(server_.Call<v1::Quotas>(quotas));
  }

  // Offers jobs at a rate, beside the moves, and returns how many ended in a second.
  double Run(double seconds, double jobs_per_second) {
    move_milliseconds_.clear();
    answers_.clear();
    const double before = JobsEnded();
    const Clock::time_point start = Clock::now();
    const Clock::time_point end = start + Seconds(seconds);
    std::vector<std::jthread> threads;
    for (const CallOptions& student : students_) {
      threads.emplace_back([&] { Repeat(jobs_per_second, end, [&] { Submit(student); }); });
      threads.emplace_back([&] { Repeat(kMovesPerSecond, end, [&] { Move(student); }); });
    }
    for (int part = 1; part <= 5; ++part) {
      std::this_thread::sleep_until(start + Seconds(seconds * part / 5));
      megabytes_.push_back(server_.ResidentMegabytes());
    }
    return (JobsEnded() - before) / SecondsSince(start);
  }

  // One user keeps every worker busy, and nothing is refused. The moves are work too, and take the
  // same cores.
  double Capacity(double seconds, bool with_moves) {
    const double before = std::max(JobsEnded(), 0.0);
    v1::SubmitJobsRequest request;
    for (uint32_t i = 0; i < 50 * MachineCores(); ++i) *request.add_jobs() = job_;
    const Clock::time_point start = Clock::now();
    std::vector<std::jthread> movers;
    for (const CallOptions& student : std::span(students_).first(with_moves ? kStudents : 0)) {
      movers.emplace_back(
          [&] { Repeat(kMovesPerSecond, start + Seconds(seconds), [&] { Move(student); }); });
    }
    while (SecondsSince(start) < seconds) {
      const auto jobs = Must(server_.Call<v1::SubmitJobsResponse>(request));
      for (const auto& entry : jobs.entries()) {
        v1::WaitJobRequest wait;
        wait.set_id(entry.job().id());
        Must(server_.Call<v1::Job>(wait));
      }
    }
    const double elapsed = SecondsSince(start);
    return (JobsEnded() - before) / elapsed;
  }

  void Report() {
    std::ranges::sort(move_milliseconds_);
    const auto moves = static_cast<double>(move_milliseconds_.size());
    const auto in_time =
        std::ranges::upper_bound(move_milliseconds_, kMoveMilliseconds + kSlackMilliseconds) -
        move_milliseconds_.begin();
    fmt::print("moves: {}, {:.2f}% within {} + {} ms, 99th percentile {:.1f} ms\n", moves,
               100 * in_time / moves, kMoveMilliseconds, kSlackMilliseconds,
               move_milliseconds_.at(0.99 * moves));
    for (const auto& [answer, count] : answers_) fmt::print("{}: {}\n", answer, count);
    fmt::print("server's MB after each fifth:");
    for (const double megabytes : megabytes_) fmt::print(" {:.0f}", megabytes);
    fmt::print("\n");
  }

 private:
  // One student's part of a Poisson stream.
  void Repeat(double per_second_in_all, Clock::time_point end, const std::function<void()>& act) {
    std::mt19937 random(++seeds_);
    std::exponential_distribution<double> pause(per_second_in_all / kStudents);
    for (auto next = Clock::now(); (next += Seconds(pause(random))) < end; act())
      std::this_thread::sleep_until(next);
  }

  void Submit(const CallOptions& student) {
    Count("jobs", server_.Call<v1::Job>(job_, student).status());
  }

  void Move(const CallOptions& student) {
    v1::ChooseMoveRequest request;
    request.mutable_position()->set_game("checkers");
    request.mutable_player()->set_time_ms(kMoveMilliseconds);
    const Clock::time_point start = Clock::now();
    const absl::Status status = server_.Call<v1::ChooseMoveResponse>(request, student).status();
    const double milliseconds = status.ok() ? 1000 * SecondsSince(start) : HUGE_VAL;
    Count("moves", status);
    const std::lock_guard lock(mutex_);
    move_milliseconds_.push_back(milliseconds);
  }

  void Count(std::string_view kind, const absl::Status& status) {
    const char* const verdict = RetryWaitOf(status) ? "refused with a time to retry" : "FAILED";
    const std::lock_guard lock(mutex_);
    ++answers_[status.ok() ? fmt::format("{} taken", kind)
                           : fmt::format("{} {} ({})", kind, verdict, ReasonOf(status))];
  }

  double JobsEnded() const {
    return server_.Metric(
        R"(lyceum_jobs_total{method="lyceum.v1.PlanningService.Solve",outcome="gave up"})");
  }

  TestServer server_{{"--log-level", "warning"}};
  const v1::SubmitJobRequest job_ = HeavyJob();
  std::vector<CallOptions> students_;
  std::atomic<uint32_t> seeds_ = 0;
  std::vector<double> megabytes_;
  std::mutex mutex_;
  std::vector<double> move_milliseconds_;
  std::map<std::string, int> answers_;
};

}  // namespace
}  // namespace lyceum::test

int main(int argc, char** argv) try {
  const double seconds = argc == 2 ? std::stod(argv[1]) : 600;
  if (argc > 2 || !(seconds >= 1) || seconds > 3600)
    throw std::invalid_argument("usage: crowd [SECONDS], from 1 to 3600");
  lyceum::test::Crowd crowd;
  const double without_moves = crowd.Capacity(std::min(seconds / 4, 20.0), false);
  const double capacity = crowd.Capacity(std::min(seconds / 2, 30.0), true);
  const double done = crowd.Run(seconds, 2 * capacity);
  fmt::print("capacity {:.1f} jobs/s beside the moves, {:.1f} without them\n", capacity,
             without_moves);
  fmt::print("at twice capacity {:.1f} done: {:.0f}% and {:.0f}% of those\n", done,
             100 * done / capacity, 100 * done / without_moves);
  crowd.Report();
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
