// The built-in herbivores. Each decides from one animal's sight and heading alone.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "services/core/source_text.h"
#include "services/worlds/terrarium/learner.h"

namespace lyceum::terrarium {

// A copy has working memory of its own, so each thread takes one.
using Instinct = std::function<Move(const Sight& sight, Move heading, Random& random)>;

struct SpeciesEntry {
  Description description;
  Move (*instinct)(const Sight&, Move heading, Random&) = nullptr;
  std::string_view (*shipped_model)() = nullptr;  // In place of that, for one that has learnt.
};

// The weakest first.
const std::vector<SpeciesEntry>& AllSpecies();

struct Species {
  std::string_view name;  // A model's is that of its method's learner.
  Instinct instinct;
};

// An empty name is the TD learner's. A model takes the place of the one that a learner comes with.
absl::StatusOr<Model> ModelOf(std::string_view name, const std::optional<SourceText>& model);
absl::StatusOr<Species> MakeSpecies(std::string_view name, const std::optional<SourceText>& model);

// Sets the moves of one species among those of all herbivores.
void Decide(const World& world, int species, const Instinct& instinct, Random& random,
            std::span<Move> moves);

}  // namespace lyceum::terrarium
