// Who may change whom: staff change students, and admins anyone but the server's own two users.
#pragma once

#include "server/auth/users.h"
#include "server/dispatcher.h"

namespace lyceum::server {

inline absl::Status CheckAuthority(const Caller& caller, v1::Role over) {
  if (caller.role == v1::ROLE_ADMIN || over == v1::ROLE_STUDENT) return absl::OkStatus();
  return Error(absl::StatusCode::kPermissionDenied, "ROLE_TOO_LOW",
               "staff manage only students; ask an admin");
}

// A user whom the caller may change.
inline absl::StatusOr<v1::User> ReadManagedUser(Sql& sql, const Caller& caller,
                                                const std::string& name) {
  LYCEUM_ASSIGN_OR_RETURN(v1::User user, ReadUser(sql, name));
  LYCEUM_RETURN_IF_ERROR(CheckAuthority(caller, user.role()));
  if (!IsBuiltIn(user.name())) return user;
  return BadInput(
      "INVALID_NAME",
      "'admin' and 'metrics' cannot be changed; lyceumd --reset-tokens replaces their tokens");
}

// A role that the caller may give.
inline absl::StatusOr<v1::Role> GrantedRole(const Caller& caller, v1::Role role) {
  if (role == v1::ROLE_UNSPECIFIED) role = v1::ROLE_STUDENT;
  if (role < v1::ROLE_STUDENT || role > v1::ROLE_ADMIN)
    return BadInput("INVALID_OPTION", "a role is student, staff or admin");
  LYCEUM_RETURN_IF_ERROR(CheckAuthority(caller, role));
  return role;
}

// Serves a method by a change to the accounts.
template <typename Request, typename Reply>
void AddStaffChange(Dispatcher& dispatcher, Accounts& accounts,
                    Reply (*change)(Transaction&, const Caller&, const Request&),
                    v1::Role least_role = v1::ROLE_STAFF) {
  dispatcher.AddHandler<Request>(
      [&accounts, change](const Caller& caller, const Request& request) {
        return accounts.Change(
            [&](Transaction& transaction) { return change(transaction, caller, request); });
      },
      least_role);
}

}  // namespace lyceum::server
