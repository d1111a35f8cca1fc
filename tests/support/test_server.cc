#include "tests/support/test_server.h"

#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/sync_stream.h>

#include <sstream>

#include "services/runtime/retry.h"

namespace lyceum::test {
namespace {

Words ServerCommand(const std::filesystem::path& data_dir, const Words& flags) {
  Words command = {"lyceumd", "--data-dir", data_dir, "--http-port", "0"};
  if (std::ranges::count(flags, "--grpc-port") == 0)
    command.insert(command.end(), {"--grpc-port", "0"});
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

}  // namespace

TestServer::TestServer(const Words& flags, const std::filesystem::path& data_dir)
    : data_dir_(data_dir.empty() ? scratch_.path() / "data" : data_dir),
      process_(ServerCommand(data_dir_, flags)) {
  Eventually([&] { return !process_.out().empty() || !IsRunning(process_.pid()); });
  std::string label;
  if (!(std::istringstream(process_.out()) >> label >> address_ >> label >> url_)) {
    throw std::runtime_error("lyceumd did not start: " + process_.err());
  }
  // Of the servers that share a store, only the first has the file.
  TestClient::operator=(
      {address_, std::filesystem::exists(data_dir_ / "admin.token") ? Token("admin") : ""});
}

TestClient::TestClient(const std::string& address, std::string token) : token_(std::move(token)) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  channel_ = grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

std::string TestServer::Token(const std::string& holder) const {
  const std::string line = Contents(data_dir_ / (holder + ".token"));
  return line.substr(0, line.find('\n'));
}

absl::Status TestClient::Invoke(const MethodDescriptor& method, const Message& request,
                                Message& received, const CallOptions& options,
                                const std::function<void()>& on_message) const {
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + Seconds(options.deadline_seconds));
  const std::string token = options.token.value_or(token_);
  if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);
  const std::string path = PathOf(method);
  const std::unique_ptr<grpc::ClientReader<Message>> reader(
      grpc::internal::ClientReaderFactory<Message>::Create(
          channel_.get(), {path.c_str(), grpc::internal::RpcMethod::SERVER_STREAMING}, &context,
          request));
  while (reader->Read(&received)) on_message();
  const grpc::Status status = reader->Finish();
  absl::Status result(static_cast<absl::StatusCode>(status.error_code()), status.error_message());
  for (const auto& [key, value] : context.GetServerTrailingMetadata()) {
    if (key == "lyceum-reason")
      result = Error(result.code(), {value.data(), value.size()}, MessageOf(result));
  }
  for (const auto& [key, value] : context.GetServerTrailingMetadata()) {
    if (key == "lyceum-retry-after-ms") SetRetryWait(result, {value.data(), value.size()});
  }
  return result;
}

Words TestServer::ClientVariables() const {
  return {"LYCEUM_SERVER=" + address_, "LYCEUM_DATA_DIR=" + data_dir_.string()};
}

double TestServer::Metric(const std::string& series) const {
  const std::string text =
      RunProgram({"curl", "-s", "--oauth2-bearer", Token("metrics"), url_ + "/metrics"}).out;
  const size_t found = text.find("\n" + series + " ");
  return found == std::string::npos ? -1 : std::stod(text.substr(found + series.size() + 2));
}

double TestServer::ResidentMegabytes() const {
  const std::string status =
      Contents(std::filesystem::path("/proc") / std::to_string(process_.pid()) / "status");
  return std::stod(status.substr(status.find("VmRSS:") + 6)) / 1024;
}

bool TestServer::EventuallyBusy(int workers) const {
  return Eventually([&] { return Metric(R"(lyceum_busy_workers{lane="heavy"})") == workers; });
}

}  // namespace lyceum::test
