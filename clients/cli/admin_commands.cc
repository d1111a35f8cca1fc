// For staff: the lab's settings and records.
#include <fmt/format.h>

#include "clients/cli/accounts.h"
#include "clients/cli/output_file.h"
#include "services/core/csv.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

absl::StatusOr<ExitStatus> PrintSettings(Message& request, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const auto settings, Ask<v1::Settings>(request, session));
  session.PrintLine(fmt::format("students   {}", InWords(settings.student_quotas())));
  session.PrintLine(fmt::format("staff      {}", InWords(settings.staff_quotas())));
  session.PrintLine(fmt::format("off        {}{}",
                                settings.services_off().empty() ? "no service" : "",
                                fmt::join(settings.services_off(), ", ")));
  session.PrintLine(settings.has_retention_days()
                        ? fmt::format("retention  {} days", settings.retention_days())
                        : "retention  off");
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> ShowSettings(const Arguments& /*arguments*/, Session& session) {
  v1::GetSettingsRequest request;
  return PrintSettings(request, session);
}

absl::StatusOr<ExitStatus> SetQuotas(const Arguments& arguments, Session& session) {
  if (arguments.Has("--user") == arguments.Has("--role"))
    return BadInput("USAGE", "give either --user or --role");
  LYCEUM_ASSIGN_OR_RETURN(const v1::Role role, ParseRole(arguments.Get("--role")));
  v1::SetQuotasRequest request;
  arguments.Has("--user") ? request.set_user(Printable(arguments.Get("--user")))
                          : request.set_role(role);
  request.set_reset(arguments.Has("--reset"));
  for (const auto& [flag, set] : {std::pair("--cpu-seconds", &v1::Quotas::set_cpu_seconds_per_day),
                                  std::pair("--jobs", &v1::Quotas::set_queued_jobs),
                                  std::pair("--storage", &v1::Quotas::set_storage_mb),
                                  std::pair("--rate", &v1::Quotas::set_requests_per_second)}) {
    LYCEUM_ASSIGN_OR_RETURN(const uint32_t value, ReadNumber<uint32_t>(arguments, flag, true));
    if (arguments.Has(flag)) (request.mutable_quotas()->*set)(value);
  }
  LYCEUM_ASSIGN_OR_RETURN(const auto quotas, Ask<v1::Quotas>(request, session));
  session.PrintLine(InWords(quotas));
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> SwitchService(const Arguments& arguments, Session& session) {
  const std::string state = arguments.Get("STATE");
  if (state != "on" && state != "off") return BadInput("USAGE", "a service is either on or off");
  v1::SwitchServiceRequest request;
  request.set_service(Printable(arguments.Get("SERVICE")));
  request.set_off(state == "off");
  return PrintSettings(request, session);
}

absl::StatusOr<ExitStatus> SetRetention(const Arguments& arguments, Session& session) {
  v1::SetRetentionRequest request;
  if (arguments.Get("DAYS") != "off") {
    LYCEUM_ASSIGN_OR_RETURN(const double days, ReadNumber<double>(arguments, "DAYS"));
    request.set_days(days);
  }
  return PrintSettings(request, session);
}

absl::StatusOr<ExitStatus> ExportUse(const Arguments& arguments, Session& session) {
  if (arguments.Has("--out")) LYCEUM_RETURN_IF_ERROR(CheckOutputPath(arguments.Get("--out"), {}));
  std::string csv = "date,user,name,calls,jobs,cpu_seconds\n";
  const auto add = [&](const v1::ListUseResponse& page) {
    for (const v1::ListUseResponse::Entry& use : page.entries()) {
      csv += fmt::format("{},{},{},{},{},{:.3f}\n", CsvCell(use.date()), CsvCell(use.user()),
                         CsvCell(use.full_name()), use.calls(), use.jobs(), use.cpu_seconds());
    }
  };
  LYCEUM_RETURN_IF_ERROR((ForEachPage<v1::ListUseRequest, v1::ListUseResponse>(session, add)));
  return Deliver(v1::OUTCOME_SOLVED, csv, arguments, session);
}

absl::StatusOr<ExitStatus> DeleteUser(const Arguments& arguments, Session& session) {
  if (!arguments.Has("--yes"))
    return BadInput("USAGE", "this removes the user's jobs and models for good; add --yes");
  v1::DeleteUserRequest request;
  request.set_user(Printable(arguments.Get("USER")));
  LYCEUM_ASSIGN_OR_RETURN(const auto user, Ask<v1::User>(request, session));
  session.PrintLine("deleted " + user.name());
  return ExitStatus::kAnswered;
}

}  // namespace

std::vector<Command> AdminCommands() {
  std::vector<Command> all = {
      ServerCommand("admin", "As staff, set quotas, export use, and look after the store",
                    "settings", {}, nullptr),
      ServerCommand("admin settings", "Show quotas, switches and retention", "", {}, ShowSettings),
      ServerCommand("admin quota", "Set the quotas of a user or a role, and show them",
                    "--role student --cpu-seconds 7200",
                    {{"--user", "NAME", "For this user"},
                     {"--role", "ROLE", "For the role student or staff"},
                     {"--cpu-seconds", "N", "CPU seconds a day"},
                     {"--jobs", "N", "Jobs that wait or run"},
                     {"--storage", "MB", "Uploads, models and jobs"},
                     {"--rate", "N", "Requests a second"},
                     {"--reset", "", "First forget those that were set"}},
                    SetQuotas),
      ServerCommand("admin service", "Switch a service off or on for students", "planning off",
                    {{"SERVICE", "NAME", "Such as planning or game", kRequired},
                     {"STATE", "on|off", "Whether students have it", kRequired}},
                    SwitchService),
      ServerCommand("admin usage", "Export each user's use on each day as CSV", "",
                    {{"--out", "FILE", "Where to write it"}}, ExportUse),
      ServerCommand("admin retention", "Remove jobs some time after they have ended", "90",
                    {{"DAYS", "N|off", "How long they are kept", kRequired}}, SetRetention),
      ServerCommand("admin delete-user", "Remove a user and all their data", "ada --yes",
                    {{"USER", "NAME", "A user name", kRequired}, {"--yes", "", "Confirm it"}},
                    DeleteUser)};
  std::ranges::move(BackupCommands(), std::back_inserter(all));
  return all;
}

}  // namespace lyceum::cli
