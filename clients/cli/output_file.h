// The file that --out names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "services/core/errors.h"

namespace lyceum::cli {

// For before the work starts: refuses a place that cannot be written, and any of the `inputs`.
absl::Status CheckOutputPath(const std::string& path, const std::vector<std::string>& inputs);

// Afterwards, even after a crash, the file is either as it was or holds all of `bytes`.
absl::Status WriteOutputFile(const std::string& path, std::string_view bytes);

}  // namespace lyceum::cli
