#include "services/runtime/new_token.h"

#include <unistd.h>

#include "absl/strings/escaping.h"

namespace lyceum {

absl::StatusOr<std::string> NewToken() {
  constexpr size_t kBytes = 24;
  std::string secret(kBytes, '\0');
  if (getentropy(secret.data(), kBytes) != 0) return SystemError("cannot draw random bytes");
  return absl::BytesToHexString(secret).insert(0, "lyc_");
}

}  // namespace lyceum
