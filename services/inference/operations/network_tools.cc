// The methods of InferenceService that take no evidence.
#include <fmt/core.h>

#include <algorithm>

#include "lyceum/v1/inference.pb.h"
#include "services/core/input_limits.h"
#include "services/inference/formats/writers.h"
#include "services/inference/networks/graph.h"
#include "services/inference/operations/network_formats.h"
#include "services/inference/operations/network_inputs.h"
#include "services/inference/operations/operations.h"
#include "services/inference/sampling/samplers.h"
#include "services/runtime/running.h"

namespace lyceum::inference {
namespace {

constexpr uint64_t kDefaultRows = 1000;

absl::Status NeedsBayesianNetwork(std::string_view what) {
  return BadInput("INVALID_QUERY",
                  fmt::format("{} needs a Bayesian network, and the tables of this "
                              "one are not conditional probabilities",
                              what));
}

void Describe(const CompiledNetwork& compiled, VariableId variable,
              v1::DescribeNetworkResponse::Variable& described) {
  const Network& network = compiled.network();
  const auto& [name, states] = network.variables[variable];
  described.set_name(name);
  described.mutable_states()->Assign(states.begin(), states.end());
  for (const VariableId other : MarkovBlanket(network, compiled.tables_of(), variable)) {
    described.add_markov_blanket(network.variables[other].name);
  }
  if (network.is_markov) return;
  for (const VariableId parent : network.Parents(variable))
    described.add_parents(network.variables[parent].name);
  for (const uint32_t child : compiled.tables_of()[variable]) {
    if (child != variable) described.add_children(network.variables[child].name);
  }
}

absl::Status DescribeNetwork(const v1::DescribeNetworkRequest& request, const NamedNetwork& named,
                             v1::DescribeNetworkResponse& reply, Context& context) {
  const Network& network = named.network();
  LYCEUM_ASSIGN_OR_RETURN(std::vector<VariableId> listed,
                          VariablesFrom(named, request.variables()));
  for (const VariableId variable : network.ids()) {
    if (request.variables().empty()) listed.push_back(variable);
    if (!network.is_markov)
      reply.set_arc_count(reply.arc_count() + network.Parents(variable).size());
  }
  reply.set_name(network.name);
  reply.set_markov(network.is_markov);
  reply.set_variable_count(network.size());
  reply.set_parameter_count(network.ParameterCount());
  reply.set_junction_tree_cells(named.compiled().TreeFor(WholeShape(network), context)->cells());
  uint64_t bytes = 0;
  for (const VariableId variable : listed) {
    Describe(named.compiled(), variable, *reply.add_variables());
    const size_t added = reply.variables().rbegin()->ByteSizeLong();
    bytes += 10 * added;
    if (context.ShouldStop(added) || !context.FitsInMemory(bytes)) break;
  }
  return absl::OkStatus();
}

absl::Status TestSeparation(const v1::TestSeparationRequest& request, const NamedNetwork& named,
                            v1::TestSeparationResponse& reply, Context& /*context*/) {
  const Network& network = named.network();
  LYCEUM_ASSIGN_OR_RETURN(const auto first, VariablesFrom(named, request.first()));
  LYCEUM_ASSIGN_OR_RETURN(const auto second, VariablesFrom(named, request.second()));
  LYCEUM_ASSIGN_OR_RETURN(const auto given, VariablesFrom(named, request.given()));
  if (first.empty() || second.empty())
    return BadInput("INVALID_QUERY", "each side needs a variable");
  std::vector<int> mentions(network.size());
  for (const std::vector<VariableId>* list : {&first, &second, &given}) {
    for (const VariableId variable : *list) {
      if (++mentions[variable] == 1) continue;
      return BadInput("INVALID_QUERY", fmt::format("'{}' can be on one side or given, not both",
                                                   network.variables[variable].name));
    }
  }
  const std::vector<VariableId> path = OpenPath(network, first, second, given);
  reply.set_separated(path.empty());
  for (size_t i = 0; i < path.size(); ++i) {
    reply.add_path(network.variables[path[i]].name);
    if (i == 0) continue;
    reply.add_links(network.is_markov                                 ? "--"
                    : Contains(network.Parents(path[i]), path[i - 1]) ? "->"
                                                                      : "<-");
  }
  return absl::OkStatus();
}

absl::Status ConvertNetwork(const v1::ConvertNetworkRequest& request, const NamedNetwork& named,
                            v1::ConvertNetworkResponse& reply, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const NetworkFormat* format, NetworkFormat::Named(request.format()));
  const Network& network = named.network();
  if (network.is_markov && format->write != WriteGraphviz)
    return NeedsBayesianNetwork(format->description.name);
  reply.set_text(format->WriteIfItFits(network, context));
  return absl::OkStatus();
}

absl::Status SampleNetwork(const v1::SampleNetworkRequest& request, const NamedNetwork& named,
                           v1::SampleNetworkResponse& reply, Context& context) {
  const Network& network = named.network();
  if (network.is_markov) return NeedsBayesianNetwork("drawing rows");
  uint64_t longest_row = 1;
  for (const Variable& variable : network.variables) {
    longest_row += 1 + std::ranges::max(variable.states, {}, &std::string::size).size();
  }
  const uint64_t rows = request.rows() == 0 ? kDefaultRows : request.rows();
  if (rows > kMaxSourceBytes / longest_row) {
    return BadInput("INVALID_QUERY",
                    fmt::format("at most {} rows of this network are sure to fit in {} MB",
                                kMaxSourceBytes / longest_row, kMaxSourceBytes / kMebibyte));
  }
  reply.set_seed(SeedOrFresh(context));
  reply.set_csv(SampleRows(network, rows, reply.seed(), context));
  return absl::OkStatus();
}

// Serves a method that fills in its reply from the request's network, unless the context stops.
template <typename Request, typename Reply>
void Add(Registry& registry,
         absl::Status (*fill)(const Request&, const NamedNetwork&, Reply&, Context&)) {
  registry.Add(
      [fill](const Request& request, Context& context) -> absl::StatusOr<Reply> {
        LYCEUM_ASSIGN_OR_RETURN(const auto named, NetworkFrom(request.network(), context));
        Reply reply;
        reply.set_outcome(v1::OUTCOME_SOLVED);
        if (named != nullptr) LYCEUM_RETURN_IF_ERROR(fill(request, *named, reply, context));
        if (context.stopped()) return StoppedReply<Reply>(context);
        return reply;
      },
      InteractiveAndCached<Request>);
}

}  // namespace

void RegisterNetworkTools(Registry& registry) {
  Add(registry, DescribeNetwork);
  Add(registry, TestSeparation);
  Add(registry, ConvertNetwork);
  Add(registry, SampleNetwork);
}

}  // namespace lyceum::inference
