// The requests of one connection, in turn. Beast is slow to compile, so only http_server.cc
// includes this. An exception is a client that left, stalled or sent nonsense; its connection just
// closes.
#pragma once

#include <fmt/core.h>
#include <poll.h>

// Boost 1.74's awaitable.hpp needs this first.
#include <utility>
//
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <set>
#include <span>

#include "absl/strings/ascii.h"
#include "server/gateway/http_server.h"
#include "server/gateway/transit.h"
#include "services/core/input_limits.h"

namespace lyceum::server {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;

// A request between its body and the end of its response.
struct OpenRequest {
  std::shared_ptr<HttpReply> reply = std::make_shared<HttpReply>();
  HttpWork work;

  void Abandon() {
    reply->Close();
    if (work.cancel) std::exchange(work.cancel, nullptr)();
  }
};

// What the connections of a server share.
struct HttpCommons {
  HttpServer::Handler handler;
  Clock::duration idle_time;
  Transit transit;
  std::set<OpenRequest*> open;
  asio::thread_pool* decoders = nullptr;  // So that a large body holds up no other connection.
};

template <typename Stream>
class HttpConnection {
 public:
  HttpConnection(Stream& stream, HttpCommons& commons)
      : stream_(stream),
        commons_(commons),
        alarm_(std::make_shared<asio::steady_timer>(stream.get_executor())) {}
  HttpConnection(const HttpConnection&) = delete;
  HttpConnection& operator=(const HttpConnection&) = delete;
  ~HttpConnection() {
    request_.Abandon();
    commons_.open.erase(&request_);
  }

  asio::awaitable<void> Converse() {
    for (bool goes_on = true; goes_on;) {
      Parser parser;
      parser.header_limit(kMostHeadBytes);
      parser.body_limit(UINT64_MAX);  // The plan's limit is not known yet.
      Expect();
      co_await http::async_read_header(stream_, buffer_, parser, asio::use_awaitable);
      const HttpPlan plan = commons_.handler(HeadOf(parser.get()));
      co_await Start(parser, plan);
      goes_on = parser.is_done() && parser.keep_alive();
      co_await Respond(parser.get(), plan, goes_on);
      commons_.open.erase(&request_);
      request_ = OpenRequest();
      if (!parser.is_done()) co_await Linger();
    }
  }

 private:
  using Parser = http::request_parser<http::string_body>;
  using Response = http::response<http::buffer_body>;
  using Serializer = http::response_serializer<http::buffer_body>;

  static constexpr uint32_t kMostHeadBytes = 16 << 10;
  static constexpr size_t kBufferBytes = 64 << 10;
  static constexpr auto kLongestTransfer = std::chrono::minutes(10);

  static HttpHead HeadOf(const Parser::value_type& request) {
    HttpHead head{.method = std::string(request.method_string()),
                  .path = std::string(request.target().substr(0, request.target().find('?')))};
    for (const auto& field : request) {
      head.headers.emplace(absl::AsciiStrToLower(std::string(field.name_string())),
                           std::string(field.value()));
    }
    return head;
  }

  // Gives the client its time for the next read or write.
  void Expect(Clock::time_point latest = Clock::time_point::max()) {
    beast::get_lowest_layer(stream_).expires_at(
        std::min(latest, Clock::now() + commons_.idle_time));
  }

  asio::awaitable<void> Start(Parser& parser, const HttpPlan& plan) {
    // Reading a small body that nobody wants keeps the connection usable.
    const size_t most = plan.max_body_bytes > 0 ? plan.max_body_bytes : Transit::kFreeBytes;
    const size_t expected = parser.chunked() ? most : parser.content_length().value_or(0);
    const absl::Status admitted = commons_.transit.Admit(plan.account, expected);
    std::shared_ptr<void> held;
    if (admitted.ok() && expected <= most) {
      held = commons_.transit.Hold(plan.account, expected);
      co_await ReadBody(parser, most);
      if (plan.missing_bytes && !parser.chunked()) co_await ReadUnannounced(parser, plan);
    }
    absl::StatusOr<std::string> body = std::move(parser.get().body());
    if (plan.max_body_bytes == 0) {
      body = std::string();
    } else if (!admitted.ok() && expected <= most) {
      body = admitted;
    } else if (!parser.is_done()) {
      body = Error(absl::StatusCode::kResourceExhausted, "REQUEST_TOO_LARGE",
                   fmt::format("this request may have at most {} bytes", most));
    }
    commons_.open.insert(&request_);
    if (body.ok() && body->size() > Transit::kFreeBytes) {
      co_await asio::co_spawn(commons_.decoders->get_executor(), Serve(plan, body),
                              asio::use_awaitable);
    } else {
      request_.work = plan.serve(std::move(body), request_.reply);
    }
  }

  asio::awaitable<void> Serve(const HttpPlan& plan, absl::StatusOr<std::string>& body) {
    request_.work = plan.serve(std::move(body), request_.reply);
    co_return;
  }

