#include "clients/cli/common_options.h"

#include <cstdlib>

namespace lyceum::cli {
namespace {

std::string FlagOrVariable(const Arguments& arguments, const std::string& name,
                           const char* variable) {
  const char* const fallback = std::getenv(variable);
  return arguments.Has(name) || fallback == nullptr ? arguments.Get(name) : fallback;
}

}  // namespace

std::vector<Parameter> AllParameters(const Command& command) {
  std::vector<Parameter> all = command.parameters;
  if (command.needs >= Command::Needs::kLimits) {
    all.insert(all.end(),
               {
                   {"--time-limit", "SECONDS",
                    "CPU time, by default 1800 here and 60 on a server; for a move, elapsed time"},
                   {"--memory-limit", "MB",
                    "By default three quarters of this machine's, or 2048 on a server"},
                   {"--work-limit", "N",
                    "Stop after this many states, nodes or epochs, the same on any machine"},
                   {"--threads", "N", "The most threads to use"},
                   {"--seed", "N", "For algorithms that draw random numbers"},
                   {"--trace", "", "Show the algorithm's steps on standard error"},
               });
  }
  if (command.needs >= Command::Needs::kConnection) {
    all.insert(
        all.end(),
        {
            {"--json", "", "Print each reply as one line of JSON"},
            {"--server", "HOST:PORT", "Use a server, not this machine (or LYCEUM_SERVER)"},
            {"--token", "TOKEN", "The token for the server (or LYCEUM_TOKEN)"},
            {"--tls", "", "Connect with TLS"},
            {"--tls-ca", "FILE", "Connect with TLS, trusting this certificate (or LYCEUM_TLS_CA)"},
            {"--insecure", "", "Send the token beyond loopback without TLS"},
        });
  }
  return all;
}

absl::StatusOr<CommonOptions> ReadCommonOptions(const Arguments& arguments) {
  CommonOptions options{
      .server = {.address = FlagOrVariable(arguments, "--server", "LYCEUM_SERVER"),
                 .token = FlagOrVariable(arguments, "--token", "LYCEUM_TOKEN"),
                 .tls = arguments.Has("--tls"),
                 .tls_ca_file = FlagOrVariable(arguments, "--tls-ca", "LYCEUM_TLS_CA"),
                 .insecure = arguments.Has("--insecure")},
      .json = arguments.Has("--json")};
  LYCEUM_ASSIGN_OR_RETURN(const double seconds, ReadNumber<double>(arguments, "--time-limit"));
  LYCEUM_ASSIGN_OR_RETURN(const uint64_t megabytes,
                          ReadNumber<uint64_t>(arguments, "--memory-limit"));
  LYCEUM_ASSIGN_OR_RETURN(const uint64_t work, ReadNumber<uint64_t>(arguments, "--work-limit"));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t threads, ReadNumber<uint32_t>(arguments, "--threads"));
  LYCEUM_ASSIGN_OR_RETURN(const uint64_t seed, ReadNumber<uint64_t>(arguments, "--seed", true));
  options.run.set_time_limit_seconds(seconds);
  options.run.set_memory_limit_mb(megabytes);
  options.run.set_work_limit(work);
  options.run.set_threads(threads);
  if (arguments.Has("--seed")) options.run.set_seed(seed);
  options.run.set_trace(arguments.Has("--trace"));
  return options;
}

}  // namespace lyceum::cli
