#include "clients/cli/replaced_model.h"

#include <filesystem>

#include "services/core/files.h"

namespace lyceum::cli {

absl::Status CheckMayReplace(const std::string& path, ModelKind coming) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
    return absl::OkStatus();
  return CheckSameKind(path, KindOfModel(ReadFile(path, kBytesToTellKind).value_or("")), coming);
}

}  // namespace lyceum::cli
