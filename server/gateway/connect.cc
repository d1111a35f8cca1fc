#include "server/gateway/connect.h"

#include <fmt/core.h>

#include <array>
#include <boost/endian/conversion.hpp>
#include <nlohmann/json.hpp>

#include "absl/strings/numbers.h"
#include "server/gateway/request_body.h"
#include "server/gateway/transit.h"
#include "services/runtime/json.h"
#include "services/runtime/rendezvous.h"
#include "services/runtime/retry.h"

namespace lyceum::server {
namespace {

using Json = nlohmann::json;

constexpr char kEndFlags = 2;

struct Code {
  const char* name;
  unsigned http_status;
};

// In the order of `absl::StatusCode`.
constexpr auto kCodes = std::to_array<Code>({{"unknown", 500},
                                             {"canceled", 499},
                                             {"unknown", 500},
                                             {"invalid_argument", 400},
                                             {"deadline_exceeded", 504},
                                             {"not_found", 404},
                                             {"already_exists", 409},
                                             {"permission_denied", 403},
                                             {"resource_exhausted", 429},
                                             {"failed_precondition", 400},
                                             {"aborted", 409},
                                             {"out_of_range", 400},
                                             {"unimplemented", 501},
                                             {"internal", 500},
                                             {"unavailable", 503},
                                             {"data_loss", 500},
                                             {"unauthenticated", 401}});

const Code& CodeOf(const absl::Status& status) { return kCodes[static_cast<int>(status.code())]; }

std::string Dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json ErrorJson(const absl::Status& status) {
  return {{"code", CodeOf(status).name}, {"message", MessageOf(status)}};
}

HttpHeaders MetadataOf(const absl::Status& status) {
  HttpHeaders metadata = {{kReasonTrailer, ReasonOf(status)}};
  if (const auto wait = RetryWaitOf(status))
    metadata.emplace_back(kRetryTrailer, std::to_string(wait->count()));
  return metadata;
}

std::string Enveloped(char flags, const std::string& bytes) {
  std::string envelope(kEnvelopeBytes, flags);
  boost::endian::store_big_u32(reinterpret_cast<unsigned char*>(&envelope[1]), bytes.size());
  return envelope + bytes;
}

// How the messages of one call are written.
struct Wire {
  static std::optional<Wire> Of(const std::string& content_type, bool is_stream) {
    const std::optional<Codec> codec = CodecOf(content_type, is_stream);
    if (!codec) return std::nullopt;
    return Wire{*codec, is_stream, codec == Codec::kForm ? "application/json" : content_type};
  }

  absl::StatusOr<HttpResponse> Encode(const Message& message) const {
    LYCEUM_ASSIGN_OR_RETURN(std::string bytes,
                            codec == Codec::kProto ? message.SerializeAsString() : ToJson(message));
    return HttpResponse{200, is_stream ? Enveloped(kMessageFlags, bytes) : std::move(bytes),
                        reply_type};
  }

  HttpResponse Failure(const absl::Status& status) const {
    if (!is_stream) return ConnectError(status);
    Json end = {{"error", ErrorJson(status)}};
    for (const auto& [name, value] : MetadataOf(status)) end["metadata"][name].push_back(value);
    return {200, Enveloped(kEndFlags, Dump(end)), reply_type};
  }

  HttpResponse Ending(const absl::Status& status, const Message* last) const {
    absl::StatusOr<HttpResponse> response = status.ok() ? Encode(*last) : status;
    if (!response.ok()) return Failure(response.status());
    if (is_stream) response->body += Enveloped(kEndFlags, "{}");
    return *std::move(response);
  }

