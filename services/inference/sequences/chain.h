// Markov chains. Of an HMM, these look at the hidden chain. No result means anything once the
// context has stopped.
#pragma once

#include <string>

#include "services/core/context.h"
#include "services/inference/sequences/model.h"

namespace lyceum::sequences {

// States that all reach one another, and that the chain never leaves.
struct ClosedClass {
  std::vector<uint32_t> states;
  std::vector<double> stationary;  // Over those states.
  uint32_t period = 1;             // Above 1, the distribution can cycle for ever.
  double probability = 0;          // That the chain ends up here from its start.
};

// In the order of their first states. The stationary distributions of the chain are exactly the
// mixtures of these classes' own.
std::vector<ClosedClass> ClosedClasses(const Model& chain, Context& context);

std::vector<double> DistributionAfter(const Model& chain, uint64_t steps, Context& context);

struct FittedChain {
  Model chain;
  std::vector<uint32_t> never_left;  // Without a pseudocount, these stay where they are.
};

// The observed symbols are the states. `pseudocount` is added to every count.
FittedChain FitChain(const Names& states, const Observations& observations, double pseudocount,
                     Context& context);

}  // namespace lyceum::sequences
