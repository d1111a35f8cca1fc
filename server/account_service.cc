#include "server/account_service.h"

#include <fmt/core.h>

#include "services/core/text.h"
#include "services/runtime/artifact.h"
#include "services/runtime/new_token.h"
#include "services/runtime/sha256.h"

namespace lyceum::server {
namespace {

absl::StatusOr<v1::WhoAmIResponse> Describe(Sql& sql, const Accounts& accounts, const Meter& meter,
                                            const Caller& caller) {
  LYCEUM_ASSIGN_OR_RETURN(const auto user, accounts.ActiveUser(caller.name));
  LYCEUM_ASSIGN_OR_RETURN(const Tally held, TallyOf(sql, caller.name));
  v1::WhoAmIResponse reply;
  *reply.mutable_user() = *user;
  reply.set_cpu_seconds_today(meter.CpuSecondsToday(caller.name));
  reply.set_queued_jobs(held.unfinished_jobs);
  reply.set_stored_bytes(held.stored_bytes);
  if (user->role() == v1::ROLE_STUDENT)
    *reply.mutable_services_off() = accounts.settings()->services_off();
  return reply;
}

// With its defaults, and with the names that calls are checked against.
absl::StatusOr<v1::Key> Complete(const v1::Key& given, const Dispatcher& dispatcher) {
  LYCEUM_RETURN_IF_ERROR(CheckStoredName(given.name()));
  LYCEUM_ASSIGN_OR_RETURN(const auto* const service, dispatcher.FindService(given.service()));
  v1::Key key;
  key.set_name(given.name());
  key.set_service(service->name());
  key.set_requests_per_second(given.requests_per_second() == 0 ? 5 : given.requests_per_second());
  key.set_time_limit_seconds(given.time_limit_seconds() == 0 ? 2 : given.time_limit_seconds());
  std::vector<std::string_view> known(service->method_count());
  for (int i = 0; i < service->method_count(); ++i) known[i] = service->method(i)->name();
  std::set<std::string> methods;
  for (const std::string& name : given.methods()) {
    const MethodDescriptor* const method = service->FindMethodByName(name);
    if (method == nullptr) return UnknownName("method", name, known);
    methods.insert(UnaryMethodTaking(*method->input_type()).name());
  }
  key.mutable_methods()->Add(methods.begin(), methods.end());
  return key;
}

absl::StatusOr<v1::ListKeysResponse> ListKeys(Sql& sql, const std::string& owner) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT limits FROM tokens WHERE owner = $1 AND label <> '' ORDER BY label",
                {owner}));
  v1::ListKeysResponse reply;
  for (const Row& row : rows) reply.add_keys()->ParseFromString(row.text(0));
  return reply;
}

absl::StatusOr<v1::CreateKeyResponse> CreateKey(Transaction& transaction, const std::string& owner,
                                                const v1::Key& key) {
  constexpr int kMostKeys = 20;
  LYCEUM_ASSIGN_OR_RETURN(const v1::ListKeysResponse held, ListKeys(transaction, owner));
  if (std::ranges::count(held.keys(), key.name(), &v1::Key::name) != 0) {
    return Error(absl::StatusCode::kAlreadyExists, "NAME_TAKEN",
                 fmt::format("you have a key '{}' already", key.name()));
  }
  if (held.keys_size() >= kMostKeys) {
    return Error(absl::StatusCode::kFailedPrecondition, "TOO_MANY_KEYS",
                 fmt::format("you have {} keys; revoke one first", kMostKeys));
  }
  v1::CreateKeyResponse reply;
  *reply.mutable_key() = key;
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_token(), NewToken());
  // A call that was waiting while its caller's tokens were revoked must not leave a key behind.
  LYCEUM_ASSIGN_OR_RETURN(
      const uint64_t was_added,
      transaction.Number(
          "INSERT INTO tokens SELECT $1, owner, $3, $4 FROM tokens "
          "WHERE owner = $2 AND label = '' RETURNING 1",
          {Sha256(reply.token()), owner, key.name(), Bytes{key.SerializeAsString()}}));
  if (was_added != 0) return reply;
  return Error(absl::StatusCode::kUnauthenticated, "TOKEN_UNKNOWN", "the token has been revoked");
}

absl::StatusOr<v1::Key> RevokeKey(Transaction& transaction, const std::string& owner,
                                  const std::string& name) {
  LYCEUM_ASSIGN_OR_RETURN(
      const Rows rows,
      transaction.Query("DELETE FROM tokens WHERE owner = $1 AND label = $2 AND label <> '' "
                        "RETURNING limits",
                        {owner, name}));
  if (v1::Key key; !rows.empty() && key.ParseFromString(rows.front().text(0))) return key;
  return Error(absl::StatusCode::kNotFound, "KEY_NOT_FOUND",
               fmt::format("you have no key '{}'", Abbreviate(name, 200)));
}

}  // namespace

void AddAccountService(Dispatcher& dispatcher, Database& database, Accounts& accounts,
                       const Meter& meter, const std::string& web_url) {
  dispatcher.AddHandler<v1::WhoAmIRequest>(
      [&, web_url](const Caller& caller, const auto& /*request*/) {
        absl::StatusOr<v1::WhoAmIResponse> reply = Describe(database, accounts, meter, caller);
        if (reply.ok()) reply->set_web_url(web_url);
        return reply;
      });
  dispatcher.AddHandler<v1::CreateKeyRequest>(
      [&](const Caller& caller, const auto& request) -> absl::StatusOr<v1::CreateKeyResponse> {
        LYCEUM_ASSIGN_OR_RETURN(const v1::Key key, Complete(request.key(), dispatcher));
        return accounts.Change(
            [&](Transaction& transaction) { return CreateKey(transaction, caller.name, key); });
      });
  dispatcher.AddHandler<v1::ListKeysRequest>([&](const Caller& caller, const auto& /*request*/) {
    return ListKeys(database, caller.name);
  });
  dispatcher.AddHandler<v1::RevokeKeyRequest>([&](const Caller& caller, const auto& request) {
    return accounts.Change([&](Transaction& transaction) {
      return RevokeKey(transaction, caller.name, request.name());
    });
  });
}

}  // namespace lyceum::server
