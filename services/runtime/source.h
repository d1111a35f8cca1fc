#pragma once

#include <string_view>

#include "lyceum/v1/common.pb.h"
#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/core/source_text.h"

namespace lyceum {

inline bool IsGzipped(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

// Empty for a hash or a name.
inline const std::string& BytesOf(const v1::Source& source) {
  return source.has_text() ? source.text() : source.data();
}

absl::Status SourceTooLarge(const std::string& name);

// The contents of a source, decompressed. `role` stands in for a missing name. The result means
// nothing if the context has stopped.
absl::StatusOr<SourceText> LoadSource(const v1::Source& source, std::string_view role,
                                      Context& context);

}  // namespace lyceum
