// The planners and the validator, as Planning-as-a-Service names and lists them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lyceum/v1/catalog.pb.h"
#include "server/pddl_tools/tool_arguments.h"
#include "services/runtime/messages.h"

namespace lyceum::server {

struct Package {
  std::string name;
  std::string label;
  std::string description;
  std::string planner;  // Empty for the default.
  bool is_optimal = false;
  bool validates = false;
  std::string plan_file = "sas_plan";  // What its scripts expect the plan under.

  std::string service() const { return validates ? "validate" : "solve"; }
  // A SolveRequest or a ValidateRequest.
  absl::StatusOr<MessagePtr> RequestFrom(const ToolArguments& arguments) const;
  // As JSON.
  std::string Manifest() const;
};

class Packages {
 public:
  static constexpr const char* kDefault = "lyceum";
  static constexpr const char* kValidator = "val";

  explicit Packages(const std::vector<v1::Algorithm>& catalog);

  // Null if there is none.
  const Package* Find(const std::string& name) const;
  // As JSON. It leaves out the names of other planners, for which Lyceum's stand in.
  std::string Listing() const;

 private:
  std::vector<Package> listed_;
  std::vector<Package> stand_ins_;
};

}  // namespace lyceum::server
