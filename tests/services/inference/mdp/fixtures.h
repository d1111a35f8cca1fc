#pragma once

#include "services/inference/mdp/formats.h"
#include "services/inference/mdp/solver.h"
#include "tests/support/scratch.h"

namespace lyceum::mdp {

inline absl::StatusOr<Model> TryReading(const std::string& text) {
  Context context;
  return ReadModel({"m", text}, std::nullopt, context);
}
inline Model Parsed(const std::string& text) { return test::Must(TryReading(text)); }
inline Model Example(const std::string& name) {
  return Parsed(test::Contents(test::ExamplePath("mdp/" + name)));
}

inline Solution SolveBy(std::string_view solver, const Model& model) {
  Context context;
  return test::Must(
      Solve(model, *test::Must(FindByName(Solvers(), "solver", solver)), {}, 1e-8, context));
}

// The first letter of each state's action.
inline std::string Letters(const Model& model, const Policy& policy) {
  std::string letters;
  for (const uint32_t choice : policy) letters += model.action_names[model.actions[choice]][0];
  return letters;
}

}  // namespace lyceum::mdp
