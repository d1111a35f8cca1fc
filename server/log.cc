#include "server/log.h"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "absl/strings/escaping.h"

namespace lyceum::server {

void StartLogging(const std::string& least_level) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("lyceumd"));
  spdlog::set_pattern("time=%Y-%m-%dT%H:%M:%S.%eZ level=%l %v", spdlog::pattern_time_type::utc);
  spdlog::set_level(spdlog::level::from_str(least_level));
}

void Log(Level level, std::string_view event, std::initializer_list<LogField> fields) {
  const auto severity =
      static_cast<spdlog::level::level_enum>(spdlog::level::info + static_cast<int>(level));
  if (!spdlog::should_log(severity)) return;
  std::string line = fmt::format("event={}", event);
  for (const auto& [key, value] : fields) {
    if (value.empty()) continue;
    const std::string escaped = absl::Utf8SafeCEscape({value.data(), value.size()});
    const char* const quote = escaped.find_first_of(" =\\") == std::string::npos ? "" : "\"";
    line += fmt::format(" {}={}{}{}", key, quote, escaped, quote);
  }
  spdlog::log(severity, "{}", line);
}

}  // namespace lyceum::server
