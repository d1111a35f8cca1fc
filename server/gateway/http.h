// What the HTTP server and the things that it serves exchange.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "services/core/context.h"
#include "services/core/errors.h"

namespace lyceum::server {

// A request up to its body.
struct HttpHead {
  std::string method;
  std::string path;                                         // Without the query.
  std::map<std::string, std::string, std::less<>> headers;  // By their names in lower case.

  // Empty if it is absent.
  std::string Header(std::string_view name) const;
  // In lower case, and without its parameters.
  std::string ContentType() const;
  bool only_reads() const { return method == "GET" || method == "HEAD"; }
};

using HttpHeaders = std::vector<std::pair<std::string, std::string>>;

struct HttpResponse {
  unsigned status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
  HttpHeaders headers;
};

// Carries a response from any thread to its connection. Nothing here waits for the client.
class HttpReply {
 public:
  struct Part {
    HttpResponse response;
    bool is_last = false;
  };

  // A piece of a body that goes on. If the client is slow, a newer piece may push it out.
  void Stream(HttpResponse piece) { Add(std::move(piece), false); }
  // The whole response, or its last piece. Whatever comes after it is ignored.
  void End(HttpResponse last) { Add(std::move(last), true); }

  // All that waits, as one piece. If nothing does, `wake` is called once something does.
  std::optional<Part> Take(std::function<void()> wake);
  // After this, no `wake` is called and nothing is kept.
  void Close();

 private:
  void Add(HttpResponse piece, bool is_last);

  std::mutex mutex_;
  std::vector<HttpResponse> waiting_;
  bool has_ended_ = false;
  std::function<void()> wake_;
};

// Work that a request has started. Its functions must not block.
struct HttpWork {
  // For when the client has gone, or the deadline has passed.
  std::function<void()> cancel;
  Clock::time_point deadline = Clock::time_point::max();
  // Ends the reply.
  std::function<void()> on_deadline;
};

// How to serve a request, decided before its body is read.
struct HttpPlan {
  // The body is an error if it was too large, or if there was no room for it.
  using Serve =
      std::function<HttpWork(absl::StatusOr<std::string> body, const std::shared_ptr<HttpReply>&)>;

  // A response that needs neither the body nor any waiting.
  static HttpPlan Answer(HttpResponse response);

  Serve serve;                // It must not block.
  size_t max_body_bytes = 0;  // With zero, a body is passed over.
  std::string account;        // Whose share of memory the body and the response take.
  HttpHeaders headers;        // Added to the response.
  // For clients that announce too short a body: how many bytes at least are still to come.
  std::function<size_t(std::string_view body, size_t announced)> missing_bytes;
};

}  // namespace lyceum::server
