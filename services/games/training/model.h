// What training yields, and the bytes that store it. A model is also a checkpoint: it says how it
// was made and how far that has come. docs/architecture.md has the layout.
#pragma once

#include <string>
#include <vector>

#include "services/core/options.h"
#include "services/core/source_text.h"
#include "services/learning/neural/network.h"

namespace lyceum::games {

// A match against the fixed opponent.
struct CurvePoint {
  uint64_t games;  // Of training, before it.
  double score;
  double lowest;
  double highest;
  double mean_payoff;
};

struct Model {
  std::string game;
  std::string encoding;
  OptionTexts options;  // Of the trainer.
  uint64_t seed = 0;
  uint64_t games = 0;  // Played so far.
  std::vector<CurvePoint> curve;
  std::vector<learning::Network> networks;  // By phase.
};

std::string SaveModel(const Model& model);
absl::StatusOr<Model> LoadModel(const SourceText& file);

}  // namespace lyceum::games
