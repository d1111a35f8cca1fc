#include "server/auth/tokens.h"

#include <openssl/rand.h>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "services/core/files.h"
#include "services/runtime/rendezvous.h"
#include "services/runtime/sha256.h"

namespace lyceum::server {
namespace {

absl::StatusOr<std::string> NewToken() {
  constexpr int kBytes = 24;
  std::string secret(kBytes, '\0');
  if (RAND_bytes(reinterpret_cast<unsigned char*>(secret.data()), kBytes) != 1) {
    return SystemError("cannot draw random bytes");
  }
  return "lyc_" + absl::BytesToHexString(secret);
}

absl::Status Issue(Transaction& transaction, const Caller& holder,
                   const std::filesystem::path& file, bool reset) {
  const std::string label = file.filename();
  LYCEUM_ASSIGN_OR_RETURN(const uint64_t exists,
                          transaction.Number("SELECT 1 FROM tokens WHERE owner = $1 AND label = $2",
                                             {holder.name, label}));
  if (exists != 0 && !reset) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(const std::string token, NewToken());
  // The file comes first: a stored hash of a token that nobody has would lock everyone out.
  LYCEUM_RETURN_IF_ERROR(WritePrivateFile(file, token + "\n"));
  return transaction.Execute(
      "INSERT INTO tokens VALUES ($1, $2, $3, $4) ON CONFLICT (owner, label) DO UPDATE SET sha256 "
      "= $1",
      {Sha256(token), holder.name, holder.role, label});
}

}  // namespace

absl::Status CheckRole(const Caller& caller, Role least_role) {
  if (caller.role >= least_role) return absl::OkStatus();
  return Error(absl::StatusCode::kPermissionDenied, "ROLE_TOO_LOW",
               "the token does not allow this call");
}

absl::StatusOr<Tokens> Tokens::Load(Database& database, const std::filesystem::path& data_dir,
                                    bool reset) {
  const Change issue_both = [&](Transaction& transaction) {
    LYCEUM_RETURN_IF_ERROR(
        Issue(transaction, {"admin", Role::kAdmin}, data_dir / kAdminTokenFile, reset));
    return Issue(transaction, {"metrics", Role::kMetrics}, data_dir / kMetricsTokenFile, reset);
  };
  LYCEUM_RETURN_IF_ERROR(database.Write(issue_both));
  LYCEUM_ASSIGN_OR_RETURN(const auto rows,
                          database.Query("SELECT sha256, owner, role FROM tokens"));
  Tokens tokens;
  for (const Row& row : rows) {
    tokens.callers_[row.text(0)] = {row.text(1), static_cast<Role>(row.number(2))};
  }
  return tokens;
}

absl::StatusOr<Caller> Tokens::Authorize(std::string_view authorization, Role least_role) const {
  constexpr std::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(std::string(authorization), std::string(kScheme))) {
    return Error(absl::StatusCode::kUnauthenticated, "TOKEN_MISSING",
                 "this server wants a token, sent as 'authorization: Bearer TOKEN'");
  }
  const auto found = callers_.find(Sha256(authorization.substr(kScheme.size())));
  if (found == callers_.end()) {
    return Error(absl::StatusCode::kUnauthenticated, "TOKEN_UNKNOWN",
                 "this server does not know the token");
  }
  LYCEUM_RETURN_IF_ERROR(CheckRole(found->second, least_role));
  return found->second;
}

}  // namespace lyceum::server
