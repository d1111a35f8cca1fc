// What a learner thinks of each cell of a scene.
#pragma once

#include <vector>

#include "services/worlds/terrarium/learner.h"

namespace lyceum::terrarium {

// A row of the ground's letters on each line. Beyond its edges the ground is bare.
absl::StatusOr<Ground> ReadScene(const SourceText& source);

// One plant and one carnivore.
Ground ExampleScene();

// By rows, for each cell, also one that a herbivore could not enter.
std::vector<float> MapValues(const Model& model, const Ground& scene);

}  // namespace lyceum::terrarium
