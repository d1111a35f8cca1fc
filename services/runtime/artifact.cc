#include "services/runtime/artifact.h"

#include <fmt/core.h>

#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/runtime/built_in_model.h"
#include "services/runtime/sha256.h"
#include "services/runtime/source.h"

namespace lyceum {

absl::Status CheckStoredName(const std::string& name) {
  constexpr size_t kMaxNameBytes = 200;
  if (!name.empty() && name.size() <= kMaxNameBytes && Printable(name) == name)
    return CheckNotBuiltIn(name);
  return BadInput("INVALID_NAME",
                  fmt::format("a name is 1 to {} bytes of printable text", kMaxNameBytes));
}

absl::StatusOr<v1::Artifact> MakeArtifact(std::string bytes, const std::string& name) {
  if (bytes.size() > kMaxSourceBytes)
    return SourceTooLarge(fmt::format("the result has {} MB", bytes.size() / kMebibyte));
  v1::Artifact artifact;
  if (!name.empty()) artifact.mutable_stored()->set_name(name);
  artifact.set_sha256(Sha256(bytes));
  artifact.set_size(bytes.size());
  artifact.set_data(std::move(bytes));
  return artifact;
}

}  // namespace lyceum
