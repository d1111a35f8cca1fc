#include <cmath>

#include "services/inference/exact/exact.h"
#include "services/inference/networks/graph.h"

namespace lyceum::inference {
namespace {

absl::Status Wrong(const std::string& why) {
  return Error(absl::StatusCode::kInternal, "WRONG_EXPLANATION", "the explanation " + why);
}

}  // namespace

absl::Status CheckExplanation(const Network& network, const Query& query, const Answer& answer) {
  std::vector<uint32_t> states = answer.explanation;
  if (states.size() != network.size()) return Wrong("leaves out a variable");
  for (const VariableId variable : network.ids()) {
    const uint32_t observed = query.evidence[variable];
    if (states[variable] >= network.StateCount(variable)) return Wrong("has an unknown state");
    if (observed != kUnobserved && observed != states[variable])
      return Wrong("denies the evidence");
  }
  const double tolerance = 1e-9 * (1 + std::abs(answer.log_probability));
  if (!(std::abs(network.LogWeight(states) - answer.log_probability) <= tolerance)) {
    return Wrong("does not have the probability that was found");
  }
  const JaggedArray<uint32_t> tables_of = TablesByVariable(network);
  for (const VariableId variable : network.ids()) {
    if (query.evidence[variable] != kUnobserved) continue;
    const auto log_weight_with = [&](uint32_t state) {
      states[variable] = state;
      double sum = 0;
      for (const uint32_t table : tables_of[variable])
        sum += std::log(network.tables[table].At(states));
      return sum;
    };
    double best = kLogZero;
    for (uint32_t state = 0; state < network.StateCount(variable); ++state) {
      best = std::max(best, log_weight_with(state));
    }
    if (best > log_weight_with(answer.explanation[variable]) + tolerance) {
      return Wrong("is not the most probable");
    }
  }
  return absl::OkStatus();
}

}  // namespace lyceum::inference
