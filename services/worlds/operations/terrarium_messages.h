// What the terrarium's operations and its contest share.
#pragma once

#include <optional>

#include "lyceum/v1/terrarium.pb.h"
#include "services/runtime/source.h"
#include "services/worlds/terrarium/world.h"

namespace lyceum::worlds {

inline v1::TerrariumFrame FrameOf(const terrarium::World& world) {
  v1::TerrariumFrame frame;
  frame.set_tick(world.tick());
  for (int y = 0; y < world.ground().height(); ++y)
    frame.add_rows(std::string(world.ground().Row(y)));
  for (int species = 0; species < world.settings().species; ++species)
    frame.add_populations(static_cast<uint32_t>(world.tallies()[species].population));
  return frame;
}

// Nothing if the request has left it out.
inline absl::StatusOr<std::optional<SourceText>> LoadIfGiven(const v1::Source& source,
                                                             std::string_view role,
                                                             Context& context) {
  if (source.content_case() == v1::Source::CONTENT_NOT_SET) return std::nullopt;
  LYCEUM_ASSIGN_OR_RETURN(SourceText text, LoadSource(source, role, context));
  return text;
}

}  // namespace lyceum::worlds
