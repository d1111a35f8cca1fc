// What a server and its clients agree on, beyond the protos.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lyceum {

// The trailer that holds a failed call's stable reason.
inline constexpr const char* kReasonTrailer = "lyceum-reason";

// In the data directory.
inline constexpr std::string_view kAdminTokenFile = "admin.token";
inline constexpr std::string_view kMetricsTokenFile = "metrics.token";
inline constexpr std::string_view kAddressFile = "address";
// A running server holds a write lock on it.
inline constexpr std::string_view kLockFile = "lock";

// $LYCEUM_DATA_DIR, or else `lyceum` in the user's state directory.
std::filesystem::path DefaultDataDirectory();

// "host" of "host:port", "[host]:port" or "host".
std::string HostOf(std::string_view address);
std::string JoinAddress(std::string_view host, int port);
bool IsLoopback(const std::string& host);

}  // namespace lyceum
