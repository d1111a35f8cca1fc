#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "clients/cli/connection.h"

namespace lyceum::cli {

enum class ExitStatus : uint8_t {
  kAnswered = 0,
  kFault = 1,  // Ours, or no connection.
  kBadInput = 2,
  kDefiniteNo = 3,
  kNoAnswer = 4,
};

ExitStatus ExitStatusOf(v1::Outcome outcome);
ExitStatus ExitStatusOf(const absl::Status& status);

// The options that all commands share.
struct CommonOptions {
  ServerOptions server;
  v1::RunOptions run;
  bool json = false;
};

// What a command works with: its input files, its calls and its output.
class Session {
 public:
  explicit Session(CommonOptions options) : options_(std::move(options)) {}

  // "-" is standard input.
  absl::StatusOr<v1::Source> ReadSource(const std::string& path);

  // Adds the limits, and shows progress and the trace. With --json it prints the reply, and
  // the drafts if they are asked for.
  absl::Status Call(Message& request, Message& reply, const EventListener& on_draft = nullptr);

  bool has_server() const { return !options_.server.address.empty(); }
  const std::string& server_address() const { return options_.server.address; }
  // For calls that are only a step of the command, and are not shown.
  absl::StatusOr<Connection*> Connect();
  // The same, for what only a server can do.
  absl::StatusOr<Connection*> Server();

  // Stands in for the connection in `Call`, for a command that runs as a job.
  struct Diversion {
    std::function<absl::Status(Message& request, Message& reply)> answer;
    bool reads_files = true;  // Otherwise each is empty.
  };
  void Divert(Diversion diversion) { diversion_ = std::move(diversion); }

  // On a terminal only, in place of the last one. An empty one clears the line.
  static void ShowProgress(const v1::Progress& progress);
  // A file that the reply holds is the command's to write, and is left out.
  static absl::Status PrintJson(Message& reply);
  absl::Status PrintIfJson(Message& reply) const {
    return options_.json ? PrintJson(reply) : absl::OkStatus();
  }
  const v1::RunOptions& run_options() const { return options_.run; }

  // To standard output, unless replies are printed as JSON.
  void PrintLine(std::string_view line) const;
  // To standard error, with the same exception.
  void Remark(std::string_view line) const;

  // For work that either finishes or is stopped: says so if it was stopped.
  ExitStatus Conclude(v1::Outcome outcome) const;

 private:
  CommonOptions options_;
  std::unique_ptr<Connection> connection_;
  Diversion diversion_;
  bool has_read_standard_input_ = false;
};

}  // namespace lyceum::cli