  Codec codec;
  bool is_stream;
  std::string reply_type;
};

absl::StatusOr<Clock::time_point> DeadlineOf(const HttpHead& head) {
  constexpr size_t kMostDigits = 10;
  const std::string text = head.Header("connect-timeout-ms");
  if (text.empty()) return Clock::time_point::max();
  if (uint64_t ms = 0; text.size() <= kMostDigits && absl::SimpleAtoi(text, &ms))
    return Clock::now() + std::chrono::milliseconds(ms);
  return BadInput("MALFORMED_REQUEST", "Connect-Timeout-Ms is a number of up to ten digits");
}

absl::Status CheckEncoding(const HttpHead& head, bool is_stream) {
  const std::string name = head.Header(is_stream ? "connect-content-encoding" : "content-encoding");
  if (name.empty() || name == "identity") return absl::OkStatus();
  return Error(absl::StatusCode::kUnimplemented, "MALFORMED_REQUEST",
               "the only encoding is identity; a file in the request may be gzipped by itself");
}

HttpPlan Refusal(unsigned http_status, const std::string& message) {
  HttpResponse response = ConnectError(BadInput("MALFORMED_REQUEST", message));
  response.status = http_status;
  response.headers.emplace_back("Allow", "POST");
  return HttpPlan::Answer(std::move(response));
}

HttpWork Start(Dispatcher& dispatcher, const Route& route, const Wire& wire, Exchange exchange,
               const std::shared_ptr<HttpReply>& reply) {
  const Clock::time_point deadline = exchange.deadline;
  exchange.on_event = [wire, reply](const Message& event) {
    if (auto piece = wire.Encode(event); piece.ok()) reply->Stream(*std::move(piece));
  };
  exchange.on_done = [wire, reply](const absl::Status& status, const Message* last) {
    reply->End(wire.Ending(status, last));
  };
  return {.cancel = [&dispatcher, call = dispatcher.Start(
                                      route, std::move(exchange))] { dispatcher.Cancel(*call); },
          .deadline = deadline,
          .on_deadline =
              [wire, reply] {
                reply->End(wire.Failure(Error(absl::StatusCode::kDeadlineExceeded,
                                              "DEADLINE_EXCEEDED", "the call's time is up")));
              }};
}

}  // namespace

HttpResponse ConnectError(const absl::Status& status) {
  constexpr unsigned kContentTooLarge = 413;
  HttpResponse response{CodeOf(status).http_status, Dump(ErrorJson(status)), "application/json",
                        MetadataOf(status)};
  if (ReasonOf(status) == "REQUEST_TOO_LARGE") response.status = kContentTooLarge;
  if (absl::IsUnauthenticated(status)) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (const auto wait = RetryWaitOf(status)) {
    response.headers.emplace_back(
        "Retry-After", std::to_string(std::chrono::ceil<std::chrono::seconds>(*wait).count()));
  }
  return response;
}

HttpPlan PlanConnectCall(const HttpHead& head, const std::string& account, const Route& route,
                         Dispatcher& dispatcher) {
  const MethodDescriptor& method = *route.method;
  if (head.method != "POST") return Refusal(405, "a call is a POST; /api describes them all");
  const std::optional<Wire> wire = Wire::Of(head.ContentType(), method.server_streaming());
  if (!wire && method.server_streaming()) {
    return Refusal(
        415, fmt::format("a stream is application/connect+json or +proto; {} takes plain JSON",
                         UnaryMethodTaking(*method.input_type()).name()));
  }
  if (!wire)
    return Refusal(415, "send JSON, application/proto, or a form as curl's --data-urlencode does");
  absl::StatusOr<Clock::time_point> deadline = DeadlineOf(head);
  absl::Status refusal = CheckEncoding(head, wire->is_stream);
  refusal.Update(deadline.status());
  if (!refusal.ok()) return HttpPlan::Answer(wire->Failure(refusal));

  // The dispatcher refuses a stranger without looking at the request, so none is read.
  const size_t for_strangers = route.is_public() ? Transit::kFreeBytes : 0;
  const size_t max_body_bytes = account.empty() ? for_strangers : kMaxBodyBytes;
  return {.serve =
              [&dispatcher, &route, wire = *wire, max_body_bytes,
               exchange =
                   Exchange{.authorization = head.Header("authorization"), .deadline = *deadline}](
                  absl::StatusOr<std::string> body, const auto& reply) mutable {
                if (body.ok() && max_body_bytes > 0)
                  body = DecodeBody(*std::move(body), wire.codec, *route.method);
                if (!body.ok()) {
                  reply->End(wire.Failure(body.status()));
                  return HttpWork();
                }
                exchange.request = *std::move(body);
                return Start(dispatcher, route, wire, std::move(exchange), reply);
              },
          .max_body_bytes = max_body_bytes,
          .account = account};
}

}  // namespace lyceum::server
