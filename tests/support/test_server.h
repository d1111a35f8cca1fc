#pragma once

#include <memory>
#include <optional>
#include <string>

#include "services/runtime/messages.h"
#include "tests/support/process.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace lyceum::test {

struct CallOptions {
  std::optional<std::string> token;  // The admin's by default.
  double deadline_seconds = 100;
};

class TestClient {
 public:
  TestClient() = default;
  TestClient(const std::string& address, std::string token);

  // Calls the unary method that takes the request.
  template <typename Reply>
  absl::StatusOr<Reply> Call(const Message& request, const CallOptions& options = {}) const {
    Reply reply;
    LYCEUM_RETURN_IF_ERROR(
        Invoke(UnaryMethodTaking(*request.GetDescriptor()), request, reply, options));
    return reply;
  }
  // `on_message` runs after each message of the answer has been read into `received`.
  absl::Status Invoke(
      const MethodDescriptor& method, const Message& request, Message& received,
      const CallOptions& options = {}, const std::function<void()>& on_message = [] {}) const;

 private:
  std::string token_;
  std::shared_ptr<grpc::Channel> channel_;
};

// A real lyceumd on free loopback ports, with a client for it.
class TestServer : public TestClient {
 public:
  // `data_dir` is one of its own by default.
  explicit TestServer(const Words& flags = {}, const std::filesystem::path& data_dir = {});

  Process& process() { return process_; }
  const std::string& address() const { return address_; }
  const std::string& url() const { return url_; }
  const std::filesystem::path& data_dir() const { return data_dir_; }
  std::string Token(const std::string& holder) const;

  // What `lyceum` needs in its environment to use this server.
  Words ClientVariables() const;
  // The value of a series, such as `lyceum_queue_depth{lane="heavy"}`; -1 if there is none.
  double Metric(const std::string& series) const;
  bool EventuallyBusy(int workers) const;
  double ResidentMegabytes() const;

 private:
  Scratch scratch_;
  std::filesystem::path data_dir_;
  Process process_;
  std::string address_;
  std::string url_;
};

}  // namespace lyceum::test
