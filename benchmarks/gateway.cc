// Starts a server on loopback, and compares its HTTP port with its gRPC port. Usage: gateway
#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "lyceum/v1/games.pb.h"
#include "lyceum/v1/inference.pb.h"
#include "lyceum/v1/jobs.pb.h"
#include "services/runtime/json.h"
#include "tests/support/http_socket.h"
#include "tests/support/planning_tasks.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

constexpr int kCallers = 16;
constexpr int kStreams = 300;

class Bench {
 public:
  void CompareRates(const char* title, const Message& request) const {
    const MethodDescriptor& method = UnaryMethodTaking(*request.GetDescriptor());
    const double grpc = Rate([&] {
      return [&, reply = NewMessage(*method.output_type())] {
        if (!server_.Invoke(method, request, *reply).ok()) throw std::runtime_error("no answer");
      };
    });
    const double json = Rate([&] { return JsonCaller(request); });
    fmt::print("{:<28} gRPC {:6.0f}/s, JSON {:6.0f}/s, ratio {:.2f}\n", title, grpc, json,
               json / grpc);
  }

  // The streams watch a running job, whose progress changes every second.
  void TimeBesideStreams(const Message& request) {
    v1::SubmitJobRequest endless;
    endless.mutable_request()->PackFrom(EndlessTask().ToRequest());
    v1::WaitJobRequest watch;
    watch.set_id(Must(server_.Call<v1::Job>(endless)).id());
    std::vector<HttpSocket> streams;
    for (int i = 0; i < kStreams; ++i) {
      streams.emplace_back(server_.url())
          .Post("/lyceum.v1.JobService/WatchJob", Headers("connect+json"),
                Envelope(Must(ToJson(watch))));
      if (streams.back().Head().status != 200) throw std::runtime_error("no stream");
    }
    auto call = JsonCaller(request);
    std::vector<double> ms(2000);
    for (double& each : ms) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      const Clock::time_point start = Clock::now();
      call();
      each = 1000 * SecondsSince(start);
    }
    std::ranges::sort(ms);
    fmt::print("beside {} streams: median {:.2f} ms, 99th percentile {:.2f} ms, most {:.2f} ms\n",
               server_.Metric("lyceum_job_watchers"), ms[ms.size() / 2], ms[ms.size() * 99 / 100],
               ms.back());
    v1::CancelJobRequest cancel;
    cancel.set_id(watch.id());
    Must(server_.Call<v1::Job>(cancel));
  }

  // Clients ask for replies of 20 MB, and never read them.
  void Stall() {
    v1::SampleNetworkRequest request;
    request.mutable_network()->set_text(Contents(ExamplePath("networks/burglary.bif")));
    request.set_rows(700'000);
    std::vector<HttpSocket> stalled;
    fmt::print("server's MB, after each 20 stalled clients: {:.0f}", server_.ResidentMegabytes());
    for (int i = 1; i <= 100; ++i) {
      stalled.emplace_back(server_.url())
          .Post("/lyceum.v1.InferenceService/SampleNetwork", Headers("proto"),
                request.SerializeAsString());
      stalled.back().Head();
      if (i % 20 == 0) fmt::print(" {:.0f}", server_.ResidentMegabytes());
    }
    fmt::print("; busy workers: {}\n", server_.Metric(R"(lyceum_busy_workers{lane="heavy"})"));
  }

 private:
  std::string Headers(const char* type) const {
    return fmt::format("Authorization: Bearer {}\r\nContent-Type: application/{}\r\n",
                       server_.Token("admin"), type);
  }

  std::function<void()> JsonCaller(const Message& request) const {
    return
        [socket = std::make_shared<HttpSocket>(server_.url()), headers = Headers("json"),
         path = PathOf(UnaryMethodTaking(*request.GetDescriptor())), body = Must(ToJson(request))] {
          socket->Post(path, headers, body);
          if (socket->Receive().status != 200) throw std::runtime_error("no answer");
        };
  }

  template <typename MakeCaller>
  static double Rate(const MakeCaller& make_caller) {
    constexpr double kSeconds = 3;
    std::atomic<int> calls = 0;
    const Clock::time_point start = Clock::now();
    std::vector<std::jthread> threads(kCallers);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (auto call = make_caller(); SecondsSince(start) < kSeconds; ++calls) call();
      });
    }
    threads.clear();
    return calls / SecondsSince(start);
  }

  TestServer server_{{"--log-level", "warning"}};
};

void Run() {
  Bench bench;
  v1::ChooseMoveRequest move;
  move.mutable_position()->set_game("tictactoe");
  move.mutable_player()->set_depth(1);
  bench.CompareRates("a trivial move", move);
  v1::DescribeRequest board;
  board.mutable_position()->set_game("checkers");
  bench.CompareRates("a checkers board", board);
  v1::CheckRequest check;
  check.mutable_domain()->set_text(Example("sokoban").domain);
  check.mutable_problem()->set_text(Example("sokoban").problem);
  bench.CompareRates("checking PDDL", check);
  bench.TimeBesideStreams(move);
  bench.Stall();
}

}  // namespace
}  // namespace lyceum::test

int main() try { lyceum::test::Run(); } catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
