#include "server/gateway/request_body.h"

#include <boost/endian/conversion.hpp>

#include "server/gateway/form.h"
#include "services/core/scanner.h"
#include "services/runtime/json.h"

namespace lyceum::server {

std::optional<Codec> CodecOf(const std::string& content_type, bool is_stream) {
  const std::string stem = is_stream ? "application/connect+" : "application/";
  if (content_type == stem + "proto") return Codec::kProto;
  if (content_type == stem + "json") return Codec::kJson;
  if (content_type == kFormType && !is_stream) return Codec::kForm;
  return std::nullopt;
}

absl::StatusOr<std::string> DecodeBody(std::string body, Codec codec,
                                       const MethodDescriptor& method) {
  if (method.server_streaming()) {
    if (body.size() < kEnvelopeBytes || body[0] != kMessageFlags ||
        boost::endian::load_big_u32(reinterpret_cast<const unsigned char*>(&body[1])) !=
            body.size() - kEnvelopeBytes)
      return BadInput("MALFORMED_REQUEST", "a stream's request is one uncompressed envelope");
    body.erase(0, kEnvelopeBytes);
  }
  if (codec == Codec::kProto) return body;
  if (body.starts_with(kByteOrderMark)) body.erase(0, kByteOrderMark.size());
  if (codec == Codec::kJson) return JsonToBinary(body, *method.input_type());
  LYCEUM_ASSIGN_OR_RETURN(const FormFields fields, ReadForm(body));
  const MessagePtr request = NewMessage(*method.input_type());
  LYCEUM_RETURN_IF_ERROR(FillFromForm(fields, *request));
  return request->SerializeAsString();
}

}  // namespace lyceum::server
