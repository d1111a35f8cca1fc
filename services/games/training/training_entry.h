// A game's learner, as the trainer and the operations see it whatever the game.
#pragma once

#include <memory>

#include "services/games/training/learner.h"

namespace lyceum::games {

// One turn of self-play. Chances are the first side's.
struct Lesson {
  const Sight& sight;  // Before the turn, and before any dice.
  Chances best;        // After the best move.
  bool is_quiet;       // Otherwise no search would ask the network about it.
  bool explores;       // Whether another move was made, so that what follows says nothing of it.
};

// Judges the positions of self-play, and learns from its turns.
class Pupil {
 public:
  virtual ~Pupil() = default;
  // For the viewer.
  virtual Chances Predict(const Sight& sight) = 0;
  virtual void Learn(const Lesson& lesson) = 0;
  virtual void EndGame(const Chances& result) = 0;
};

struct SelfPlaySettings {
  size_t encoding = 0;
  int look_ahead = 1;
  size_t opening_moves = 0;
  size_t longest = 0;
  double endgame_share = 0;
  double explore_share = 0;
  size_t candidates = 1;
  double random_share = 0;
  double late_random_share = 0;
};

// Plays one game, which it does not end if the context stops. Several threads may call it at once.
using SelfPlay = std::function<void(Pupil& pupil, uint64_t seed, Context& context)>;

struct TrainingEntry {
  std::vector<Encoding> encodings;
  Payoffs payoffs;
  size_t phases;
  OptionTexts defaults;
  PlayerSettings curve_player;
  PlayerSettings curve_opponent;
  std::string_view shipped;
  absl::StatusOr<SelfPlay> (*open)(const Setup& setup, const SelfPlaySettings& settings);
};

}  // namespace lyceum::games
