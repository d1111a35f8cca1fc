// A herbivore that goes by a network. The network sees 7 by 7 cells in three channels: plants,
// carnivores, and whatever else is in the way. With one output it gives the value of having stepped
// to the centre, as TD(lambda) learns it; with nine, that of each move, as Q-learning does.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/core/source_text.h"
#include "services/learning/neural/evaluator.h"
#include "services/worlds/terrarium/world.h"

namespace lyceum::terrarium {

inline constexpr int kViewRange = 3;
inline constexpr size_t kViewCells = 49;
inline constexpr size_t kInputCount = 3 * kViewCells;
inline constexpr size_t kMostHiddenUnits = 200;

struct Model {
  learning::Network network;
  uint64_t steps = 0;  // Moves that it has learnt from.

  bool values_moves() const { return network.output_count() == kMoveCount; }
};

std::string SaveModel(const Model& model);
absl::StatusOr<Model> LoadModel(const SourceText& file);

namespace shipped {
std::string_view terrarium_td();
std::string_view terrarium_q();
}  // namespace shipped

class Judge {
 public:
  struct Choice {
    Move move;
    float value;
  };

  // The network must outlive it.
  explicit Judge(const learning::Network& network)
      : evaluator_(network), values_moves_(network.output_count() == kMoveCount) {}

  // The best of the moves that are not blocked. Of equals it takes the one that wanders on.
  Choice Choose(const Sight& sight, Move heading, Random& random);
  // What a herbivore can expect of a step to the centre, whichever way it comes.
  float ValueOfPlace(const Sight& sight);

  // The inputs that are 1 when `move` is judged. They last until the next call.
  std::span<const uint32_t> InputsFor(const Sight& sight, Move move);

 private:
  std::array<float, kMoveCount> ValuesOfMoves(const Sight& sight);

  learning::Evaluator evaluator_;
  bool values_moves_;
  std::vector<uint32_t> ones_;
};

}  // namespace lyceum::terrarium
