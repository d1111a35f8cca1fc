// Starts a server on loopback and measures moves through it: trivial ones against a bare gRPC echo,
// and timed ones while every worker is planning. It stops by itself.
#include <fmt/core.h>
#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <list>
#include <thread>

#include "lyceum/v1/games.pb.h"
#include "services/core/machine.h"
#include "tests/support/planning_tasks.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

constexpr int kCallers = 16;

class Echo final : public grpc::ServerGenericBidiReactor {
 public:
  Echo() { StartRead(&message_); }
  void OnReadDone(bool /*ok*/) override { StartWriteAndFinish(&message_, {}, grpc::Status::OK); }
  void OnDone() override { delete this; }

 private:
  grpc::ByteBuffer message_;
};

class EchoService final : public grpc::CallbackGenericService {
  grpc::ServerGenericBidiReactor* CreateReactor(
      grpc::GenericCallbackServerContext* /*context*/) override {
    return new Echo();
  }
};

// This program again, as a process of its own like the real server.
void ServeEcho() {
  EchoService service;
  int port = 0;
  const auto server = grpc::ServerBuilder()
                          .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
                          .RegisterCallbackGenericService(&service)
                          .BuildAndStart();
  fmt::print("127.0.0.1:{}", port);
  std::fflush(stdout);
  std::this_thread::sleep_for(std::chrono::minutes(2));
}

// The time of each call that `callers` threads make in `seconds`, sorted.
std::vector<double> CallTimes(int callers, double seconds, const std::function<void()>& call) {
  std::vector<std::vector<double>> times(static_cast<size_t>(callers));
  {
    const Clock::time_point start = Clock::now();
    std::vector<std::jthread> threads;
    threads.reserve(times.size());
    for (std::vector<double>& own : times) {
      threads.emplace_back([&] {
        for (Clock::time_point sent = Clock::now(); SecondsSince(start) < seconds;
             sent = Clock::now()) {
          call();
          own.push_back(SecondsSince(sent));
        }
      });
    }
  }
  std::vector<double> all;
  for (const std::vector<double>& own : times) all.insert(all.end(), own.begin(), own.end());
  std::ranges::sort(all);
  return all;
}

v1::ChooseMoveRequest MoveIn(const std::string& game, const std::string& position) {
  v1::ChooseMoveRequest request;
  request.mutable_position()->set_game(game);
  request.mutable_position()->set_position(position);
  return request;
}

void CompareWithEcho(const TestServer& server) {
  const Process echo_server({std::filesystem::read_symlink("/proc/self/exe"), "--echo"});
  Eventually([&] { return !echo_server.out().empty(); });
  const TestClient echo(echo_server.out(), server.Token("admin"));
  v1::ChooseMoveRequest request = MoveIn("tictactoe", "xo./.x./..o");
  request.mutable_player()->set_depth(1);
  double moves = 0;
  double echoes = 0;
  for (int second = 0; second < 5; ++second) {
    echoes += static_cast<double>(
                  CallTimes(kCallers, 1, [&] { Must(echo.Call<v1::ChooseMoveRequest>(request)); })
                      .size()) /
              5;
    moves += static_cast<double>(
                 CallTimes(kCallers, 1, [&] { Must(server.Call<v1::ChooseMoveResponse>(request)); })
                     .size()) /
             5;
  }
  fmt::print("{} callers: {:.0f} trivial moves a second, {:.0f} echoes, ratio {:.2f}\n", kCallers,
             moves, echoes, moves / echoes);
}

void TimeMovesWhilePlanning(const TestServer& server) {
  const Scratch files;
  const Words plan = {"lyceum", "plan", files.Write("d", EndlessTask().domain),
                      files.Write("p", EndlessTask().problem)};
  std::list<Process> planners;
  for (uint32_t i = 0; i < MachineCores(); ++i)
    planners.emplace_back(plan, server.ClientVariables());
  server.EventuallyBusy(static_cast<int>(MachineCores()));
  for (const auto& [game, callers] :
       {std::pair("connect4", 1), {"checkers", 1}, {"connect4", kCallers}}) {
    v1::ChooseMoveRequest request = MoveIn(game, game == std::string("connect4") ? "44535" : "");
    request.mutable_player()->set_time_ms(50);
    v1::DescribeRequest describe;
    *describe.mutable_position() = request.position();
    const auto legal = Must(server.Call<v1::GameState>(describe)).legal_moves();
    const std::vector<double> times = CallTimes(callers, 8, [&] {
      const std::string move = Must(server.Call<v1::ChooseMoveResponse>(request)).move();
      if (std::ranges::count(legal, move, &v1::GameState::LegalMove::move) != 1)
        throw std::runtime_error("illegal: " + move);
    });
    const auto in_time =
        std::ranges::count_if(times, [](double seconds) { return seconds <= 0.06; });
    fmt::print(
        "{}, 50 ms, {} callers, all workers planning: {} of {} within 60 ms, slowest {:.1f} ms\n",
        game, callers, in_time, times.size(), times.back() * 1000);
  }
}

}  // namespace
}  // namespace lyceum::test

int main(int argc, char** argv) try {
  if (argc > 1 && std::string_view(argv[1]) == "--echo") {
    lyceum::test::ServeEcho();
    return 0;
  }
  const lyceum::test::TestServer server;
  lyceum::test::CompareWithEcho(server);
  lyceum::test::TimeMovesWhilePlanning(server);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
