// Log lines are key=value pairs (logfmt) on standard error.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace lyceum::server {

enum class Level : uint8_t { kInfo, kWarning, kError };
using LogField = std::pair<std::string_view, std::string_view>;

// "info", "warning" or "error".
void StartLogging(const std::string& least_level);

// Fields without a value are left out. Values are quoted as needed, so they may be users' text.
void Log(Level level, std::string_view event, std::initializer_list<LogField> fields = {});

}  // namespace lyceum::server
