// Bodies in application/x-www-form-urlencoded, by which curl can send a file as it is.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "services/runtime/messages.h"

namespace lyceum::server {

inline constexpr std::string_view kFormType = "application/x-www-form-urlencoded";

using FormFields = std::vector<std::pair<std::string, std::string>>;

absl::StatusOr<FormFields> ReadForm(std::string_view body);

// A name is a path of fields, such as "run.seed", and may end in the key of a map. A repeated field
// is given once for each value, and a `Source` takes the value as its file.
absl::Status FillFromForm(const FormFields& fields, Message& message);

}  // namespace lyceum::server
