// A learner sees a model only through the steps that it takes: it may ask which choices a state
// has, but not what they pay or where they lead.
#pragma once

#include <memory>
#include <optional>

#include "services/core/context.h"
#include "services/core/options.h"
#include "services/core/random.h"
#include "services/inference/mdp/model.h"

namespace lyceum::mdp {

struct Move {
  uint32_t state;
  uint32_t choice;
};

struct Experience {
  Move move;
  double reward;
  std::optional<Move> next;  // With the choice that will be made there; nothing at the end.
};

class Agent {
 public:
  // A choice counts as worth `value` until it has been made `tries` times.
  struct Optimism {
    uint64_t tries = 0;
    double value = 0;
  };
  struct Setting {
    const Model& model;
    Optimism optimism;
    Random& random;
  };

  explicit Agent(const Setting& setting)
      : model_(setting.model),
        optimism_(setting.optimism),
        random_(setting.random),
        tries_(model_.choice_count()) {}
  virtual ~Agent() = default;

  void Observe(const Experience& experience) {
    ++tries_[experience.move.choice];
    Learn(experience);
  }

  virtual double Value(Move move) const = 0;
  // Draws the last conclusions from what it has seen.
  virtual void Reflect(Context& /*context*/) {}

  // The best choice with optimism, and ties drawn at random.
  uint32_t Choose(uint32_t state) const;
  // The best choice that has been tried, without optimism.
  Move Greedy(uint32_t state) const;
  bool HasTried(uint32_t choice) const { return tries_[choice] > 0; }

 protected:
  virtual void Learn(const Experience& experience) = 0;

  double Hope(Move move) const {
    return tries_[move.choice] < optimism_.tries ? optimism_.value : Value(move);
  }
  double BestHope(uint32_t state) const;

  const Model& model_;
  Optimism optimism_;
  Random& random_;
  std::vector<uint64_t> tries_;
};

struct LearnerEntry {
  Description description;
  absl::StatusOr<std::unique_ptr<Agent>> (*make)(const Agent::Setting& setting,
                                                 const OptionValues& options);
};

// These list only their own options.
LearnerEntry QLearningEntry();
LearnerEntry SarsaEntry();
LearnerEntry LinearEntry();
LearnerEntry ModelBasedEntry();

}  // namespace lyceum::mdp
