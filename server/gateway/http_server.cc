#include "server/gateway/http_server.h"

#include "server/gateway/http_connection.h"
//
#include <netinet/tcp.h>

#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/ssl.hpp>
#include <future>
#include <thread>

#include "services/runtime/rendezvous.h"

namespace lyceum::server {
namespace {

using asio::ip::tcp;

constexpr size_t kMaxConnections = 4096;

// A client that vanishes without closing its connection would otherwise hold a worker.
void Tune(tcp::socket& socket) {
  const auto set = [&](int level, int option, int value) {
    setsockopt(socket.native_handle(), level, option, &value, sizeof value);
  };
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  set(IPPROTO_TCP, TCP_KEEPIDLE, 30);
  set(IPPROTO_TCP, TCP_KEEPINTVL, 10);
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, 60'000);
}

class BeastServer final : public HttpServer {
 public:
  // Throws if it cannot listen.
  BeastServer(const Listener& listener, double idle_seconds)
      : commons_{.idle_time = Seconds(idle_seconds), .decoders = &decoders_},
        acceptor_(io_, {asio::ip::make_address(listener.host), listener.port}) {
    if (listener.tls) {
      tls_.emplace(asio::ssl::context::tls_server);
      tls_->use_certificate_chain(asio::buffer(listener.tls->certificate_chain));
      tls_->use_private_key(asio::buffer(listener.tls->private_key), asio::ssl::context::pem);
    }
    port_ = acceptor_.local_endpoint().port();
  }

  ~BeastServer() override {
    io_.stop();
    thread_ = {};
    decoders_.join();
    for (OpenRequest* const request : commons_.open) request->Abandon();
  }

  int port() const override { return port_; }

  void Serve(Handler handler) override {
    commons_.handler = std::move(handler);
    asio::co_spawn(io_, Accept(), asio::detached);
    thread_ = std::jthread([this] { io_.run(); });
  }

  void Drain(Clock::time_point latest) override {
    const auto is_idle = [&] {
      std::promise<bool> answer;
      std::future<bool> idle = answer.get_future();
      asio::post(io_, [this, told = std::move(answer)]() mutable {
        told.set_value(commons_.open.empty());
      });
      return idle.get();
    };
    while (!is_idle() && Clock::now() < latest)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }

 private:
  asio::awaitable<void> Accept() {
    asio::steady_timer pause(io_);
    while (true) {
      beast::error_code error;
      tcp::socket socket =
          co_await acceptor_.async_accept(asio::redirect_error(asio::use_awaitable, error));
      if (error) {  // Most likely out of file descriptors.
        pause.expires_after(std::chrono::milliseconds(100));
        co_await pause.async_wait(asio::use_awaitable);
      } else if (connections_ < kMaxConnections) {
        ++connections_;
        Tune(socket);
        asio::co_spawn(io_, Connect(beast::tcp_stream(std::move(socket))),
                       [this](const std::exception_ptr&) { --connections_; });
      }
    }
  }

  asio::awaitable<void> Connect(beast::tcp_stream plain) {
    if (!tls_) {
      HttpConnection connection(plain, commons_);
      co_return co_await connection.Converse();
    }
    plain.expires_after(commons_.idle_time);
    beast::ssl_stream<beast::tcp_stream> secure(std::move(plain), *tls_);
    co_await secure.async_handshake(asio::ssl::stream_base::server, asio::use_awaitable);
    HttpConnection connection(secure, commons_);
    co_await connection.Converse();
    co_await secure.async_shutdown(asio::use_awaitable);
  }

  HttpCommons commons_;
  std::optional<asio::ssl::context> tls_;
  size_t connections_ = 0;
  asio::thread_pool decoders_{2};
  asio::io_context io_{1};
  tcp::acceptor acceptor_;
  int port_ = 0;
  std::jthread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Listen(const Listener& listener,
                                                               double idle_seconds) {
  try {
    return std::make_unique<BeastServer>(listener, idle_seconds);
  } catch (const boost::system::system_error& error) {
    return Error(
        absl::StatusCode::kUnavailable, "CANNOT_LISTEN",
        "cannot listen on " + JoinAddress(listener.host, listener.port) + ": " + error.what());
  }
}

}  // namespace lyceum::server
