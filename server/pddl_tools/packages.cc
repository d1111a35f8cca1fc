#include "server/pddl_tools/packages.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "lyceum/v1/planning.pb.h"
#include "services/core/html.h"

namespace lyceum::server {
namespace {

using Json = nlohmann::ordered_json;

absl::Status SetFile(const ToolArguments& arguments, const std::string& name, v1::Source& source) {
  const auto found = arguments.find(name);
  if (found == arguments.end())
    return BadInput("INVALID_SOURCE", fmt::format("Required argument, {} was not provided", name));
  source.set_name(name);
  source.set_data(found->second);
  return absl::OkStatus();
}

template <typename Request>
absl::StatusOr<std::unique_ptr<Request>> RequestForTask(const ToolArguments& arguments) {
  if (arguments.contains("probID") ||
      (arguments.contains("is_url") && arguments.at("is_url") != "false"))
    return BadInput("INVALID_SOURCE", "this server downloads nothing; send the files' text");
  auto request = std::make_unique<Request>();
  LYCEUM_RETURN_IF_ERROR(SetFile(arguments, "domain", *request->mutable_domain()));
  LYCEUM_RETURN_IF_ERROR(SetFile(arguments, "problem", *request->mutable_problem()));
  return request;
}

Json ManifestOf(const Package& package) {
  Json service = {{"call", package.validates ? "lyceum validate {domain} {problem} {plan}"
                                             : "lyceum plan {domain} {problem}"},
                  {"return",
                   {{"type", package.validates ? "log" : "generic"},
                    {"files", package.validates ? "val.log" : "*plan*"}}}};
  std::vector<std::string> files = {"domain", "problem"};
  if (package.validates) files.emplace_back("plan");
  for (const std::string& file : files)
    service["args"].push_back({{"name", file}, {"type", "file"}, {"description", file + " file"}});
  Json manifest = {{"package_name", package.name},
                   {"name", HtmlEscaped(package.label)},
                   {"description", HtmlEscaped(package.description)},
                   {"install-size", "0K"},
                   {"dependencies", Json::array()}};
  manifest["endpoint"]["services"][package.service()] = service;
  return manifest;
}

}  // namespace

absl::StatusOr<MessagePtr> Package::RequestFrom(const ToolArguments& arguments) const {
  if (validates) {
    LYCEUM_ASSIGN_OR_RETURN(auto request, RequestForTask<v1::ValidateRequest>(arguments));
    request->mutable_plan()->set_text("");  // A plan may have no steps.
    SetFile(arguments, "plan", *request->mutable_plan()).IgnoreError();
    return request;
  }
  LYCEUM_ASSIGN_OR_RETURN(auto request, RequestForTask<v1::SolveRequest>(arguments));
  request->set_planner(planner);
  request->set_optimal(is_optimal);
  request->set_include_definitions(true);
  return request;
}

std::string Package::Manifest() const { return ManifestOf(*this).dump(); }

// The web editor sorts by label, and needs a planner first.
Packages::Packages(const std::vector<v1::Algorithm>& catalog)
    : listed_{{.name = kDefault, .label = "Lyceum", .description = "Finds a plan quickly."},
              {.name = "optimal",
               .label = "Lyceum, optimal",
               .description = "Finds a cheapest plan.",
               .is_optimal = true},
              {.name = kValidator,
               .label = "Validate a plan",
               .description = "Runs a plan, and says where it fails.",
               .validates = true}},
      stand_ins_{{.name = "lama-first"},
                 {.name = "dual-bfws-ffparser", .plan_file = "plan"},
                 {.name = "delfi", .is_optimal = true}} {
  for (Package& each : stand_ins_) each.label = fmt::format("Lyceum, in place of {}", each.name);
  for (const v1::Algorithm& algorithm : catalog) {
    if (algorithm.kind() != "planner") continue;
    listed_.push_back({.name = algorithm.name(),
                       .label = fmt::format("Lyceum: {}", algorithm.name()),
                       .description = algorithm.help(),
                       .planner = algorithm.name()});
  }
}

const Package* Packages::Find(const std::string& name) const {
  for (const std::vector<Package>* const group : {&listed_, &stand_ins_}) {
    const auto found = std::ranges::find(*group, name, &Package::name);
    if (found != group->end()) return &*found;
  }
  return nullptr;
}

std::string Packages::Listing() const {
  Json listing;
  for (const Package& package : listed_) listing[package.name] = ManifestOf(package);
  return listing.dump();
}

}  // namespace lyceum::server
