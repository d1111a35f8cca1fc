#include "server/admin/settings_service.h"

#include "absl/time/civil_time.h"
#include "server/admin/authority.h"
#include "services/runtime/paging.h"

namespace lyceum::server {
namespace {

// As replies have them.
v1::Settings WithDefaults(v1::Settings settings) {
  *settings.mutable_student_quotas() = QuotasInForce(v1::ROLE_STUDENT, settings);
  *settings.mutable_staff_quotas() = QuotasInForce(v1::ROLE_STAFF, settings);
  return settings;
}

absl::StatusOr<v1::Settings> EditSettings(Transaction& transaction,
                                          const std::function<void(v1::Settings&)>& edit) {
  LYCEUM_ASSIGN_OR_RETURN(v1::Settings settings, ReadSettings(transaction));
  edit(settings);
  LYCEUM_RETURN_IF_ERROR(WriteSettings(transaction, settings));
  return WithDefaults(settings);
}

absl::StatusOr<v1::Quotas> SetQuotas(Transaction& transaction, const Caller& caller,
                                     const v1::SetQuotasRequest& request) {
  if (request.quotas().has_requests_per_second() && request.quotas().requests_per_second() == 0)
    return BadInput("INVALID_LIMIT", "a rate is at least 1; to stop a user, disable them");
  const auto edit = [&](v1::Quotas& quotas) {
    if (request.reset()) quotas.Clear();
    quotas.MergeFrom(request.quotas());
  };
  if (request.has_user()) {
    LYCEUM_ASSIGN_OR_RETURN(v1::User user, ReadManagedUser(transaction, caller, request.user()));
    edit(*user.mutable_own_quotas());
    LYCEUM_RETURN_IF_ERROR(WriteUser(transaction, user));
    LYCEUM_ASSIGN_OR_RETURN(const v1::Settings settings, ReadSettings(transaction));
    return QuotasInForce(user.role(), settings, user.own_quotas());
  }
  const v1::Role role = request.role();
  if (role != v1::ROLE_STUDENT && role != v1::ROLE_STAFF)
    return BadInput("INVALID_OPTION", "quotas are for a user, or for the role student or staff");
  LYCEUM_RETURN_IF_ERROR(CheckAuthority(caller, role));
  const auto edit_role = [&](v1::Settings& all) {
    edit(role == v1::ROLE_STAFF ? *all.mutable_staff_quotas() : *all.mutable_student_quotas());
  };
  LYCEUM_ASSIGN_OR_RETURN(const v1::Settings settings, EditSettings(transaction, edit_role));
  return QuotasInForce(role, settings);
}

absl::StatusOr<v1::Settings> Switch(Transaction& transaction, const std::string& service,
                                    bool off) {
  return EditSettings(transaction, [&](v1::Settings& settings) {
    std::set<std::string> names(settings.services_off().begin(), settings.services_off().end());
    names.erase(service);
    if (off) names.insert(service);
    settings.mutable_services_off()->Assign(names.begin(), names.end());
  });
}

absl::StatusOr<v1::Settings> SetRetention(Transaction& transaction, const Caller& /*caller*/,
                                          const v1::SetRetentionRequest& request) {
  const bool is_in_range = request.days() > 0 && request.days() <= 36'500;
  if (request.has_days() && !is_in_range)
    return BadInput("INVALID_LIMIT", "jobs are kept for more than 0 and at most 36,500 days");
  return EditSettings(transaction, [&](v1::Settings& settings) {
    request.has_days() ? settings.set_retention_days(request.days())
                       : settings.clear_retention_days();
  });
}

absl::StatusOr<v1::ListUseResponse> ListUse(Sql& sql, Meter& meter,
                                            const v1::ListUseRequest& request) {
  LYCEUM_ASSIGN_OR_RETURN(const Page page, PageOf(request));
  if (page.start == 0) LYCEUM_RETURN_IF_ERROR(meter.Flush());
  LYCEUM_ASSIGN_OR_RETURN(
      Rows rows,
      sql.Query(
          "SELECT day, owner, full_name, calls, daily_use.jobs, cpu_microseconds FROM daily_use "
          "JOIN users ON name = owner ORDER BY day, owner LIMIT $1 OFFSET $2",
          {page.size + 1, std::min<uint64_t>(page.start, INT32_MAX)}));
  v1::ListUseResponse reply;
  if (rows.size() > page.size) {
    reply.set_next_page_token(std::to_string(page.start + page.size));
    rows.pop_back();
  }
  for (const Row& row : rows) {
    v1::ListUseResponse::Entry& entry = *reply.add_entries();
    entry.set_date(absl::FormatCivilTime(absl::CivilDay(1970) + row.cells[0].number));
    entry.set_user(row.text(1));
    entry.set_full_name(row.text(2));
    entry.set_calls(row.number(3));
    entry.set_jobs(row.number(4));
    entry.set_cpu_seconds(static_cast<double>(row.number(5)) / 1e6);
  }
  return reply;
}

}  // namespace

void AddSettingsService(Dispatcher& dispatcher, Database& database, Accounts& accounts,
                        Meter& meter) {
  AddStaffChange(dispatcher, accounts, SetQuotas);
  AddStaffChange(dispatcher, accounts, SetRetention, v1::ROLE_ADMIN);
  dispatcher.AddHandler<v1::GetSettingsRequest>(
      [&](const Caller& /*caller*/, const auto& /*request*/) {
        return absl::StatusOr<v1::Settings>(WithDefaults(*accounts.settings()));
      },
      v1::ROLE_STAFF);
  dispatcher.AddHandler<v1::SwitchServiceRequest>(
      [&](const Caller& /*caller*/, const auto& request) -> absl::StatusOr<v1::Settings> {
        LYCEUM_ASSIGN_OR_RETURN(const auto* const service,
                                dispatcher.FindService(request.service()));
        return accounts.Change([&](Transaction& transaction) {
          return Switch(transaction, service->name(), request.off());
        });
      },
      v1::ROLE_STAFF);
  dispatcher.AddHandler<v1::ListUseRequest>(
      [&](const Caller& /*caller*/, const auto& request) {
        return ListUse(database, meter, request);
      },
      v1::ROLE_STAFF);
}

}  // namespace lyceum::server
