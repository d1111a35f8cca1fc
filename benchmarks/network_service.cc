// Times all marginals without evidence as users meet them: a whole `lyceum infer`, locally and
// through a server, and a repeated call on an open connection. Usage: network_service NETWORK...
#include <fmt/core.h>

#include <algorithm>

#include "lyceum/v1/inference.pb.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

template <typename Call>
double MedianMilliseconds(Call call) {
  std::vector<double> times;
  for (const auto start = Clock::now(); times.size() < 3 || SecondsSince(start) < 0.3;) {
    const auto before = Clock::now();
    if (!call()) throw std::runtime_error("a call failed");
    times.push_back(1e3 * SecondsSince(before));
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

void Measure(const TestServer& server, const std::string& file) {
  const auto command = [&](const Words& variables) {
    return MedianMilliseconds(
        [&] { return RunProgram({"lyceum", "infer", file}, variables).status == 0; });
  };
  v1::InferRequest request;
  request.mutable_network()->set_data(Contents(file));
  const auto call = [&] {
    return Must(server.Call<v1::InferResponse>(request)).outcome() == v1::OUTCOME_SOLVED;
  };
  fmt::print("{}\t{:.3g}\t{:.3g}\t{:.3g}\n", std::filesystem::path(file).filename().string(),
             command({}), command(server.ClientVariables()), MedianMilliseconds(call));
}

}  // namespace
}  // namespace lyceum::test

int main(int argc, char** argv) try {
  const lyceum::test::TestServer server;
  fmt::print("network\tlocal_ms\tserver_ms\trepeated_call_ms\n");
  for (int i = 1; i < argc; ++i) lyceum::test::Measure(server, argv[i]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
