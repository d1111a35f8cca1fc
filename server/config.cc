#include "server/config.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "absl/strings/ascii.h"
#include "services/core/input_limits.h"
#include "services/core/machine.h"
#include "services/runtime/rendezvous.h"

namespace lyceum::server {
namespace {

constexpr int kUsageError = 2;
constexpr uint64_t kLeastDefaultMegabytes = 512;

// Spells it as a browser does. Returns the mistake, if there is one.
std::string NormalizeOrigin(std::string& origin) {
  absl::AsciiStrToLower(&origin);
  if (origin.ends_with('/')) origin.pop_back();
  if (origin == "*" || origin == "null") return "";
  const bool is_secure = origin.starts_with("https://");
  if ((!is_secure && !origin.starts_with("http://")) || std::ranges::count(origin, '/') != 2)
    return "give a scheme and a host without a path, such as https://lab.example:8443";
  if (origin.ends_with(is_secure ? ":443" : ":80")) origin.erase(origin.rfind(':'));
  return "";
}

void DeclareHttp(CLI::App& app, Config& config) {
  const CLI::Validator origin(NormalizeOrigin, "");
  app.add_option("--public-url", config.public_url,
                 "Where users reach the HTTP port, if by another name or through a proxy")
      ->type_name("URL")
      ->transform(origin);
  app.add_option("--allow-origin", config.allowed_origins,
                 "Let web pages of these origins call, or of any with '*'")
      ->type_name("URL,...")
      ->delimiter(',')
      ->transform(origin);
  app.add_option("--idle-time", config.idle_seconds, "How long an HTTP client may stall")
      ->capture_default_str()
      ->type_name("SECONDS")
      ->check(CLI::Range(0.1, 3600.0).description(""));
}

void Declare(CLI::App& app, Config& config) {
  const auto add = [&](const char* flag, auto& value, const char* unit, const char* help) {
    return app.add_option(flag, value, help)->capture_default_str()->type_name(unit);
  };
  const CLI::Validator count = CLI::Range(1, 1'000'000).description("");
  const CLI::Validator threads = CLI::Range(1, 1024).description("");
  const CLI::Validator seconds = CLI::Range(0.001, 1e7).description("");
  const CLI::Validator megabytes = CLI::Range(1, 1 << 30).description("");
  add("--data-dir", config.data_dir, "DIR",
      "Where the first tokens, and the store by default, are kept");
  add("--database", config.database, "URL",
      "Share a PostgreSQL store, such as postgresql://user@host/lyceum");
  add("--lease-time", config.lease_seconds, "SECONDS",
      "With --database, how long a silent server keeps its jobs")
      ->check(CLI::Range(0.5, 3600.0).description(""));
  app.add_flag("--no-jobs", config.no_jobs, "Leave durable jobs to the other servers of the store")
      ->needs("--database");
  add("--host", config.host, "IP", "The address to listen on");
  add("--grpc-port", config.grpc_port, "PORT", "0 picks a free one");
  add("--http-port", config.http_port, "PORT", "0 picks a free one");
  CLI::Option* const cert =
      add("--tls-cert", config.tls_cert, "FILE", "A PEM certificate chain for both ports");
  add("--tls-key", config.tls_key, "FILE", "Its PEM private key")->needs(cert);
  cert->needs("--tls-key");
  app.add_flag("--insecure", config.insecure, "Listen beyond loopback without TLS");
  DeclareHttp(app, config);
  app.add_flag("--reset-tokens", config.reset_tokens,
               "Revoke the admin and metrics tokens and write new ones");
  add("--workers", config.workers, "N", "Heavy jobs that run at once")->check(threads);
  add("--interactive-threads", config.interactive_threads, "N", "Short requests that run at once")
      ->check(threads);
  add("--queue-size", config.queue_size, "N", "Requests that may wait in each lane")->check(count);
  add("--default-time-limit", config.limits.default_seconds, "SECONDS",
      "CPU time for a request that names none")
      ->check(seconds);
  add("--max-time-limit", config.limits.max_seconds, "SECONDS", "The most that a request may name")
      ->check(seconds);
  add("--default-memory-limit", config.limits.default_memory_mb, "MB",
      "Memory for a request that names none")
      ->check(megabytes);
  add("--total-memory", config.limits.max_memory_mb, "MB",
      "What the limits of running jobs may add up to")
      ->check(megabytes);
  add("--storage-limit", config.storage_mb, "MB", "Room for uploads, models and jobs")
      ->check(megabytes);
  add("--drain-time", config.drain_seconds, "SECONDS", "How long calls may go on after SIGTERM")
      ->check(seconds);
  add("--log-level", config.log_level, "LEVEL", "The least level that is logged")
      ->check(CLI::IsMember({"info", "warning", "error"}));

  for (CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) continue;
    std::string variable = "LYCEUM_" + absl::AsciiStrToUpper(option->get_lnames().front());
    std::ranges::replace(variable, '-', '_');
    option->envname(variable);
  }
}

}  // namespace

std::variant<Config, int> ReadConfig(int argc, char** argv) {
  Config config{.data_dir = DefaultDataDirectory(),
                .workers = MachineCores(),
                .interactive_threads = std::max(MachineCores(), 2U)};
  config.limits.max_memory_mb = MachineMemoryBytes() / kMebibyte * 3 / 4;
  config.limits.max_threads = MachineCores();

  CLI::App app("The Lyceum server. It prints its addresses and serves until SIGTERM.", "lyceumd");
  Declare(app, config);
  app.set_version_flag("--version", "lyceumd " LYCEUM_VERSION);
  app.footer("Example:\n  lyceumd --data-dir state --workers 4");
  try {
    app.parse(argc, argv);
    // Otherwise a small machine's memory would keep some of its workers idle.
    if (app.count("--default-memory-limit") == 0) {
      config.limits.default_memory_mb =
          std::clamp<uint64_t>(config.limits.max_memory_mb / config.workers, kLeastDefaultMegabytes,
                               config.limits.default_memory_mb);
    }
    if (config.host == "localhost") config.host = "127.0.0.1";
    if (!IsLoopback(config.host) && config.tls_cert.empty() && !config.insecure) {
      throw CLI::ValidationError("--host",
                                 "beyond loopback, give --tls-cert and --tls-key, or --insecure");
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageError;
  }
  return config;
}

}  // namespace lyceum::server
