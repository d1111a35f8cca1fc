#include "server/gateway/http.h"

#include "absl/strings/ascii.h"
#include "services/core/input_limits.h"

namespace lyceum::server {

std::string HttpHead::Header(std::string_view name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

std::string HttpHead::ContentType() const {
  const std::string value = Header("content-type");
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(value.substr(0, value.find(';'))));
}

void HttpReply::Add(HttpResponse piece, bool is_last) {
  constexpr size_t kMostPieces = 32;
  constexpr size_t kMostBytes = kMebibyte;
  const std::lock_guard lock(mutex_);
  if (has_ended_) return;
  has_ended_ = is_last;
  waiting_.push_back(std::move(piece));
  size_t bytes = 0;
  for (const HttpResponse& each : waiting_) bytes += each.body.size();
  while (waiting_.size() > 1 && (waiting_.size() > kMostPieces || bytes > kMostBytes)) {
    bytes -= waiting_.front().body.size();
    waiting_.erase(waiting_.begin());
  }
  if (wake_) std::exchange(wake_, nullptr)();
}

std::optional<HttpReply::Part> HttpReply::Take(std::function<void()> wake) {
  const std::lock_guard lock(mutex_);
  if (waiting_.empty()) {
    wake_ = std::move(wake);
    return std::nullopt;
  }
  Part part{std::move(waiting_.front()), has_ended_};
  for (size_t i = 1; i < waiting_.size(); ++i) part.response.body += waiting_[i].body;
  waiting_.clear();
  return part;
}

void HttpReply::Close() {
  const std::lock_guard lock(mutex_);
  has_ended_ = true;
  waiting_.clear();
  wake_ = nullptr;
}

HttpPlan HttpPlan::Answer(HttpResponse response) {
  return {.serve = [whole = std::move(response)](const auto& /*body*/, const auto& reply) mutable {
    reply->End(std::move(whole));
    return HttpWork();
  }};
}

}  // namespace lyceum::server
