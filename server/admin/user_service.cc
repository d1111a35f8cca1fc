#include "server/admin/user_service.h"

#include <fmt/core.h>

#include "server/admin/authority.h"
#include "server/admin/erasure.h"
#include "server/admin/roster.h"
#include "server/auth/tokens.h"
#include "server/store/artifacts.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/runtime/new_token.h"
#include "services/runtime/paging.h"
#include "services/runtime/sha256.h"
#include "services/runtime/source.h"

namespace lyceum::server {
namespace {

v1::User NewUser(const Roster::Person& person, v1::Role role) {
  v1::User user;
  user.set_name(person.name);
  user.set_full_name(Abbreviate(person.full_name, 200));
  user.set_role(role);
  return user;
}

absl::StatusOr<Roster> RosterOf(Sql& sql, const Caller& caller, v1::ImportRosterRequest request) {
  constexpr size_t kMostBytes = 16 * kMebibyte;
  LYCEUM_RETURN_IF_ERROR(ResolveSources(sql, caller.name, request));
  LYCEUM_RETURN_IF_ERROR(FillInSources(sql, caller.name, request));
  Context context({.memory_bytes = 4 * kMostBytes});
  LYCEUM_ASSIGN_OR_RETURN(const SourceText text, LoadSource(request.roster(), "roster", context));
  if (context.stopped() || text.bytes.size() > kMostBytes)
    return BadInput("SOURCE_TOO_LARGE", "a roster is at most 16 MB");
  return ReadRoster(text, request.column());
}

absl::StatusOr<v1::ImportRosterResponse> Enrol(Transaction& transaction, const Roster& roster,
                                               v1::Role role) {
  v1::ImportRosterResponse reply;
  reply.mutable_notes()->Add(roster.notes.begin(), roster.notes.end());
  for (const Roster::Person& person : roster.people) {
    absl::StatusOr<v1::User> user = ReadUser(transaction, person.name);
    if (absl::IsNotFound(user.status())) {
      user = NewUser(person, role);
      LYCEUM_RETURN_IF_ERROR(WriteUser(transaction, *user));
      reply.set_added(reply.added() + 1);
    }
    LYCEUM_RETURN_IF_ERROR(user.status());
    if (user->role() != role)
      reply.add_notes(
          fmt::format("'{}' is a user with another role already, and gets no token", person.name));
    *reply.add_users() = *std::move(user);
  }
  return reply;
}

absl::StatusOr<v1::IssuedToken> IssueToken(Transaction& transaction, const std::string& user) {
  v1::IssuedToken issued;
  issued.set_user(user);
  LYCEUM_ASSIGN_OR_RETURN(*issued.mutable_token(), NewToken());
  LYCEUM_RETURN_IF_ERROR(SetToken(transaction, user, Sha256(issued.token())));
  return issued;
}

absl::StatusOr<v1::IssuedToken> Create(Transaction& transaction, const Caller& caller,
                                       const v1::CreateUserRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(const v1::Role role, GrantedRole(caller, request.role()));
  LYCEUM_ASSIGN_OR_RETURN(const std::string name, NewUserName(request.user()));
  absl::Status found = ReadUser(transaction, name).status();
  if (found.ok()) {
    return Error(absl::StatusCode::kAlreadyExists, "NAME_TAKEN",
                 fmt::format("there is a user '{}' already", name));
  }
  if (!absl::IsNotFound(found)) return found;
  LYCEUM_RETURN_IF_ERROR(WriteUser(transaction, NewUser({name, request.full_name()}, role)));
  return IssueToken(transaction, name);
}

absl::StatusOr<v1::ListUsersResponse> List(Sql& sql, const v1::Settings& settings,
                                           const v1::ListUsersRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(const Page page, PageOf(request));
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<v1::User> users, ReadUsers(sql));
  v1::ListUsersResponse reply;
  size_t next = page.start;
  for (; next < users.size() && next - page.start < page.size; ++next) {
    v1::User& user = *reply.add_users() = users[next];
    *user.mutable_quotas() = QuotasInForce(user.role(), settings, user.own_quotas());
  }
  if (next < users.size()) reply.set_next_page_token(std::to_string(next));
  return reply;
}

absl::StatusOr<v1::User> Update(Transaction& transaction, const Caller& caller,
                                const v1::UpdateUserRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(v1::User user, ReadManagedUser(transaction, caller, request.user()));
  LYCEUM_ASSIGN_OR_RETURN(const v1::Role role,
                          GrantedRole(caller, request.has_role() ? request.role() : user.role()));
  if (role > user.role()) {
    // Staff issue students' tokens and may have kept a copy, which must not rise with its holder.
    LYCEUM_RETURN_IF_ERROR(
        transaction.Execute("DELETE FROM tokens WHERE owner = $1", {user.name()}));
    user.set_has_token(false);
  }
  user.set_role(role);
  if (request.has_disabled()) user.set_disabled(request.disabled());
  LYCEUM_RETURN_IF_ERROR(WriteUser(transaction, user));
  return user;
}

absl::StatusOr<v1::ActivateTokensResponse> Activate(Transaction& transaction, const Caller& caller,
                                                    const v1::ActivateTokensRequest& request) {
  for (const auto& [name, sha256] : request.hashes()) {
    LYCEUM_ASSIGN_OR_RETURN(const v1::User user, ReadManagedUser(transaction, caller, name));
    LYCEUM_ASSIGN_OR_RETURN(
        const Rows holders,
        transaction.Query("SELECT owner FROM tokens WHERE sha256 = $1", {sha256}));
    if (!holders.empty() && holders.front().text(0) == user.name()) continue;
    if (!holders.empty() || sha256.size() != Sha256("").size())
      return BadInput("INVALID_OPTION", "each user needs the SHA-256 of a token of their own");
    if (user.was_issued_token()) {
      return Error(absl::StatusCode::kAlreadyExists, "TOKEN_ISSUED",
                   fmt::format("{} has been given another token", user.name()));
    }
    LYCEUM_RETURN_IF_ERROR(SetToken(transaction, user.name(), sha256));
  }
  return v1::ActivateTokensResponse();
}

absl::StatusOr<v1::IssuedToken> Reissue(Transaction& transaction, const Caller& caller,
                                        const v1::ReissueTokenRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(const v1::User user,
                          ReadManagedUser(transaction, caller, request.user()));
  return IssueToken(transaction, user.name());
}

absl::StatusOr<v1::User> Revoke(Transaction& transaction, const Caller& caller,
                                const v1::RevokeTokenRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(v1::User user, ReadManagedUser(transaction, caller, request.user()));
  LYCEUM_RETURN_IF_ERROR(transaction.Execute("DELETE FROM tokens WHERE owner = $1", {user.name()}));
  user.set_has_token(false);
  return user;
}

// The user goes last, so that a deletion which was cut short can be repeated.
absl::StatusOr<v1::User> Delete(Database& database, Accounts& accounts, const Caller& caller,
                                const std::string& name) {
  v1::UpdateUserRequest disabling;
  disabling.set_user(name);
  disabling.set_disabled(true);
  LYCEUM_ASSIGN_OR_RETURN(v1::User user, accounts.Change([&](Transaction& transaction) {
    return Update(transaction, caller, disabling);
  }));
  LYCEUM_RETURN_IF_ERROR(EraseDataOf(database, user.name()));
  const auto remove = [&](Transaction& transaction) -> absl::StatusOr<v1::User> {
    for (const char* const statement :
         {"DELETE FROM tokens WHERE owner = $1", "DELETE FROM daily_use WHERE owner = $1",
          "DELETE FROM users WHERE name = $1"})
      LYCEUM_RETURN_IF_ERROR(transaction.Execute(statement, {user.name()}));
    return user;
  };
  LYCEUM_RETURN_IF_ERROR(accounts.Change(remove).status());
  // Again, for what calls that were under way have stored.
  LYCEUM_RETURN_IF_ERROR(EraseDataOf(database, user.name()));
  LYCEUM_RETURN_IF_ERROR(database.Write([&](Transaction& transaction) {
    return transaction.Execute("DELETE FROM tallies WHERE owner = $1", {user.name()});
  }));
  return user;
}

}  // namespace

