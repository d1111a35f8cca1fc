#include "server/auth/tokens.h"

#include "server/auth/accounts.h"
#include "services/core/files.h"
#include "services/runtime/new_token.h"
#include "services/runtime/rendezvous.h"
#include "services/runtime/sha256.h"

namespace lyceum::server {
namespace {

absl::Status Issue(Transaction& transaction, const std::string& user,
                   const std::filesystem::path& file, bool reset) {
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t exists,
      transaction.Number("SELECT 1 FROM tokens WHERE owner = $1 AND label = ''", {user}));
  if (exists != 0 && !reset) return absl::OkStatus();
  LYCEUM_ASSIGN_OR_RETURN(const std::string token, NewToken());
  // The file comes first: a stored hash of a token that nobody has would lock everyone out.
  LYCEUM_RETURN_IF_ERROR(WritePrivateFile(file, token + "\n"));
  transaction.Announce(kAccountsNews);
  return SetToken(transaction, user, Sha256(token));
}

}  // namespace

absl::Status IssueFirstTokens(Database& database, const std::filesystem::path& data_dir,
                              bool reset) {
  return database.Write([&](Transaction& transaction) {
    LYCEUM_RETURN_IF_ERROR(Issue(transaction, "admin", data_dir / kAdminTokenFile, reset));
    return Issue(transaction, "metrics", data_dir / kMetricsTokenFile, reset);
  });
}

absl::Status SetToken(Transaction& transaction, const std::string& user,
                      const std::string& sha256) {
  LYCEUM_RETURN_IF_ERROR(
      transaction.Execute("UPDATE users SET was_issued_token = 1 WHERE name = $1", {user}));
  return transaction.Execute(
      "INSERT INTO tokens (sha256, owner, label) VALUES ($1, $2, '') "
      "ON CONFLICT (owner, label) DO UPDATE SET sha256 = $1",
      {sha256, user});
}

}  // namespace lyceum::server
