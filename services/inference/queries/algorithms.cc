#include "services/inference/queries/algorithms.h"

#include <fmt/core.h>

#include <array>

#include "services/inference/exact/exact.h"
#include "services/inference/networks/graph.h"
#include "services/inference/sampling/samplers.h"

namespace lyceum::inference {
namespace {

using Task = AlgorithmEntry::Task;

constexpr std::array<std::string_view, 6> kOrderings = {"search",     "weighted-fill", "min-fill",
                                                        "min-weight", "front",         "declared"};
constexpr OptionSpec kOrder{.name = "order",
                            .help = "How to choose the next variable to sum out",
                            .max = kOrderings.size() - 1,
                            .choices = kOrderings};
constexpr OptionSpec kSamples{.name = "samples",
                              .help = "How many to draw",
                              .default_value = SamplerOptions().samples,
                              .max = 1'000'000'000'000,
                              .min = 1};
constexpr OptionSpec kChains{.name = "chains",
                             .help = "Independent chains, which share the samples",
                             .default_value = SamplerOptions().chains,
                             .max = 10'000,
                             .min = 4};
constexpr OptionSpec kBurnIn{.name = "burn-in",
                             .help = "Sweeps at the start of each chain that are not counted",
                             .default_value = SamplerOptions().burn_in,
                             .max = 1'000'000'000};

template <auto Sampler>
Answer BySampling(const Task& task, Context& context) {
  return Sampler(task.compiled.network(), task.query,
                 {.samples = task.options.Get(kSamples),
                  .seed = task.seed,
                  .chains = task.options.Get(kChains),
                  .burn_in = task.options.Get(kBurnIn)},
                 context);
}

Answer ByJunctionTree(const Task& task, Context& context) {
  return AnswerByJunctionTree(task.compiled, task.query, context);
}

Answer ByElimination(const Task& task, Context& context) {
  const auto ordering = static_cast<Ordering>(task.options.Get(kOrder));
  return AnswerByElimination(task.compiled, task.query, ordering, context);
}

Answer ByEnumeration(const Task& task, Context& context) {
  return AnswerByEnumeration(task.compiled.network(), task.query, context);
}

// Empty if nothing is in the way.
std::string_view Obstacle(const AlgorithmEntry& entry, const Network& network, const Query& query) {
  if (query.kind == Query::Kind::kExplanation && !entry.is_exact) {
    return "cannot find the most probable explanation; use junction-tree";
  }
  if (network.is_markov && !entry.takes_markov_networks) {
    return "needs a Bayesian network, and this is a Markov network; use gibbs or junction-tree";
  }
  if (query.kind == Query::Kind::kEvidence && !entry.finds_evidence_probability) {
    return "cannot estimate the probability of the evidence; use likelihood-weighting";
  }
  if (!entry.takes_evidence && !ObservedIn(query.evidence).empty()) {
    return "takes no evidence; use rejection or likelihood-weighting";
  }
  return "";
}

}  // namespace

const std::vector<AlgorithmEntry>& Algorithms() {
  static const std::vector<AlgorithmEntry> entries = {
      {.description = {"junction-tree", "Exact, on the part of the network that the query needs"},
       .answer = ByJunctionTree,
       .is_exact = true},
      {.description = {"variable-elimination", "Exact, one target at a time", {kOrder}},
       .answer = ByElimination,
       .is_exact = true},
      {.description = {"enumeration", "Exact, through every combination of states"},
       .answer = ByEnumeration,
       .is_exact = true},
      {.description = {"forward", "Samples parents first, without evidence", {kSamples}},
       .answer = BySampling<AnswerByRejection>,
       .takes_evidence = false,
       .takes_markov_networks = false},
      {.description = {"rejection", "Keeps the forward samples that meet the evidence", {kSamples}},
       .answer = BySampling<AnswerByRejection>,
       .takes_markov_networks = false},
      {.description = {"likelihood-weighting",
                       "Fixes the evidence and weights each sample by it",
                       {kSamples}},
       .answer = BySampling<AnswerByWeighting>,
       .takes_markov_networks = false},
      {.description = {"gibbs",
                       "Draws each variable in turn, given all the others",
                       {kSamples, kChains, kBurnIn}},
       .answer = BySampling<AnswerByGibbs>,
       .finds_evidence_probability = false},
  };
  return entries;
}

absl::StatusOr<ChosenAlgorithm> ChosenAlgorithm::Choose(std::string_view name,
                                                        const OptionTexts& options) {
  const AlgorithmEntry* entry = &Algorithms().front();
  if (!name.empty()) {
    LYCEUM_ASSIGN_OR_RETURN(entry, FindByName(Algorithms(), "algorithm", name));
  }
  LYCEUM_ASSIGN_OR_RETURN(OptionValues values, OptionValues::Parse(entry->description, options));
  return ChosenAlgorithm{entry, std::move(values)};
}

absl::StatusOr<Answer> ChosenAlgorithm::Ask(const CompiledNetwork& compiled, const Query& query,
                                            uint64_t seed, Context& context) const {
  const std::string_view obstacle = Obstacle(*entry, compiled.network(), query);
  if (!obstacle.empty()) {
    return BadInput("INVALID_QUERY", fmt::format("{} {}", entry->description.name, obstacle));
  }
  Answer answer = entry->answer({compiled, query, options, seed}, context);
  if (query.kind == Query::Kind::kExplanation && answer.outcome == Outcome::kSolved) {
    LYCEUM_RETURN_IF_ERROR(CheckExplanation(compiled.network(), query, answer));
  }
  return answer;
}

}  // namespace lyceum::inference
