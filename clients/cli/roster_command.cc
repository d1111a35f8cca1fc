// The tokens of a roster are drawn here, and are on disk before the server hears of them. So none
// can be in force that nobody has.
#include <filesystem>

#include "absl/strings/str_split.h"
#include "clients/cli/accounts.h"
#include "clients/cli/jobs.h"
#include "clients/cli/output_file.h"
#include "services/core/csv.h"
#include "services/core/files.h"
#include "services/core/input_limits.h"
#include "services/runtime/new_token.h"
#include "services/runtime/sha256.h"

namespace lyceum::cli {
namespace {

constexpr const char* kHeader = "user,name,token";

// The lines of an earlier import, which must not be lost.
absl::StatusOr<std::vector<std::string>> ReadTokenFile(const std::string& path) {
  std::error_code ignored;
  std::vector<std::string> lines;
  if (!std::filesystem::exists(path, ignored)) return lines;
  if (std::filesystem::is_regular_file(path, ignored)) {
    LYCEUM_ASSIGN_OR_RETURN(const std::string text, ReadFile(path, kMaxSourceBytes));
    lines = absl::StrSplit(text, absl::ByAnyChar("\r\n"), absl::SkipEmpty());
    if (lines.empty()) return lines;
    if (lines.front() == kHeader) return std::vector(lines.begin() + 1, lines.end());
  }
  return BadInput(
      "UNWRITABLE_FILE",
      fmt::format("'{}' exists, and is not a file of tokens; choose another", Printable(path)));
}

// Adds a token for each who has never had one, and returns their hashes.
absl::StatusOr<v1::ActivateTokensRequest> DrawTokens(const v1::ImportRosterResponse& roster,
                                                     v1::Role role, std::string& lines) {
  v1::ActivateTokensRequest activation;
  for (const v1::User& user : roster.users()) {
    if (user.was_issued_token() || user.role() != role) continue;
    LYCEUM_ASSIGN_OR_RETURN(const std::string token, NewToken());
    (*activation.mutable_hashes())[user.name()] = Sha256(token);
    lines += fmt::format("{},{},{}\n", CsvCell(user.name()), CsvCell(user.full_name()), token);
  }
  return activation;
}

absl::StatusOr<ExitStatus> Import(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(Connection* const server, session.Server());
  const std::string out = arguments.Get("--out");
  // A file that exists must be one of tokens, which is added to.
  if (std::error_code ignored; !std::filesystem::exists(out, ignored))
    LYCEUM_RETURN_IF_ERROR(CheckOutputPath(out, {}));
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<std::string> earlier, ReadTokenFile(out));
  LYCEUM_ASSIGN_OR_RETURN(const v1::Role role, ParseRole(arguments.Get("--role")));
  v1::ImportRosterRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_roster(), session.ReadSource(arguments.Get("ROSTER")));
  request.set_column(Printable(arguments.Get("--column")));
  request.set_role(role);
  LYCEUM_ASSIGN_OR_RETURN(const auto roster, Ask<v1::ImportRosterResponse>(request, session));
  for (const std::string& note : roster.notes()) session.Remark(note);

  std::string added;
  LYCEUM_ASSIGN_OR_RETURN(v1::ActivateTokensRequest activation, DrawTokens(roster, role, added));
  if (!added.empty()) {
    std::string text = fmt::format("{}\n", kHeader);
    for (const std::string& line : earlier) {
      // An import that was cut short has left a token that never came into force.
      if (!activation.hashes().contains(line.substr(0, line.find(',')))) text += line + "\n";
    }
    LYCEUM_RETURN_IF_ERROR(WritePrivateFile(
        std::filesystem::weakly_canonical(std::filesystem::absolute(out)), text + added));
    v1::ActivateTokensResponse activated;
    LYCEUM_RETURN_IF_ERROR(Within("the new tokens may not be in force; import again",
                                  CallPatiently(*server, activation, activated)));
  }
  session.PrintLine(fmt::format("{} on the roster, {} new; {} written to {}", roster.users_size(),
                                roster.added(), Counted(activation.hashes_size(), "token"), out));
  return ExitStatus::kAnswered;
}

}  // namespace

Command ImportRosterCommand() {
  return ServerCommand(
      "user import", "Add the people of a roster, with a token for each",
      "roster.csv --out tokens.csv",
      {{"ROSTER", "FILE", "CSV with a column such as Username, Email or Student ID",
        Parameter::Count::kRequired},
       {"--out", "FILE", "Where the new tokens go, after those of earlier imports",
        Parameter::Count::kRequired},
       {"--column", "HEADING", "The column of the user names"},
       {"--role", "ROLE", "student (the default), staff or admin"}},
      Import);
}

}  // namespace lyceum::cli
