// The bodies of Connect calls, in the binary form that the dispatcher takes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "services/runtime/messages.h"

namespace lyceum::server {

// Before each message of a stream: a byte of flags, and its length.
inline constexpr size_t kEnvelopeBytes = 5;
inline constexpr char kMessageFlags = 0;

enum class Codec : uint8_t { kProto, kJson, kForm };

std::optional<Codec> CodecOf(const std::string& content_type, bool is_stream);

absl::StatusOr<std::string> DecodeBody(std::string body, Codec codec,
                                       const MethodDescriptor& method);

}  // namespace lyceum::server
