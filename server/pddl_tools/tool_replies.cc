#include "server/pddl_tools/tool_replies.h"

#include <nlohmann/json.hpp>

#include "services/core/html.h"
#include "services/runtime/plan_text.h"

namespace lyceum::server {
namespace {

using Json = nlohmann::json;

// What any result comes to.
struct Report {
  bool succeeded = false;  // There is a plan, or the plan is valid.
  double cost = 0;
  std::string log;
  const v1::SolveResponse* solution = nullptr;
};

Report ReportOn(const ToolResult& result) {
  if (!result.ok()) return {.log = MessageOf(result.status())};
  if (const auto* verdict = dynamic_cast<const v1::ValidateResponse*>(*result))
    return {.succeeded = verdict->valid(), .cost = verdict->cost(), .log = VerdictText(*verdict)};
  const auto& solution = dynamic_cast<const v1::SolveResponse&>(**result);
  Report report{.succeeded = HasPlan(solution), .cost = solution.cost(), .solution = &solution};
  for (const v1::Diagnostic& warning : solution.warnings())
    report.log += FromProto(warning).ToString() + "\n";
  report.log += PlanText(solution);
  return report;
}

void EscapeTexts(Json& json) {
  if (json.is_string()) json = HtmlEscaped(json.get<std::string>());
  if (!json.is_structured()) return;
  for (Json& part : json) EscapeTexts(part);
}

HttpResponse Respond(Json json, Reader reader) {
  if (reader == Reader::kWebPage) EscapeTexts(json);
  return JsonResponse(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

// The shape of the old /solve, which the editor's adaptor has kept.
Json StepsOf(const Report& report) {
  Json steps = Json::array();
  if (report.succeeded && report.solution == nullptr) {
    steps.push_back({{"name", "Raw Result"}, {"action", report.log}});
  } else if (report.succeeded) {
    for (const v1::SolveResponse::Step& step : report.solution->plan()) {
      const std::string name = StepText(step);
      steps.push_back(
          {{"name", name}, {"action", step.definition().empty() ? name : step.definition()}});
    }
  }
  Json result = {{"parse_status", report.succeeded ? "ok" : "err"},
                 // With "full", the editor reads the first step even if there is none.
                 {"type", steps.empty() ? "simple" : "full"},
                 {"length", steps.size()},
                 {"plan", std::move(steps)},
                 {"output", report.succeeded ? report.log : ""},
                 {"planPath", "None"},
                 {"logPath", "None"}};
  if (!report.succeeded) result["error"] = report.log;
  return {{"status", report.succeeded ? "ok" : "error"}, {"result", std::move(result)}};
}

Json VerdictOf(const Report& report) {
  Json verdict = {{"val_status", report.succeeded ? "valid" : "err"},
                  {"error", report.succeeded ? Json(false) : Json(report.log)},
                  {"val_stdout", report.log},
                  {"val_stderr", ""}};
  if (report.succeeded) verdict["cost"] = report.cost;
  return verdict;
}

}  // namespace

HttpResponse JsonResponse(std::string json) { return {200, std::move(json), "application/json"}; }

HttpResponse Refused(const absl::Status& status, Reader reader) {
  HttpResponse response = Respond({{"Error", MessageOf(status)}}, reader);
  // The web editor shows nothing for a refusal, unless it has the status of an error.
  if (reader == Reader::kWebPage) response.status = absl::IsResourceExhausted(status) ? 429 : 400;
  return response;
}

HttpResponse Submitted(const std::string& check_path) {
  return Respond({{"result", check_path}}, Reader::kProgram);
}

HttpResponse Pending() { return Respond({{"status", "PENDING"}}, Reader::kProgram); }

HttpResponse Finished(const ToolResult& result, const Package& package, Reader reader) {
  const Report report = ReportOn(result);
  Json output = Json::object();
  if (package.validates) {
    output["val.log"] = report.log;
  } else if (report.succeeded) {
    output[package.plan_file] = PlanText(*report.solution) + "\n";
  }
  return Respond({{"status", "ok"},
                  {"result",
                   {{"stdout", result.ok() ? report.log : ""},
                    {"stderr", result.ok() ? "" : report.log},
                    {"call", package.validates ? "lyceum validate" : "lyceum plan"},
                    {"output", std::move(output)},
                    {"output_type", package.validates ? "log" : "generic"}}}},
                 reader);
}

HttpResponse FinishedForEditor(const ToolResult& result) {
  const Report report = ReportOn(result);
  Json steps = StepsOf(report);
  if (!report.succeeded) return Respond(std::move(steps), Reader::kWebPage);
  steps["cost"] = report.cost;
  return Respond({{"status", "ok"}, {"plans", Json::array({std::move(steps)})}}, Reader::kWebPage);
}

HttpResponse OldSolved(const ToolResult& result, bool with_verdict, Reader reader) {
  const Report report = ReportOn(result);
  Json steps = StepsOf(report);
  // Every plan has passed the validator already.
  if (with_verdict) steps["result"].update(VerdictOf(report));
  return Respond(std::move(steps), reader);
}

HttpResponse OldValidated(const ToolResult& result, Reader reader) {
  const Report report = ReportOn(result);
  return Respond({{"status", report.succeeded ? "ok" : "error"}, {"result", VerdictOf(report)}},
                 reader);
}

}  // namespace lyceum::server
