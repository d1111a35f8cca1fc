// DecisionService.
#include <fmt/core.h>

#include "lyceum/v1/decisions.pb.h"
#include "services/core/text.h"
#include "services/inference/decisions/advice.h"
#include "services/inference/operations/network_inputs.h"
#include "services/inference/operations/operations.h"
#include "services/runtime/source.h"
#include "services/runtime/unless_stopped.h"

namespace lyceum::inference {
namespace {

constexpr size_t kMaxRules = 100'000;

absl::StatusOr<DecisionQuery> QueryFrom(const v1::DecideRequest& request, const Network& network) {
  const NamedNetwork named(network);
  DecisionQuery query{Evidence(network.size(), kUnobserved)};
  for (const v1::VariableState& given : request.evidence())
    LYCEUM_RETURN_IF_ERROR(named.Observe(given.variable(), given.state(), query.evidence));
  LYCEUM_ASSIGN_OR_RETURN(query.order, VariablesFrom(named, request.order()));
  LYCEUM_ASSIGN_OR_RETURN(query.information, VariablesFrom(named, request.information()));
  return query;
}

v1::DecideResponse::Policy::Rule RuleMessage(const Network& network, const Policy& policy,
                                             size_t row, bool has_utilities) {
  const Factor& values = policy.values;
  v1::DecideResponse::Policy::Rule rule;
  const size_t actions = values.sizes.back();
  for (size_t i = 0, stride = policy.rules.size(); i + 1 < values.variables.size(); ++i) {
    stride /= values.sizes[i];
    rule.add_states(network.variables[values.variables[i]].states[row / stride % values.sizes[i]]);
  }
  rule.set_action(network.variables[policy.decision()].states[policy.rules[row].action]);
  rule.set_probability(policy.rules[row].probability);
  for (size_t action = 0; action < actions && has_utilities; ++action)
    rule.add_expected_utilities(values.values[row * actions + action]);
  return rule;
}

void AddPolicies(const Network& network, const std::vector<Policy>& policies,
                 v1::DecideResponse& reply, Context& context) {
  size_t room = kMaxRules;
  uint64_t bytes = 0;
  for (const Policy& policy : policies) {
    v1::DecideResponse::Policy& message = *reply.add_policies();
    const auto& [name, actions] = network.variables[policy.decision()];
    message.set_decision(name);
    message.mutable_actions()->Assign(actions.begin(), actions.end());
    for (const VariableId each : policy.values.variables) {
      if (each != policy.decision()) message.add_depends_on(network.variables[each].name);
    }
    const size_t count = std::ranges::count(policy.rules, true, &Policy::Rule::is_possible);
    if (count > room) {
      reply.add_notes(fmt::format("the {} for '{}' are left out; give more of what is known",
                                  Counted(count, "rule"), name));
      continue;
    }
    room -= count;
    for (size_t row = 0; row < policy.rules.size(); ++row) {
      if (!policy.rules[row].is_possible) continue;
      auto& rule = *message.add_rules() =
          RuleMessage(network, policy, row, &policy == policies.data());
      bytes += 10 * rule.ByteSizeLong();
      if (!context.FitsInMemory(bytes)) return;
    }
  }
}

absl::StatusOr<v1::DecideResponse> Decide(const v1::DecideRequest& request, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const SourceText file, LoadSource(request.network(), "network", context));
  if (context.stopped()) return absl::CancelledError();
  LYCEUM_ASSIGN_OR_RETURN(const Diagram diagram, ReadDiagram(file, context));
  const Network& network = diagram.network;
  if (network.is_markov) return BadInput("INVALID_NETWORK", "a Markov network has no decisions");
  LYCEUM_ASSIGN_OR_RETURN(const DecisionQuery query, QueryFrom(request, network));
  LYCEUM_ASSIGN_OR_RETURN(const Advice advice, Advise(diagram, query, context));
  if (context.stopped()) return absl::CancelledError();

  v1::DecideResponse reply;
  reply.set_outcome(ToProto(advice.outcome));
  reply.set_remark(advice.remark);
  reply.set_cells(advice.cells);
  if (advice.outcome != Outcome::kSolved) return reply;
  reply.set_expected_utility(advice.expected_utility);
  if (advice.is_order_assumed) {
    reply.add_notes(
        "no path orders all the decisions; those that observe less go first, unless --order says "
        "otherwise");
  }
  AddPolicies(network, advice.policies, reply, context);
  if (context.stopped()) return absl::CancelledError();
  for (size_t i = 0; i < advice.information.size(); ++i) {
    const auto [value, before] = advice.information[i];
    v1::DecideResponse::Information& message = *reply.add_information();
    message.set_variable(network.variables[query.information[i]].name);
    message.set_value(value);
    if (before.valid()) message.set_before(network.variables[before].name);
  }
  return reply;
}

}  // namespace

void RegisterDecisions(Registry& registry) {
  registry.Add(UnlessStopped(Decide), InteractiveIfSmall<v1::DecideRequest>);
}

}  // namespace lyceum::inference
