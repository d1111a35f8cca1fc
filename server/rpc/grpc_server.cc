#include "server/rpc/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/codegen/server_callback_handlers.h>
#include <grpcpp/impl/service_type.h>

#include <deque>
#include <list>
#include <map>
#include <mutex>

#include "grpc/health/v1/health.pb.h"
#include "server/log.h"
#include "services/runtime/rendezvous.h"
#include "services/runtime/retry.h"

namespace lyceum::server {
namespace {

grpc::ByteBuffer ToBuffer(const Message& message) {
  const grpc::Slice slice(message.SerializeAsString());
  return {&slice, 1};
}

// Clients refuse trailers beyond 8 KB, and escaping can triple a message.
std::string FitInTrailer(const std::string& message) {
  constexpr size_t kMaxBytes = 2400;
  if (message.size() <= kMaxBytes) return message;
  const size_t blank = message.find_last_of(" \n", kMaxBytes);
  return message.substr(0, std::min(blank, kMaxBytes)) + " ...";
}

// One call. On the wire a unary reply is a stream of one message, so this serves both kinds.
class CallReactor final : public grpc::ServerWriteReactor<grpc::ByteBuffer> {
 public:
  CallReactor(Dispatcher& dispatcher, const Route& route, grpc::CallbackServerContext& context,
              const grpc::ByteBuffer& request)
      : dispatcher_(dispatcher), context_(context) {
    Exchange exchange{
        .on_event = [this](const Message& event) { Send({ToBuffer(event), std::nullopt}); },
        .on_done = [this](const absl::Status& status, const Message* last) { End(status, last); }};
    if (const auto found = context.client_metadata().find("authorization");
        found != context.client_metadata().end()) {
      exchange.authorization.assign(found->second.data(), found->second.size());
    }
    if (grpc::Slice bytes; request.DumpToSingleSlice(&bytes).ok())
      exchange.request.assign(bytes.begin(), bytes.end());
    const auto left = context.deadline() - std::chrono::system_clock::now();
    if (left < std::chrono::years(1)) exchange.deadline = Clock::now() + left;
    call_ = dispatcher.Start(route, std::move(exchange));
  }

  void OnWriteDone(bool /*ok*/) override {
    std::unique_lock lock(mutex_);
    is_writing_ = !waiting_.empty();
    if (!is_writing_) return;
    const Outgoing next = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    Write(next);
  }

  void OnCancel() override { dispatcher_.Cancel(*call_); }
  void OnDone() override { delete this; }

 private:
  static constexpr size_t kMostWaiting = 32;

  struct Outgoing {
    grpc::ByteBuffer message;
    std::optional<grpc::Status> status;  // Set if this is the end.
  };

  void End(const absl::Status& status, const Message* last) {
    if (status.ok()) return Send({ToBuffer(*last), grpc::Status::OK});
    context_.AddTrailingMetadata(kReasonTrailer, ReasonOf(status));
    if (const auto wait = RetryWaitOf(status))
      context_.AddTrailingMetadata(kRetryTrailer, std::to_string(wait->count()));
    Send({{},
          grpc::Status(static_cast<grpc::StatusCode>(status.code()),
                       FitInTrailer(MessageOf(status)))});
  }

  // gRPC takes one write at a time. If too many wait, the oldest is dropped.
  void Send(const Outgoing& outgoing) {
    std::unique_lock lock(mutex_);
    if (std::exchange(is_writing_, true)) {
      if (waiting_.size() == kMostWaiting) waiting_.pop_front();
      waiting_.push_back(outgoing);
      return;
    }
    lock.unlock();
    Write(outgoing);
  }

  void Write(const Outgoing& outgoing) {
    in_flight_ = outgoing.message;
    if (!outgoing.status) {
      StartWrite(&in_flight_);
    } else if (outgoing.status->ok()) {
      StartWriteAndFinish(&in_flight_, {}, *outgoing.status);
    } else {
      Finish(*outgoing.status);
    }
  }

  Dispatcher& dispatcher_;
  grpc::CallbackServerContext& context_;
  std::mutex mutex_;
  bool is_writing_ = false;
  std::list<Outgoing> waiting_;
  grpc::ByteBuffer in_flight_;
  std::shared_ptr<Dispatcher::Call> call_;
};

// Registers methods as generated services do. gRPC's generic service would hide them from
// reflection.
class RoutedService final : public grpc::Service {
 public:
  void Add(Dispatcher& dispatcher, const Route& route) {
    using Handler =
        grpc::internal::CallbackServerStreamingHandler<grpc::ByteBuffer, grpc::ByteBuffer>;
    AddMethod(
        new grpc::internal::RpcServiceMethod(paths_.emplace_back(PathOf(*route.method)).c_str(),
                                             grpc::internal::RpcMethod::SERVER_STREAMING, nullptr));
    MarkMethodRawCallback(
        static_cast<int>(paths_.size() - 1),
        new Handler([&](grpc::CallbackServerContext* context, const grpc::ByteBuffer* request) {
          return new CallReactor(dispatcher, route, *context, *request);
        }));
  }

 private:
  std::deque<std::string> paths_;
};

std::shared_ptr<grpc::ServerCredentials> CredentialsFor(const Listener& listener) {
  if (!listener.tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back(
      {listener.tls->private_key, listener.tls->certificate_chain});
  return grpc::SslServerCredentials(options);
}

}  // namespace

GrpcServer::GrpcServer() = default;
GrpcServer::~GrpcServer() = default;

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(const Listener& listener,
                                                              Dispatcher& dispatcher) {
  gpr_set_log_function([](gpr_log_func_args* entry) {
    Log(Level::kWarning, "grpc", {{"message", entry->message}});
  });
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel, const char*, int, const std::string& message) {
        Log(Level::kWarning, "protobuf", {{"message", message}});
      });
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  google::protobuf::LinkMessageReflection<grpc::health::v1::HealthCheckRequest>();

  auto server = std::make_unique<GrpcServer>();
  std::map<std::string, std::unique_ptr<RoutedService>> services;
  for (const Route& route : dispatcher.routes()) {
    auto& service = services[route.method->service()->full_name()];
    if (service == nullptr) service = std::make_unique<RoutedService>();
    service->Add(dispatcher, route);
  }
  grpc::ServerBuilder builder;
  for (auto& [name, service] : services) {
    builder.RegisterService(server->services_.emplace_back(std::move(service)).get());
  }
  const std::string address = JoinAddress(listener.host, listener.port);
  builder.AddListeningPort(address, CredentialsFor(listener), &server->port_);
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // A client that vanishes without closing its connection would otherwise hold a worker.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 10'000);
  server->server_ = builder.BuildAndStart();
  if (server->server_ == nullptr) {
    return Error(absl::StatusCode::kUnavailable, "CANNOT_LISTEN",
                 "cannot listen on " + address + "; is the port taken?");
  }
  for (const auto& [name, service] : services)
    server->server_->GetHealthCheckService()->SetServingStatus(name, true);
  return server;
}

void GrpcServer::Drain(double seconds) {
  server_->GetHealthCheckService()->Shutdown();
  server_->Shutdown(std::chrono::system_clock::now() + Seconds(seconds));
}

}  // namespace lyceum::server
