// Finds a mistyped date, which would move the end of a model's readings far from all others.
#pragma once

#include <optional>
#include <span>

#include "services/applications/weather/readings.h"

namespace lyceum::weather {

struct Stray {
  size_t row;
  Hour nearest;  // Of the readings that it lies apart from.
};

// A row among a file's first or last hours, if those are few and far from the rest of the file and
// from `known`. A long pause between two spells of readings is no mistake.
std::optional<Stray> FindStray(std::span<const Hour> rows, std::span<const Hour> known);

}  // namespace lyceum::weather
