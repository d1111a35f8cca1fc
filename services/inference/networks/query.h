// What can be asked of a network, and the answer, whichever algorithm gives it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "services/core/outcome.h"
#include "services/inference/networks/network.h"

namespace lyceum::inference {

struct Query {
  enum class Kind : uint8_t {
    kMarginals,    // The posterior of each target.
    kJoint,        // One posterior over all the targets.
    kEvidence,     // The probability of the evidence.
    kExplanation,  // The most probable states of all the variables.
  };

  Kind kind = Kind::kMarginals;
  Evidence evidence;
  std::vector<VariableId> targets;  // Each at most once. They may be observed.
};

struct Answer {
  // `kUnsolvable` if the evidence is impossible. A sampler that is stopped keeps its estimates.
  Outcome outcome = Outcome::kSolved;
  std::string remark;  // Why there is no result, or a reason to doubt an estimate.

  std::vector<Factor> posteriors;
  // Of the evidence, or of the explanation together with it. A Markov network's is not normalised.
  double log_probability = 0;
  std::vector<uint32_t> explanation;

  // From samplers: a standard error for each number of each posterior, and for the logarithm.
  std::vector<std::vector<double>> errors;
  double log_probability_error = 0;
  uint64_t samples = 0;
  double effective_samples = 0;

  double cells = 0;  // From exact algorithms: the size of the tables that they go through.
};

inline Answer ImpossibleEvidence() {
  return {.outcome = Outcome::kUnsolvable, .remark = "the evidence has probability 0"};
}

// The variables of each posterior that the query asks for.
inline std::vector<std::vector<VariableId>> PosteriorScopes(const Query& query) {
  if (query.kind == Query::Kind::kJoint) return {query.targets};
  std::vector<std::vector<VariableId>> scopes;
  if (query.kind != Query::Kind::kMarginals) return scopes;
  for (const VariableId target : query.targets) scopes.push_back({target});
  return scopes;
}

}  // namespace lyceum::inference
