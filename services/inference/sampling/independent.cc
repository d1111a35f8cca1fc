// The samplers whose samples are independent.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "services/core/csv.h"
#include "services/inference/networks/forward.h"
#include "services/inference/networks/graph.h"
#include "services/inference/networks/tally.h"
#include "services/inference/sampling/estimates.h"
#include "services/inference/sampling/samplers.h"

namespace lyceum::inference {
namespace {

// Samples of equal weight look reliable even when a rare, much heavier one has not turned up yet.
// So with few of them, the errors allow for one that is as heavy as the tables permit.
void AllowForUnseenWeight(const Network& network, const Query& query, double log_total,
                          Answer& answer) {
  constexpr double kHeaviestByMean = 1000;
  constexpr double kNegligibleShare = 0.05;
  double log_heaviest = 0;
  for (const VariableId variable : ObservedIn(query.evidence)) {
    const std::vector<double>& values = network.tables[variable].values;
    double most = 0;
    for (size_t i = query.evidence[variable]; i < values.size(); i += network.StateCount(variable))
      most = std::max(most, values[i]);
    log_heaviest += std::log(most);
  }
  const double ratio = std::min(std::exp(log_heaviest - log_total),
                                kHeaviestByMean / static_cast<double>(answer.samples));
  const double share = ratio / (1 + ratio);
  if (share < kNegligibleShare) return;
  for (std::vector<double>& errors : answer.errors) {
    for (double& error : errors) error = error == 0 ? 0 : std::max(error, share / 2);
  }
  if (query.kind == Query::Kind::kEvidence)
    answer.log_probability_error = std::max(answer.log_probability_error, std::log1p(ratio) / 2);
  if (answer.remark.empty())
    answer.remark =
        "one rare sample could outweigh many of these, so even the errors are rough; draw more, or "
        "use an exact algorithm";
}

// `draw` sets the states and returns the logarithm of their weight.
template <typename Draw>
Answer Estimate(const Network& network, const Query& query, const SamplerOptions& options,
                Context& context, Draw draw) {
  Domains domains(network);
  if (std::optional<Answer> answer = Prepare(network, query, domains, context)) return *answer;
  const ForwardSampler sampler(network, query.evidence, query.targets);
  Random random(options.seed);
  Tally tally(network, query);
  std::vector<uint32_t> states(network.size());
  const uint64_t wanted = std::min(options.samples, context.work_left());
  uint64_t drawn = 0;
  bool has_met_evidence = false;
  for (; drawn < wanted && !context.ShouldStop(sampler.size() + 1); ++drawn) {
    context.SpendWork();
    const double log_weight = draw(sampler, random, states);
    context.RecordStep([&] { return DescribeSample(network, query, states, log_weight); });
    if (log_weight == kLogZero) continue;
    tally.Add(states, log_weight);
    has_met_evidence = true;
  }
  if (!has_met_evidence) return NoSampleMetTheEvidence(drawn, context);
  Answer answer{.outcome = context.stopped() ? context.stop_reason() : Outcome::kSolved,
                .posteriors = tally.Posteriors(),
                .samples = drawn,
                .effective_samples = tally.EffectiveCount()};
  if (query.kind == Query::Kind::kEvidence) {
    const auto count = static_cast<double>(drawn);
    answer.log_probability = tally.LogTotal() - std::log(count);
    // The relative error of the mean weight, and as for posteriors one sample's share.
    answer.log_probability_error =
        std::sqrt(std::max(0.0, 1 / answer.effective_samples - 1 / count) + 1 / (count * count));
  }
  SetErrors(query, tally.Variances(), answer);
  AllowForUnseenWeight(network, query, tally.LogTotal(), answer);
  return answer;
}

}  // namespace

Answer AnswerByRejection(const Network& network, const Query& query, const SamplerOptions& options,
                         Context& context) {
  return Estimate(network, query, options, context,
                  [](const ForwardSampler& sampler, Random& random, std::span<uint32_t> states) {
                    return sampler.DrawOrReject(random, states) ? 0 : kLogZero;
                  });
}

Answer AnswerByWeighting(const Network& network, const Query& query, const SamplerOptions& options,
                         Context& context) {
  return Estimate(network, query, options, context, std::mem_fn(&ForwardSampler::DrawWeighted));
}

std::string SampleRows(const Network& network, uint64_t count, uint64_t seed, Context& context) {
  std::string text;
  std::vector<VariableId> all;
  std::vector<std::vector<std::string>> cells;  // Each with the separator that follows it.
  for (const VariableId variable : network.ids()) {
    const char end = variable + 1 == network.size() ? '\n' : ',';
    all.push_back(variable);
    text += CsvCell(network.variables[variable].name) + end;
    for (std::string& cell : cells.emplace_back(network.variables[variable].states)) {
      cell = CsvCell(cell) + end;
    }
  }
  const ForwardSampler sampler(network, Evidence(network.size(), kUnobserved), all);
  Random random(seed);
  std::vector<uint32_t> states(network.size());
  for (uint64_t row = 0; row < count && context.SpendWork(); ++row) {
    if (context.ShouldStop(network.size()) || !context.FitsInMemory(4 * text.size())) break;
    sampler.DrawOrReject(random, states);
    for (const VariableId variable : all) text += cells[variable][states[variable]];
  }
  return text;
}

}  // namespace lyceum::inference
