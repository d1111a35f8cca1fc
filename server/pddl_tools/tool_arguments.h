// The arguments that a PDDL tool posts, as JSON or as a form.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "services/core/errors.h"

namespace lyceum::server {

// Numbers and truth values are there as text, and empty values are left out.
using ToolArguments = std::map<std::string, std::string>;

absl::StatusOr<ToolArguments> ReadToolArguments(const std::string& content_type,
                                                const std::string& body);

// The VS Code extension announces the length of its JSON in UTF-16 units, and sends it as UTF-8.
size_t BytesMissingFromJson(std::string_view body, size_t announced);

}  // namespace lyceum::server
