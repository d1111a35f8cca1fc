// Arcs as a person types them: "Cloudy -> Rain -> Wet, Wet <- Sprinkler; Season".
#pragma once

#include <span>
#include <string>
#include <vector>

#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/inference/networks/network.h"

namespace lyceum::inference {

struct Arc {
  VariableId parent;
  VariableId child;
};

struct TypedArcs {
  // Commas, semicolons and line breaks separate chains of arrows. A name may stand alone, but not
  // beside a comma, where "A, B -> C" could mean two things.
  static absl::StatusOr<TypedArcs> Parse(std::span<const std::string> texts);

  absl::StatusOr<std::vector<Arc>> In(const Network& network) const;

  std::vector<std::string> names;  // Each mention.
  std::vector<Arc> arcs;           // Their ends are indices into `names`.
};

// Gives each variable the parents that `arcs` say, and a uniform table. Refuses a cycle, and a
// table that no file could hold.
absl::Status SetArcs(std::span<const Arc> arcs, Network& network, Context& context);

std::vector<Arc> ArcsOf(const Network& network);

// "Rain -> Wet"
std::string SpellArc(const Network& network, Arc arc);

}  // namespace lyceum::inference
