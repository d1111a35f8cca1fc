#pragma once

#include "services/games/training/compiled_model.h"
#include "tests/support/scratch.h"

namespace lyceum::games {

// `name` is that of an evaluator, or of a model's file.
inline SearchSettings SearchBy(const GameEntry& game, const std::string& name) {
  if (!name.ends_with(".model")) return {.evaluator = name};
  const Model model = test::Must(LoadModel({name, test::Contents(name)}));
  return {.model = std::make_shared<CompiledModel>(test::Must(Compile(model, *game.training)))};
}

}  // namespace lyceum::games
