// A model in the form that searches use.
#pragma once

#include "services/games/training/model.h"
#include "services/games/training/training_entry.h"
#include "services/learning/neural/incremental_evaluator.h"

namespace lyceum::games {

inline constexpr size_t kMostUnits = 1024;
inline constexpr size_t kMostHiddenLayers = 4;

struct CompiledModel {
  size_t MemoryBytes() const;

  std::string game;
  size_t encoding;
  std::vector<learning::QuantisedNetwork> networks;  // By phase.
};

absl::Status CheckGame(std::string_view of_model, std::string_view wanted);

learning::NetworkShape ShapeFor(const TrainingEntry& entry, const Encoding& encoding,
                                std::span<const uint64_t> hidden_layers);

// Refuses a model that does not fit the entry.
absl::StatusOr<CompiledModel> Compile(const Model& model, const TrainingEntry& entry);
CompiledModel CompileShipped(std::string_view game, const TrainingEntry& entry);

// Runs a model, which must outlive it, on one thread.
class ModelRunner {
 public:
  explicit ModelRunner(const CompiledModel& model);

  // The outputs before the softmax.
  std::span<const float> Sums(const Sight& sight) {
    return evaluators_[2 * sight.phase + sight.side].Evaluate(sight.levels);
  }

 private:
  // One for each side, since a position looks like the last that the same side saw.
  std::vector<learning::IncrementalEvaluator> evaluators_;
};

}  // namespace lyceum::games
