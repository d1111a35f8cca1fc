#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/codegen/client_unary_call.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/sync_stream.h>

#include <thread>

#include "clients/cli/connection.h"
#include "clients/cli/credentials.h"
#include "services/core/input_limits.h"
#include "services/runtime/rendezvous.h"
#include "services/runtime/retry.h"

namespace lyceum::cli {
namespace {

class RemoteConnection final : public Connection {
 public:
  RemoteConnection(ServerOptions options, std::shared_ptr<grpc::Channel> channel)
      : options_(std::move(options)), channel_(std::move(channel)) {}

  absl::Status Call(Message& request, Message& reply, const EventListener& on_event) override {
    LYCEUM_RETURN_IF_ERROR(UploadLargeSources(request));
    const MethodDescriptor& unary = UnaryMethodTaking(*request.GetDescriptor());
    const MethodDescriptor* const stream = on_event ? StreamingTwin(unary) : nullptr;
    if (stream == nullptr) return Invoke(unary, request, reply, [] {});
    if (stream->output_type() == reply.GetDescriptor()) {
      return Invoke(*stream, request, reply, [&] {
        if (OutcomeOf(reply) == v1::OUTCOME_UNSPECIFIED) on_event(reply);
      });
    }
    const MessagePtr event = NewMessage(*stream->output_type());
    return Invoke(*stream, request, *event, [&] {
      const auto* const result = FieldOfType(*event, reply.GetDescriptor());
      if (event->GetReflection()->HasField(*event, result)) {
        reply.CopyFrom(event->GetReflection()->GetMessage(*event, result));
        if (OutcomeOf(reply) == v1::OUTCOME_UNSPECIFIED) on_event(reply);
      } else if (const auto* progress = MutablePart<v1::Progress>(*event)) {
        on_event(*progress);
      }
    });
  }

  uint64_t answers() const override { return answers_; }

 private:
  // A call that is refused for its rate has done nothing, so a command of many calls slows down.
  absl::Status Invoke(const MethodDescriptor& method, const Message& request, Message& received,
                      const std::function<void()>& on_message) {
    constexpr int kMostAttempts = 50;
    for (int attempts = 1;; ++attempts) {
      absl::Status status = InvokeOnce(method, request, received, on_message);
      const auto wait = RetryWaitOf(status);
      if (!wait || ReasonOf(status) != "RATE_LIMITED" || attempts == kMostAttempts) return status;
      std::this_thread::sleep_for(*wait);
    }
  }

  // Reads each message of the answer into `received`. A unary reply is a stream of one.
  absl::Status InvokeOnce(const MethodDescriptor& method, const Message& request, Message& received,
                          const std::function<void()>& on_message) {
    grpc::ClientContext context;
    if (!options_.token.empty()) context.AddMetadata("authorization", "Bearer " + options_.token);
    const std::string path = PathOf(method);
    const grpc::internal::RpcMethod rpc(path.c_str(), grpc::internal::RpcMethod::SERVER_STREAMING);
    const std::unique_ptr<grpc::ClientReader<Message>> reader(
        grpc::internal::ClientReaderFactory<Message>::Create(channel_.get(), rpc, &context,
                                                             request));
    for (; reader->Read(&received); ++answers_) on_message();
    const grpc::Status status = reader->Finish();
    answers_ += context.GetServerTrailingMetadata().count(kReasonTrailer);
    // A channel makes little headway with reconnecting unless somebody waits for it.
    if (status.error_code() == grpc::UNAVAILABLE && answers_ > 0)
      channel_->WaitForConnected(std::chrono::system_clock::now() + std::chrono::seconds(1));
    return status.ok() ? absl::OkStatus() : Explain(status, context);
  }

  absl::Status Explain(const grpc::Status& status, const grpc::ClientContext& context) const {
    const auto code = static_cast<absl::StatusCode>(status.error_code());
    const auto reason = context.GetServerTrailingMetadata().find(kReasonTrailer);
    if (reason == context.GetServerTrailingMetadata().end()) {
      return {code, "no answer from " + options_.address + ": " + status.error_message() +
                        ConnectionHint(status)};
    }
    const bool lacks_token = code == absl::StatusCode::kUnauthenticated && options_.token.empty();
    absl::Status refusal =
        Error(code, {reason->second.data(), reason->second.size()},
              lacks_token ? "the server wants a token, such as the one in its admin.token; give "
                            "--token, or set LYCEUM_TOKEN or, on its machine, LYCEUM_DATA_DIR"
                          : status.error_message());
    const auto wait = context.GetServerTrailingMetadata().find(kRetryTrailer);
    if (wait != context.GetServerTrailingMetadata().end())
      SetRetryWait(refusal, {wait->second.data(), wait->second.size()});
    return refusal;
  }

  std::string ConnectionHint(const grpc::Status& status) const {
    const auto says = [&](const char* words) {
      return status.error_message().find(words) != std::string::npos;
    };
    if (says("CERTIFICATE_VERIFY_FAILED")) return "\nfor a private certificate, give --tls-ca FILE";
    return !options_.tls && says("Socket closed") ? "\nif the server uses TLS, give --tls" : "";
  }

  ServerOptions options_;
  std::shared_ptr<grpc::Channel> channel_;
  std::atomic<uint64_t> answers_ = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Connection>> ConnectToServer(ServerOptions options) {
  LYCEUM_ASSIGN_OR_RETURN(options, ResolveCredentials(std::move(options)));
  grpc_init();  // Never undone: shutting down takes longer than a call.
  gpr_set_log_function([](gpr_log_func_args*) {});  // A failed call's status says the same.
  grpc::SslCredentialsOptions tls;
  if (!options.tls_ca_file.empty()) {
    LYCEUM_ASSIGN_OR_RETURN(tls.pem_root_certs, ReadFile(options.tls_ca_file, 16 * kMebibyte));
  }
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  // A long wait must notice that its connection has died, and find a restarted server soon.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  // A proxy would see the token.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY,
                   options.tls && !IsLoopback(HostOf(options.address)) ? 1 : 0);
  auto channel = grpc::CreateCustomChannel(
      "dns:///" + options.address,
      options.tls ? grpc::SslCredentials(tls) : grpc::InsecureChannelCredentials(), arguments);
  return std::make_unique<RemoteConnection>(std::move(options), std::move(channel));
}

}  // namespace lyceum::cli
