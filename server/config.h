#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "services/runtime/run_limits.h"

namespace lyceum::server {

struct Config {
  std::filesystem::path data_dir;
  std::string host = "127.0.0.1";
  uint16_t grpc_port = 50051;
  uint16_t http_port = 8050;
  std::filesystem::path tls_cert;
  std::filesystem::path tls_key;
  bool insecure = false;
  std::string public_url;  // Like the origins: in lower case, and without a path.
  std::vector<std::string> allowed_origins;
  double idle_seconds = 30;
  bool reset_tokens = false;
  std::string database;  // A PostgreSQL address, or empty for SQLite in the data directory.
  double lease_seconds = 10;
  bool no_jobs = false;

  uint32_t workers = 1;
  uint32_t interactive_threads = 1;
  size_t queue_size = 1000;
  LimitPolicy limits{.default_seconds = 60, .max_seconds = 1800, .default_memory_mb = 2048};
  uint64_t storage_mb = 10'240;
  double drain_seconds = 30;
  std::string log_level = "info";
};

// From the flags, then the LYCEUM_* variables. After printing help or a mistake, the exit status.
std::variant<Config, int> ReadConfig(int argc, char** argv);

}  // namespace lyceum::server
