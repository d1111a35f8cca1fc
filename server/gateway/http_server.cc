#include "server/gateway/http_server.h"

// Boost 1.74's awaitable.hpp needs this first.
#include <utility>
//
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/ssl.hpp>
#include <thread>

#include "services/runtime/rendezvous.h"

namespace lyceum::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;

constexpr size_t kMaxConnections = 256;
constexpr auto kIdleTime = std::chrono::seconds(15);
constexpr uint64_t kMaxBodyBytes = 8 << 10;

class BeastServer final : public HttpServer {
 public:
  // Throws if it cannot listen.
  BeastServer(const Listener& listener, Handler handler)
      : handler_(std::move(handler)),
        acceptor_(io_, {asio::ip::make_address(listener.host), listener.port}) {
    if (listener.tls) {
      tls_.emplace(asio::ssl::context::tls_server);
      tls_->use_certificate_chain(asio::buffer(listener.tls->certificate_chain));
      tls_->use_private_key(asio::buffer(listener.tls->private_key), asio::ssl::context::pem);
    }
    port_ = acceptor_.local_endpoint().port();
    asio::co_spawn(io_, Accept(), asio::detached);
    thread_ = std::jthread([this] { io_.run(); });
  }

  ~BeastServer() override { io_.stop(); }

  int port() const override { return port_; }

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
        // An exception is a client that left, stalled or sent nonsense; its connection just closes.
        asio::co_spawn(io_, Connect(beast::tcp_stream(std::move(socket))),
                       [this](const std::exception_ptr&) { --connections_; });
      }
    }
  }

  asio::awaitable<void> Connect(beast::tcp_stream plain) {
    if (!tls_) co_return co_await Converse(plain);
    plain.expires_after(kIdleTime);
    beast::ssl_stream<beast::tcp_stream> secure(std::move(plain), *tls_);
    co_await secure.async_handshake(asio::ssl::stream_base::server, asio::use_awaitable);
    co_await Converse(secure);
    co_await secure.async_shutdown(asio::use_awaitable);
  }

  template <typename Stream>
  asio::awaitable<void> Converse(Stream& stream) {
    beast::flat_buffer buffer(4 * kMaxBodyBytes);
    for (bool keep_alive = true; keep_alive;) {
      beast::get_lowest_layer(stream).expires_after(kIdleTime);
      http::request_parser<http::string_body> parser;
      parser.body_limit(kMaxBodyBytes);
      co_await http::async_read(stream, buffer, parser, asio::use_awaitable);
      http::response<http::string_body> response = Answer(parser.get());
      keep_alive = response.keep_alive();
      co_await http::async_write(stream, response, asio::use_awaitable);
    }
  }

  http::response<http::string_body> Answer(const http::request<http::string_body>& request) const {
    HttpResponse answer =
        handler_({.method = std::string(request.method_string()),
                  .path = std::string(request.target().substr(0, request.target().find('?'))),
                  .host = std::string(request[http::field::host]),
                  .authorization = std::string(request[http::field::authorization])});
    http::response<http::string_body> response(http::int_to_status(answer.status),
                                               request.version(), std::move(answer.body));
    response.set(http::field::content_type, answer.content_type);
    response.set("X-Content-Type-Options", "nosniff");
    if (response.result() == http::status::unauthorized)
      response.set(http::field::www_authenticate, "Bearer");
    response.keep_alive(request.keep_alive());
    response.prepare_payload();
    if (request.method() == http::verb::head) response.body().clear();
    return response;
  }

  Handler handler_;
  std::optional<asio::ssl::context> tls_;
  size_t connections_ = 0;
  asio::io_context io_{1};
  tcp::acceptor acceptor_;
  int port_ = 0;
  std::jthread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(const Listener& listener,
                                                              Handler handler) {
  try {
    return std::make_unique<BeastServer>(listener, std::move(handler));
  } catch (const boost::system::system_error& error) {
    return Error(
        absl::StatusCode::kUnavailable, "CANNOT_LISTEN",
        "cannot listen on " + JoinAddress(listener.host, listener.port) + ": " + error.what());
  }
}

}  // namespace lyceum::server
