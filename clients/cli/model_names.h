// On the command line a MODEL is a path or, with a server, NAME or NAME@VERSION.
#pragma once

#include <string>

#include "clients/cli/command.h"

namespace lyceum::cli {

Parameter ModelParameter();

// Version zero is the newest.
v1::StoredName ParseStoredName(const std::string& text);
// For a `StoredName` or a `Reference`.
std::string NameAndVersion(const auto& stored) {
  return fmt::format("{}@{}", stored.name(), stored.version());
}
// Refuses one that would be read back as a version of another.
absl::StatusOr<std::string> NewName(const std::string& text);

absl::StatusOr<v1::Source> ModelSource(const std::string& model, Session& session);

}  // namespace lyceum::cli
