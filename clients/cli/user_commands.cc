// For staff: users and their tokens.
#include "clients/cli/accounts.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

template <typename Request>
Request About(const Arguments& arguments) {
  Request request;
  request.set_user(Printable(arguments.Get("USER")));
  return request;
}

void PrintUser(const v1::User& user, const Session& session) {
  const char* const standing = user.has_token() ? "active" : "no token";
  session.PrintLine(fmt::format("{}\t{}\t{}\t{}", user.name(), RoleName(user.role()),
                                user.disabled() ? "disabled" : standing, user.full_name()));
}

absl::StatusOr<ExitStatus> ChangeUser(Message& request, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const auto user, Ask<v1::User>(request, session));
  PrintUser(user, session);
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> PrintNewToken(Message& request, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const auto issued, Ask<v1::IssuedToken>(request, session));
  session.PrintLine(issued.token());
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Add(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const v1::Role role, ParseRole(arguments.Get("--role")));
  auto request = About<v1::CreateUserRequest>(arguments);
  request.set_full_name(Printable(arguments.Get("--name")));
  request.set_role(role);
  return PrintNewToken(request, session);
}

absl::StatusOr<ExitStatus> List(const Arguments& /*arguments*/, Session& session) {
  const auto print = [&](const v1::ListUsersResponse& page) {
    for (const v1::User& user : page.users()) PrintUser(user, session);
  };
  LYCEUM_RETURN_IF_ERROR(
      (ForEachPage<v1::ListUsersRequest, v1::ListUsersResponse>(session, print)));
  return ExitStatus::kAnswered;
}

template <bool kDisabled>
absl::StatusOr<ExitStatus> SetDisabled(const Arguments& arguments, Session& session) {
  auto request = About<v1::UpdateUserRequest>(arguments);
  request.set_disabled(kDisabled);
  return ChangeUser(request, session);
}

absl::StatusOr<ExitStatus> SetRole(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const v1::Role role, ParseRole(arguments.Get("ROLE")));
  auto request = About<v1::UpdateUserRequest>(arguments);
  request.set_role(role);
  return ChangeUser(request, session);
}

absl::StatusOr<ExitStatus> Reissue(const Arguments& arguments, Session& session) {
  auto request = About<v1::ReissueTokenRequest>(arguments);
  return PrintNewToken(request, session);
}

absl::StatusOr<ExitStatus> Revoke(const Arguments& arguments, Session& session) {
  auto request = About<v1::RevokeTokenRequest>(arguments);
  return ChangeUser(request, session);
}

}  // namespace

std::vector<Command> UserCommands() {
  const Parameter user{"USER", "NAME", "A user name", kRequired};
  return {ServerCommand("user", "As staff, manage the users of a server", "list", {}, nullptr),
          ImportRosterCommand(),
          ServerCommand("user add", "Add a user, and print their token", "ada",
                        {user,
                         {"--name", "TEXT", "Their full name"},
                         {"--role", "ROLE", "student (the default), staff or admin"}},
                        Add),
          ServerCommand("user list", "List all users", "", {}, List),
          ServerCommand("user disable", "Refuse a user's token, keys and waiting jobs", "ada",
                        {user}, SetDisabled<true>),
          ServerCommand("user enable", "Undo that", "ada", {user}, SetDisabled<false>),
          ServerCommand("user role", "Change a user's role; a higher one needs a reissued token",
                        "ada staff", {user, {"ROLE", "ROLE", "student, staff or admin", kRequired}},
                        SetRole),
          ServerCommand("user reissue", "Replace a user's token, and print the new one", "ada",
                        {user}, Reissue),
          ServerCommand("user revoke", "Remove a user's token and keys", "ada", {user}, Revoke)};
}

}  // namespace lyceum::cli
