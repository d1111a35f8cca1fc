#include "services/inference/sampling/estimates.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "services/inference/networks/graph.h"
#include "services/inference/networks/tally.h"

namespace lyceum::inference {

std::optional<Answer> Prepare(const Network& network, const Query& query, Domains& domains,
                              Context& context) {
  if (!context.FitsInMemory(Tally::MemoryBytes(network, query))) {
    return Answer{.outcome = Outcome::kOutOfMemory};
  }
  std::vector<uint32_t> tables(network.tables.size());
  std::iota(tables.begin(), tables.end(), 0);
  domains.Observe(query.evidence);
  if (domains.DropImpossible(network, TablesByVariable(network), tables, context))
    return std::nullopt;
  return ImpossibleEvidence();
}

TraceStep DescribeSample(const Network& network, const Query& query,
                         std::span<const uint32_t> states, double log_weight) {
  if (log_weight == kLogZero) return {.kind = "reject", .subject = "against the evidence"};
  return {"sample", 0, network.Spell(query.targets, states),
          fmt::format("weight {:.6g}", std::exp(log_weight))};
}

Answer NoSampleMetTheEvidence(uint64_t samples, const Context& context) {
  return {
      .outcome = context.stopped() ? context.stop_reason() : Outcome::kGaveUp,
      .remark = fmt::format("none of {} samples met the evidence, which may be merely unlikely; "
                            "draw more, or use an exact algorithm",
                            samples),
      .samples = samples};
}

void SetErrors(const Query& query, std::vector<std::vector<double>> variances, Answer& answer) {
  constexpr double kFewSamples = 100;
  const double count = answer.effective_samples;
  for (size_t i = 0; i < variances.size(); ++i) {
    const bool is_known = std::ranges::all_of(answer.posteriors[i].variables, [&](VariableId each) {
      return query.evidence[each] != kUnobserved;
    });
    for (double& each : variances[i]) each = is_known ? 0 : std::sqrt(each + 1 / (count * count));
  }
  answer.errors = std::move(variances);
  if (count < kFewSamples && answer.remark.empty()) {
    answer.remark = fmt::format(
        "the samples are worth only {:.1f} independent ones, so even the "
        "errors are rough; draw more, or use an exact algorithm",
        count);
  }
}

}  // namespace lyceum::inference
