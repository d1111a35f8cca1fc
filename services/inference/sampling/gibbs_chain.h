#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "services/core/jagged_array.h"
#include "services/inference/networks/domains.h"
#include "services/inference/networks/forward.h"
#include "services/inference/networks/query.h"

namespace lyceum::inference {

// A Markov chain over the variables that a query needs, whose stationary distribution is the
// posterior. Each argument must outlive it.
class GibbsChain {
 public:
  GibbsChain(const Network& network, const Query& query, const Domains& domains, uint64_t seed);

  // Whether a table has a zero within the domains. Changing one variable at a time may
  // then never reach some of the possible states.
  bool may_be_trapped() const { return may_be_trapped_; }

  // Moves to a new, independent state that is possible. False if `attempts` found none.
  bool Restart(uint64_t attempts, Context& context);
  // Draws each free variable in turn, given its Markov blanket.
  void Sweep();
  // Proposes a weighted sample of a Bayesian network in place of the whole state, and accepts it by
  // Metropolis's rule. Every possible state can be reached so.
  bool TryJump();

  std::span<const uint32_t> states() const { return states_; }
  size_t effort_of_sweep() const { return 4 * uses_.value_count() + 1; }

 private:
  // A table that a free variable is in.
  struct Use {
    uint32_t table;
    uint32_t stride;
  };

  bool HasZeroLeft(const Factor& table) const;
  void FindCells();

  const Network& network_;
  const Domains& domains_;
  std::vector<VariableId> observed_;
  std::optional<ForwardSampler> forward_;
  Random random_;
  bool may_be_trapped_ = false;
  std::vector<VariableId> free_;
  JaggedArray<Use> uses_;             // For each free variable.
  JaggedArray<double> logs_;          // Of each table that is needed.
  std::vector<const double*> cells_;  // For each of those, its cell at the present states.
  std::vector<uint32_t> states_;
  std::vector<uint32_t> proposal_;
  std::vector<double> weights_;
};

}  // namespace lyceum::inference