  // Leaves the parser unfinished if the body is too large.
  asio::awaitable<void> ReadBody(Parser& parser, size_t most) {
    if (parser.is_done()) co_return;
    if (beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      Response go_on(http::status::continue_, parser.get().version());
      Serializer serializer(go_on);
      co_await Write(serializer, go_on, {}, true);
    }
    parser.body_limit(most);
    parser.eager(true);
    if (parser.content_length().value_or(most) > buffer_.capacity()) buffer_.reserve(kBufferBytes);
    const Clock::time_point latest = Clock::now() + kLongestTransfer;
    for (beast::error_code error; !parser.is_done();) {
      Expect(latest);
      co_await http::async_read_some(stream_, buffer_, parser,
                                     asio::redirect_error(asio::use_awaitable, error));
      if (error == http::error::body_limit) co_return;
      if (error) throw beast::system_error(error);
    }
  }

  asio::awaitable<void> ReadUnannounced(Parser& parser, const HttpPlan& plan) {
    std::string& body = parser.get().body();
    const size_t announced = body.size();
    Expect();
    for (size_t missing = 0; (missing = plan.missing_bytes(body, announced)) > 0;) {
      if (body.size() + missing > plan.max_body_bytes) throw std::length_error("body");
      body.resize(body.size() + missing);
      const auto gap = asio::buffer(body) + (body.size() - missing);
      const size_t buffered = asio::buffer_copy(gap, buffer_.data());
      buffer_.consume(buffered);
      co_await asio::async_read(stream_, gap + buffered, asio::use_awaitable);
    }
  }

  asio::awaitable<HttpReply::Part> NextPart() {
    constexpr auto kLookAtClient = std::chrono::milliseconds(200);
    const std::function<void()> wake = [alarm = alarm_] {
      asio::post(alarm->get_executor(), [alarm] { alarm->cancel(); });
    };
    HttpWork& work = request_.work;
    for (beast::error_code was_woken;;) {
      if (Clock::now() >= work.deadline) {
        work.deadline = Clock::time_point::max();
        work.on_deadline();
        if (work.cancel) std::exchange(work.cancel, nullptr)();
      }
      std::optional<HttpReply::Part> part = request_.reply->Take(wake);
      if (part) co_return *std::move(part);
      alarm_->expires_at(std::min(work.deadline, Clock::now() + kLookAtClient));
      co_await alarm_->async_wait(asio::redirect_error(asio::use_awaitable, was_woken));
      // A pending read would see the end too, but one cannot be taken back under TLS.
      pollfd client{beast::get_lowest_layer(stream_).socket().native_handle(), POLLRDHUP};
      if (!was_woken && poll(&client, 1, 0) > 0) throw beast::system_error(asio::error::eof);
    }
  }

  asio::awaitable<void> Respond(const Parser::value_type& request, const HttpPlan& plan,
                                bool& goes_on) {
    HttpReply::Part part = co_await NextPart();
    Response response;
    response.version(request.version());
    response.result(part.response.status);
    response.set(http::field::content_type, part.response.content_type);
    for (const auto& [name, value] : plan.headers) response.set(name, value);
    for (const auto& [name, value] : part.response.headers) response.set(name, value);
    if (part.is_last) {
      response.content_length(part.response.body.size());
    } else if (request.version() >= 11) {
      response.chunked(true);
    } else {
      goes_on = false;
    }
    response.keep_alive(goes_on);
    if (request.method() == http::verb::head) part.response.body.clear();
    Serializer serializer(response);
    while (true) {
      const std::shared_ptr<void> held =
          commons_.transit.Hold(plan.account, part.response.body.size());
      co_await Write(serializer, response, part.response.body, part.is_last);
      if (part.is_last) co_return;
      part = co_await NextPart();
    }
  }

  asio::awaitable<void> Write(Serializer& serializer, Response& response, std::span<char> bytes,
                              bool is_last) {
    response.body().data = bytes.empty() ? nullptr : bytes.data();
    response.body().size = bytes.size();
    response.body().more = !is_last;
    const Clock::time_point latest = Clock::now() + kLongestTransfer;
    for (beast::error_code error; !serializer.is_done();) {
      Expect(latest);
      co_await http::async_write_some(stream_, serializer,
                                      asio::redirect_error(asio::use_awaitable, error));
      if (error == http::error::need_buffer) co_return;
      if (error) throw beast::system_error(error);
    }
  }

  // Closing on unread bytes would reset the connection, and the client might miss its refusal.
  asio::awaitable<void> Linger() {
    Expect();
    buffer_.clear();
    while (true)
      co_await stream_.async_read_some(buffer_.prepare(kBufferBytes), asio::use_awaitable);
  }

  Stream& stream_;
  HttpCommons& commons_;
  beast::flat_buffer buffer_{kBufferBytes};
  std::shared_ptr<asio::steady_timer> alarm_;
  OpenRequest request_;
};

}  // namespace lyceum::server
