// InferenceService.Infer.
#include <fmt/core.h>

#include "lyceum/v1/inference.pb.h"
#include "services/inference/operations/network_inputs.h"
#include "services/inference/operations/operations.h"
#include "services/inference/queries/algorithms.h"
#include "services/runtime/running.h"
#include "services/runtime/source.h"

namespace lyceum::inference {
namespace {

constexpr size_t kMaxJointCells = 1 << 20;

absl::StatusOr<Query::Kind> KindFrom(v1::InferRequest::Question question) {
  switch (question) {
    case v1::InferRequest::QUESTION_UNSPECIFIED:
    case v1::InferRequest::QUESTION_MARGINALS:
      return Query::Kind::kMarginals;
    case v1::InferRequest::QUESTION_JOINT:
      return Query::Kind::kJoint;
    case v1::InferRequest::QUESTION_EVIDENCE:
      return Query::Kind::kEvidence;
    case v1::InferRequest::QUESTION_EXPLANATION:
      return Query::Kind::kExplanation;
    default:
      return BadInput("INVALID_QUERY", "unknown question");
  }
}

absl::StatusOr<Query> QueryFrom(const v1::InferRequest& request, const NamedNetwork& named,
                                Context& context) {
  const Network& network = named.network();
  Query query{.evidence = Evidence(network.size(), kUnobserved)};
  LYCEUM_ASSIGN_OR_RETURN(query.kind, KindFrom(request.question()));
  if (request.has_evidence_file()) {
    LYCEUM_ASSIGN_OR_RETURN(const SourceText file,
                            LoadSource(request.evidence_file(), "evidence", context));
    LYCEUM_RETURN_IF_ERROR(named.ObserveFile(file, query.evidence, context));
  }
  for (const v1::VariableState& given : request.evidence()) {
    if (context.ShouldStop(100)) break;
    LYCEUM_RETURN_IF_ERROR(named.Observe(given.variable(), given.state(), query.evidence));
  }
  LYCEUM_ASSIGN_OR_RETURN(query.targets, VariablesFrom(named, request.targets()));
  if (query.kind == Query::Kind::kEvidence) {
    if (query.targets.empty()) return query;
    return BadInput("INVALID_QUERY", "the probability of the evidence takes no targets");
  }
  for (const VariableId variable : network.ids()) {
    if (request.targets().empty() && query.evidence[variable] == kUnobserved)
      query.targets.push_back(variable);
  }
  if (query.kind == Query::Kind::kJoint && network.CellsOver(query.targets) > kMaxJointCells) {
    return BadInput("INVALID_QUERY",
                    fmt::format("this joint posterior has {:.3g} numbers, and the limit is {}; "
                                "name fewer targets",
                                network.CellsOver(query.targets), kMaxJointCells));
  }
  return query;
}

void AddResults(const Network& network, const Query& query, const Answer& answer,
                v1::InferResponse& reply) {
  for (size_t i = 0; i < answer.posteriors.size(); ++i) {
    const Factor& factor = answer.posteriors[i];
    v1::InferResponse::Posterior& posterior = *reply.add_posteriors();
    for (const VariableId each : factor.variables) {
      const auto& [name, states] = network.variables[each];
      v1::InferResponse::Variable& variable = *posterior.add_variables();
      variable.set_name(name);
      variable.mutable_states()->Assign(states.begin(), states.end());
    }
    posterior.mutable_probabilities()->Assign(factor.values.begin(), factor.values.end());
    if (answer.errors.empty()) continue;
    posterior.mutable_standard_errors()->Assign(answer.errors[i].begin(), answer.errors[i].end());
  }
  if (query.kind == Query::Kind::kMarginals || query.kind == Query::Kind::kJoint) return;
  if (answer.outcome != Outcome::kSolved && answer.effective_samples == 0) return;
  reply.set_log_probability(answer.log_probability);
  for (const VariableId target : query.targets) {
    v1::VariableState& chosen = *reply.add_explanation();
    chosen.set_variable(network.variables[target].name);
    chosen.set_state(network.variables[target].states[answer.explanation[target]]);
  }
}

absl::StatusOr<v1::InferResponse> Infer(const v1::InferRequest& request, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const ChosenAlgorithm algorithm,
                          ChosenAlgorithm::Choose(request.algorithm(), {request.options().begin(),
                                                                        request.options().end()}));
  LYCEUM_ASSIGN_OR_RETURN(const auto named, NetworkFrom(request.network(), context));
  if (named == nullptr) return StoppedReply<v1::InferResponse>(context);
  const absl::StatusOr<Query> query = QueryFrom(request, *named, context);
  if (context.stopped()) return StoppedReply<v1::InferResponse>(context);
  LYCEUM_RETURN_IF_ERROR(query.status());

  const uint64_t seed = algorithm.entry->is_exact ? 0 : SeedOrFresh(context);
  LYCEUM_ASSIGN_OR_RETURN(const Answer answer,
                          algorithm.Ask(named->compiled(), *query, seed, context));
  v1::InferResponse reply;
  reply.set_outcome(ToProto(answer.outcome));
  reply.set_remark(answer.remark);
  reply.set_markov(named->network().is_markov);
  reply.set_algorithm(std::string(algorithm.entry->description.name));
  reply.set_cells(answer.cells);
  if (!algorithm.entry->is_exact) {
    v1::InferResponse::Sampling& sampling = *reply.mutable_sampling();
    sampling.set_samples(answer.samples);
    sampling.set_effective_samples(answer.effective_samples);
    sampling.set_seed(seed);
    sampling.set_log_probability_error(answer.log_probability_error);
  }
  AddResults(named->network(), *query, answer, reply);
  return reply;
}

}  // namespace

void RegisterNetworkQueries(Registry& registry) {
  registry.Add(Infer, InteractiveAndCached<v1::InferRequest>);
  for (const AlgorithmEntry& entry : Algorithms())
    registry.Offer(kAlgorithmKind, entry.description);
}

}  // namespace lyceum::inference
