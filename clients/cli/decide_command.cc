#include <fmt/format.h>

#include "clients/cli/network_arguments.h"
#include "lyceum/v1/decisions.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;

void PrintPolicy(const v1::DecideResponse::Policy& policy, const Session& session) {
  session.PrintLine("decision " + policy.decision());
  size_t width = 0;
  for (const std::string& action : policy.actions()) width = std::max(width, action.size());
  for (const v1::DecideResponse::Policy::Rule& rule : policy.rules()) {
    std::vector<std::string> conditions(rule.states_size());
    for (int i = 0; i < rule.states_size(); ++i)
      conditions[i] = policy.depends_on(i) + "=" + rule.states(i);
    session.PrintLine(conditions.empty() ? "  choose " + rule.action()
                                         : fmt::format("  if {} (probability {:.6g}): choose {}",
                                                       fmt::join(conditions, " "),
                                                       rule.probability(), rule.action()));
    for (int i = 0; i < rule.expected_utilities_size(); ++i) {
      session.PrintLine(
          fmt::format("    {:{}}  {:.10g}", policy.actions(i), width, rule.expected_utilities(i)));
    }
  }
}

absl::StatusOr<ExitStatus> Decide(const Arguments& arguments, Session& session) {
  v1::DecideRequest request;
  LYCEUM_RETURN_IF_ERROR(AddGiven(arguments, *request.mutable_evidence()));
  AddNames(arguments, "--order", *request.mutable_order());
  AddNames(arguments, "--information", *request.mutable_information());
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_network(), session.ReadSource(arguments.Get("NETWORK")));
  v1::DecideResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (reply.outcome() == v1::OUTCOME_UNSOLVABLE) {
    session.Remark("impossible evidence: " + reply.remark());
    return ExitStatus::kDefiniteNo;
  }
  const ExitStatus status = session.Conclude(reply.outcome());
  if (!reply.remark().empty()) session.Remark(reply.remark());
  if (status != ExitStatus::kAnswered) return status;
  session.PrintLine(fmt::format("expected utility {:.10g}", reply.expected_utility()));
  for (const v1::DecideResponse::Policy& policy : reply.policies()) PrintPolicy(policy, session);
  for (const v1::DecideResponse::Information& each : reply.information()) {
    session.PrintLine(
        fmt::format("value of observing {} {}: {:.10g}", each.variable(),
                    each.before().empty() ? "after the last decision" : "before " + each.before(),
                    each.value()));
  }
  for (const std::string& note : reply.notes()) session.Remark("note: " + note);
  return status;
}

}  // namespace

Command DecideCommand() {
  return {
      .name = "decide",
      .summary = "Find the best policy in a decision network",
      .example = "lyceum decide examples/decisions/oil.xdsl --information Oil",
      .parameters = {{"NETWORK", "FILE", "XMLBIF, XDSL or Hugin", kRequired},
                     {"--given", "VAR=STATE", "Observe a variable, or fix a decision", kRepeated},
                     {"--information", "VAR", "Work out what observing it is worth", kRepeated},
                     {"--order", "DECISION", "Each in turn, if the arcs leave the order in doubt",
                      kRepeated}},
      .run = Decide};
}

}  // namespace lyceum::cli
