#include "server/sign_in_service.h"

#include "services/runtime/new_token.h"
#include "services/runtime/sha256.h"

namespace lyceum::server {
namespace {

// The numbers are stored.
enum class Kind : uint8_t { kCode = 0, kSession = 1 };

// Pushes out the oldest of a user's once they have too many.
absl::StatusOr<std::string> Issue(Transaction& transaction, const std::string& token_sha256,
                                  Kind kind) {
  constexpr int kMostOfOneKind = 20;
  const auto lifetime = std::chrono::hours(kind == Kind::kCode ? 1 : 30 * 24);
  LYCEUM_RETURN_IF_ERROR(transaction.Execute(
      "DELETE FROM sessions WHERE expires_at < $1 OR (token = $2 AND kind = $3 AND sha256 NOT IN "
      "(SELECT sha256 FROM sessions WHERE token = $2 AND kind = $3 ORDER BY expires_at DESC LIMIT "
      "$4))",
      {UnixMilliseconds(), token_sha256, kind, kMostOfOneKind - 1}));
  LYCEUM_ASSIGN_OR_RETURN(std::string secret, NewToken());
  LYCEUM_RETURN_IF_ERROR(
      transaction.Execute("INSERT INTO sessions VALUES ($1, $2, $3, $4)",
                          {Sha256(secret), token_sha256, kind,
                           UnixMilliseconds(std::chrono::system_clock::now() + lifetime)}));
  return secret;
}

// The hash of the token that a code stands for.
absl::StatusOr<std::string> TokenBehind(Sql& sql, const std::string& code) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows, sql.Query("SELECT token FROM sessions s JOIN tokens t ON t.sha256 = token "
                                 "WHERE s.sha256 = $1 AND kind = 0 AND expires_at > $2",
                                 {Sha256(code), UnixMilliseconds()}));
  if (!rows.empty()) return rows.front().text(0);
  return Error(absl::StatusCode::kUnauthenticated, "CODE_UNKNOWN",
               "this link has been used or has expired; 'lyceum web' prints a new one");
}

absl::Status Remove(Transaction& transaction, const std::string& sha256) {
  return transaction.Execute("DELETE FROM sessions WHERE sha256 = $1", {sha256});
}

absl::StatusOr<v1::CreateSignInCodeResponse> CreateCode(Transaction& transaction,
                                                        const Caller& caller) {
  v1::CreateSignInCodeResponse reply;
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_code(),
                          Issue(transaction, caller.token_sha256, Kind::kCode));
  return reply;
}

absl::StatusOr<v1::SignInResponse> Redeem(Transaction& transaction, const std::string& code) {
  LYCEUM_ASSIGN_OR_RETURN(const std::string token_sha256, TokenBehind(transaction, code));
  LYCEUM_RETURN_IF_ERROR(Remove(transaction, Sha256(code)));
  v1::SignInResponse reply;
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_token(), Issue(transaction, token_sha256, Kind::kSession));
  return reply;
}

absl::StatusOr<v1::SignOutResponse> SignOut(Transaction& transaction, const Caller& caller) {
  LYCEUM_RETURN_IF_ERROR(Remove(transaction, caller.session_sha256));
  return v1::SignOutResponse();
}

}  // namespace

void AddSignInService(Dispatcher& dispatcher, Database& database, Accounts& accounts) {
  dispatcher.AddHandler<v1::CreateSignInCodeRequest>([&](const Caller& caller, const auto&) {
    return database.WriteAndGet(
        [&](Transaction& transaction) { return CreateCode(transaction, caller); });
  });
  dispatcher.AddHandler<v1::SignInRequest>(
      [&](const Caller&, const auto& request) -> absl::StatusOr<v1::SignInResponse> {
        // Anyone may call this, so a guess must not cost a write.
        LYCEUM_RETURN_IF_ERROR(TokenBehind(database, request.code()).status());
        return accounts.Change(
            [&](Transaction& transaction) { return Redeem(transaction, request.code()); });
      },
      kAnyone);
  dispatcher.AddHandler<v1::SignOutRequest>([&](const Caller& caller, const auto&) {
    return accounts.Change([&](Transaction& transaction) { return SignOut(transaction, caller); });
  });
}

}  // namespace lyceum::server
