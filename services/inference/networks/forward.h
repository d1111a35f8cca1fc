#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "services/core/random.h"
#include "services/inference/networks/network.h"

namespace lyceum::inference {

// Draws the variables of a Bayesian network, parents first. It draws only the targets, the evidence
// and their ancestors. The network must outlive it.
class ForwardSampler {
 public:
  ForwardSampler(const Network& network, const Evidence& evidence,
                 std::span<const VariableId> targets);

  // Draws the observed variables too, and is false as soon as one differs from the evidence.
  bool DrawOrReject(Random& random, std::span<uint32_t> states) const;
  // Sets the observed variables, and returns the logarithm of their likelihood. At `kLogZero` it
  // stops early.
  double DrawWeighted(Random& random, std::span<uint32_t> states) const;

  // The variables of one draw.
  size_t size() const { return steps_.size(); }

 private:
  struct Parent {
    VariableId variable;
    uint32_t stride;
  };

  struct Step {
    VariableId variable;
    uint32_t observed;
    uint32_t size;
    uint32_t parents_end;
    const double* table;
  };

  std::span<const double> Row(const Step& step, const Parent*& parent,
                              std::span<const uint32_t> states) const;

  std::vector<Step> steps_;
  std::vector<Parent> parents_;
};

// An index, drawn by weights that add up to `total`. One with a weight of zero is never drawn.
inline uint32_t PickState(std::span<const double> weights, double total, Random& random) {
  // Counting has no branch that the draw would make unpredictable.
  const double point = random.Fraction() * total;
  double sum = 0;
  uint32_t picked = 0;
  for (size_t i = 0; i + 1 < weights.size(); ++i) picked += (sum += weights[i]) <= point;
  while (weights[picked] == 0 && picked > 0) --picked;  // Rounding may lead past the last.
  return picked;
}

}  // namespace lyceum::inference
