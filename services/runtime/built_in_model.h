#pragma once

#include <string_view>

#include "services/core/errors.h"

namespace lyceum {

// A model's `Source` that has this name and no content is the one that Lyceum ships.
inline constexpr std::string_view kBuiltInModel = "handwriting";

// No other model may be given that name, or clients would pass it over.
inline absl::Status CheckNotBuiltIn(std::string_view name) {
  if (name != kBuiltInModel) return absl::OkStatus();
  return BadInput("INVALID_NAME", "'handwriting' is the built-in model; choose another name");
}

}  // namespace lyceum