void AddUserService(Dispatcher& dispatcher, Database& database, Accounts& accounts) {
  AddStaffChange(dispatcher, accounts, Create);
  AddStaffChange(dispatcher, accounts, Update);
  AddStaffChange(dispatcher, accounts, Activate);
  AddStaffChange(dispatcher, accounts, Reissue);
  AddStaffChange(dispatcher, accounts, Revoke);
  dispatcher.AddHandler<v1::ImportRosterRequest>(
      [&](const Caller& caller, const auto& request) -> absl::StatusOr<v1::ImportRosterResponse> {
        LYCEUM_ASSIGN_OR_RETURN(const v1::Role role, GrantedRole(caller, request.role()));
        LYCEUM_ASSIGN_OR_RETURN(const Roster roster, RosterOf(database, caller, request));
        return accounts.Change(
            [&](Transaction& transaction) { return Enrol(transaction, roster, role); });
      },
      v1::ROLE_STAFF);
  dispatcher.AddHandler<v1::ListUsersRequest>(
      [&](const Caller& /*caller*/, const auto& request) {
        return List(database, *accounts.settings(), request);
      },
      v1::ROLE_STAFF);
  dispatcher.AddHandler<v1::DeleteUserRequest>(
      [&](const Caller& caller, const auto& request) {
        return Delete(database, accounts, caller, request.user());
      },
      v1::ROLE_ADMIN);
}

}  // namespace lyceum::server
