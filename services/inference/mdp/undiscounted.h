// At discount 1 a total is finite only if the episode ends, or comes to rest among choices that pay
// nothing. Resting is turned into ending, which leaves a stochastic shortest path problem.
#pragma once

#include <optional>

#include "services/inference/mdp/model.h"

namespace lyceum::mdp {

class RestingModel {
 public:
  explicit RestingModel(const Model& original);

  // The original, in which each state that can rest has a last choice that ends with nothing.
  const Model& model() const { return extended_ ? *extended_ : original_; }
  // Replaces those choices with the ones that do rest.
  Policy InOriginal(const Policy& policy) const;

 private:
  const Model& original_;
  Policy resting_;  // A choice that pays nothing and leads only to states that have one too.
  std::optional<Model> extended_;
};

// Sets a policy that ends from every state, or returns a state from which none can.
std::optional<uint32_t> MakeProper(const Model& model, Policy& policy);
// The same, from choices within `slack` of the best wherever those will do. Among equals it heads
// for the end: a policy that dawdles for an age has equations that doubles cannot solve.
void MakeGreedyAndProper(const Model& model, std::span<const double> values, double slack,
                         Policy& policy);

// Makes the policy end wherever choices can that fall at most a tenth short of their state's best.
// `shortfalls` has that share for each choice, and the smallest that will do are taken.
void HeadForEnds(const Model& model, std::span<const double> shortfalls, Policy& policy);

// The states of the loops that the policy never leaves.
std::vector<uint32_t> StatesInLoops(const Model& model, const Policy& policy);
// The best paid of those.
std::optional<uint32_t> StateInLoop(const Model& model, const Policy& policy);

}  // namespace lyceum::mdp
