// Starts a server with one worker on loopback, and times small calls and cancellation through it.
// Usage: server_latency [DOMAIN PROBLEM]
#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <thread>

#include "lyceum/v1/learning.pb.h"
#include "tests/support/planning_tasks.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

// `measure` returns seconds.
void Report(const char* title, size_t rounds, const std::function<double()>& measure) {
  std::vector<double> seconds(rounds);
  std::ranges::generate(seconds, measure);
  std::ranges::sort(seconds);
  fmt::print("{:<44} median {:6.2f} ms, 99th percentile {:6.2f} ms, of {}\n", title,
             seconds[rounds / 2] * 1000, seconds[rounds * 99 / 100] * 1000, rounds);
}

template <typename Reply>
double TimeCall(const TestServer& server, const Message& request) {
  const Clock::time_point start = Clock::now();
  if (Must(server.Call<Reply>(request)).outcome() != v1::OUTCOME_SOLVED)
    throw std::runtime_error("no answer");
  return SecondsSince(start);
}

void TimeClassify(const TestServer& server) {
  v1::TrainRequest train;
  train.mutable_data()->set_text(Contents(ExamplePath("learning/tennis.csv")));
  train.mutable_settings()->set_learner("network");
  train.set_name("tennis");
  Must(server.Call<v1::TrainResponse>(train));
  v1::ClassifyRequest classify;
  classify.mutable_model()->mutable_stored()->set_name(train.name());
  classify.add_rows()->mutable_cells()->insert({{"Outlook", "Sunny"}, {"Wind", "Weak"}});
  Report("Classify one row with a stored network", 1000,
         [&] { return TimeCall<v1::ClassifyResponse>(server, classify); });
}

void Run(const TaskText& task) {
  const TestServer server({"--workers", "1"});
  const v1::SolveRequest solve = task.ToRequest();
  v1::CheckRequest check;
  *check.mutable_domain() = solve.domain();
  *check.mutable_problem() = solve.problem();
  Report("Solve, back to back", 1000, [&] { return TimeCall<v1::SolveResponse>(server, solve); });
  Report("Solve, 10 ms apart", 300, [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return TimeCall<v1::SolveResponse>(server, solve);
  });
  Report("Check", 1000, [&] { return TimeCall<v1::CheckResponse>(server, check); });
  TimeClassify(server);

  const Scratch files;
  const Words endless = {"lyceum", "plan", files.Write("d", EndlessTask().domain),
                         files.Write("p", EndlessTask().problem)};
  Report("From a disconnect to the next Solve's reply", 30, [&] {
    const Process client(endless, server.ClientVariables());
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    kill(client.pid(), SIGKILL);
    return TimeCall<v1::SolveResponse>(server, solve);
  });
}

}  // namespace
}  // namespace lyceum::test

int main(int argc, char** argv) try {
  using lyceum::test::Contents;
  lyceum::test::Run(argc == 3 ? lyceum::test::TaskText{Contents(argv[1]), Contents(argv[2])}
                              : lyceum::test::Example("blocks"));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
