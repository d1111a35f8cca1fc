// The frame around a stored file, little-endian: bytes that say what it is, its format (32 bits),
// the CRC-32 of its body (32 bits), and its whole length (64 bits).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "services/core/errors.h"
#include "services/core/source_text.h"

namespace lyceum {

struct FileFrame {
  std::string Around(std::string_view body) const;
  // Refuses a file that is of another kind or format, cut short, or damaged.
  absl::StatusOr<std::string_view> BodyOf(const SourceText& file) const;
  absl::Status Refusal(const SourceText& file, std::string_view why) const;

  std::string_view magic;
  uint32_t format;
  std::string_view reason;  // Of a refusal.
  std::string_view noun;    // Such as "model".
  std::string_view maker;   // The command that writes it.
};

}  // namespace lyceum
